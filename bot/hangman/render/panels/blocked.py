"""A server's blocked words."""

from collections.abc import Sequence
from hashlib import blake2b

from hangman.admin.setting_table import Scope
from hangman.render.catalogue import Catalogue, within
from hangman.render.components import (
    MAX_OPTIONS,
    Payload,
    Style,
    button,
    custom_id,
    field,
    form,
    layout,
    menu,
    option,
    row,
)
from hangman.render.markdown import plain
from hangman.render.panels.overview import back_button

_WORDS_ROOM = 1600
_MAX_TYPED = 800
"""If it is refused, it has to fit in the message that hands it back."""


def page_of(words: Sequence[str], page: int, say: Catalogue, note: str = "") -> Payload:
    last = max(0, len(words) - 1) // MAX_OPTIONS
    page = min(page, last)
    shown = words[page * MAX_OPTIONS :][:MAX_OPTIONS]
    title = f"**{say('button.blocked_words')}**" + (f" · {page + 1}/{last + 1}" if last else "")
    lines = [title, f"-# {say('block.about')}", _listed(shown, say) or say("block.none")]
    rows = []
    if shown:
        options = [option(word, value_of(word)) for word in shown]
        remove = menu(custom_id("blocked", page, "remove"), say("block.pick"), options)
        rows.append(row(remove | {"max_values": len(options)}))
    if last:
        earlier = [button(say("button.previous"), custom_id("blocked", page - 1))] * (page > 0)
        later = [button(say("button.next"), custom_id("blocked", page + 1))] * (page < last)
        rows.append(row(*earlier, *later))
    add = button(say("button.block_words"), custom_id("blocked", "add"), Style.PRIMARY)
    text = "\n".join([*lines, "", note]).rstrip()
    return layout(text, *rows, row(add, back_button(Scope.SERVER, say)))


def value_of(word: str) -> str:
    """What stands for a word in a menu, where the word itself may be too long."""
    return blake2b(word.encode(), digest_size=8).hexdigest()


def adding_form(typed: str, say: Catalogue) -> Payload:
    name = say("button.block_words")
    box = field("word", name, _MAX_TYPED, typed, tall=True, description=say("option.word"))
    return form(custom_id("blocked", "form"), name, box)


def now_blocked(words: Sequence[str], say: Catalogue) -> str:
    return say("block.done", words=_listed(words, say))


def now_unblocked(words: Sequence[str], say: Catalogue) -> str:
    return say("block.undone", words=_listed(words, say))


def _listed(words: Sequence[str], say: Catalogue) -> str:
    return ", ".join(within([f"“{plain(word)}”" for word in words], _WORDS_ROOM, say))
