"""The message catalogue: gettext PO files, with keys as message ids."""

import gettext
import io
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import polib

from hangman.engine.refusal import Field, Refusal, Term
from hangman.languages import DEFAULT_LANGUAGE, LANGUAGES
from hangman.render.markdown import as_many_as_fit

_LIST_ROOM = 1400


class Catalogue:
    """Call it with a key and the placeholders' values. `count` also picks the plural form."""

    def __init__(self, language: str) -> None:
        self.language = language
        whole = polib.POFile()
        for file in (LANGUAGES[language].folder / "messages").iterdir():
            if file.name.endswith(".po"):
                part = polib.pofile(file.read_text(encoding="utf-8-sig"))
                whole.metadata = part.metadata
                whole.extend(part)
                part.clear()  # polib's parser is a cycle, and would keep every entry alive
        self._messages = gettext.GNUTranslations(io.BytesIO(whole.to_binary()))
        self._template = lru_cache(maxsize=1024)(self._look_up)
        if language != DEFAULT_LANGUAGE:
            self._messages.add_fallback(catalogue(DEFAULT_LANGUAGE)._messages)

    def __call__(self, key: str, /, **fields: object) -> str:
        return self._template(key, fields.get("count")).format_map(fields)

    def _look_up(self, key: str, count: object) -> str:
        if isinstance(count, int):
            return self._messages.ngettext(key, key, count)
        return self._messages.gettext(key)


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)


def explain(refused: Refusal, say: Catalogue, quote: Callable[[str], str] = str) -> str:
    """A refusal in words. Its fields may repeat what a member typed, and pass through `quote`."""

    def worded(name: str, value: Field) -> str | int:
        if isinstance(value, tuple):
            return ", ".join(within([str(worded("", each)) for each in value], _LIST_ROOM, say))
        if isinstance(value, Term):
            return say(value)
        if isinstance(value, str):
            return LANGUAGES[value].name if name == "language" else quote(value)
        return value

    return say(refused.reason, **{name: worded(name, v) for name, v in refused.fields.items()})


def within(lines: Sequence[str], room: int, say: Catalogue, unlisted: int = 0) -> list[str]:
    """The lines that fit, and then how many were left out."""
    shown = as_many_as_fit(lines, room)
    more = len(lines) - len(shown) + unlisted
    return [*shown, say("and_more", more=more)] if more else shown
