"""The study panel: how things stand, and everything that can be taken up by tapping."""

from typing import NamedTuple

from hangman.languages import LANGUAGES
from hangman.model.study import Deck, Scope, deck_number
from hangman.modes.study import queue
from hangman.modes.study.look import outlook_lines
from hangman.modes.study.queue import Outlook
from hangman.modes.study.state import SittingState
from hangman.play.action import Action, reads
from hangman.play.defaults import defaults
from hangman.play.selection import titles
from hangman.render.catalogue import Catalogue
from hangman.render.components import (
    MAX_OPTIONS,
    Payload,
    Style,
    button,
    custom_id,
    layout,
    menu,
    option,
    row,
)
from hangman.render.markdown import plain
from hangman.render.packs import menus_of
from hangman.storage import packs, study

_EVERYTHING = Scope()


class Overview(NamedTuple):
    scope: Scope
    """What the next two fields are about."""
    has_words_now: bool
    outlook: Outlook
    language: str
    """Of the themes on offer."""
    own_lists: list[str]
    server_packs: list[str]
    themes: dict[str, str]
    """Titles by name."""
    shared_decks: list[Deck]


@reads
async def overview(action: Action, language: str | None, scope: Scope = _EVERYTHING) -> Overview:
    tx, actor = action.tx, action.actor
    language = language or (await defaults(action)).language
    server_packs = [pack.name for pack in await packs.listing(tx, actor.guild_id)]
    offered = await titles(action, language)
    return Overview(
        scope=scope,
        has_words_now=bool(await queue.upcoming(action, SittingState(scope))),
        outlook=await queue.outlook(action, scope),
        language=language,
        own_lists=[pack.name for pack in await packs.listing(tx, actor.user_id)],
        server_packs=server_packs,
        themes={name: title for name, title in offered.items() if name not in server_packs},
        shared_decks=[deck for deck in await study.decks(tx, actor.user_id) if not deck.is_own],
    )


def panel(shown: Overview, say: Catalogue) -> Payload:
    buttons = [
        button(say("button.new_list"), custom_id("my_pack_new")),
        *[button(say("button.my_lists"), custom_id("my_packs"))] * bool(shown.own_lists),
    ]
    if shown.has_words_now:
        lines = [say("study.ready")]
        buttons.insert(0, button(say("button.study"), custom_id("study_on"), Style.PRIMARY))
    elif any(shown.outlook):
        lines = [say("study.nothing_due"), *outlook_lines(shown.outlook, say)]
        deck, language = shown.scope
        more = custom_id("study_more", language or "", deck_number(deck) if deck else 0)
        buttons.insert(0, button(say("button.more"), more, Style.PRIMARY))
    else:
        lines = [say("pack.all_blocked") if shown.scope.deck else say("study.introduction")]
        buttons[0]["style"] = Style.PRIMARY
    text = "\n".join(["### 📖 " + say("study.title"), *lines])
    return layout(text, row(*buttons), *_menus(shown, say))


def confirm_giving_up(deck: Deck, say: Catalogue) -> Payload:
    stop = button(say("button.stop_studying"), custom_id("study_drop", deck.number), Style.DANGER)
    cancel = button(say("button.cancel"), custom_id("study_panel", deck.language))
    return layout(say("study.stop_ask", name=plain(deck.title)), row(stop, cancel))


def _menus(shown: Overview, say: Catalogue) -> list[Payload]:
    own = [option(name, name) for name in shown.own_lists]
    served = [option(name, name) for name in shown.server_packs]
    themes = [option(title, name) for name, title in shown.themes.items()]
    themes.sort(key=lambda theme: theme["label"].casefold())
    languages = [option(each.name, code) for code, each in LANGUAGES.items()]
    language = say("study.theme_language", language=LANGUAGES[shown.language].name)
    taken_up = [
        option(deck.title, deck.number, LANGUAGES[deck.language].name)
        for deck in shown.shared_decks[:MAX_OPTIONS]
    ]
    return [
        *menus_of(custom_id("study_own"), say("study.pick_list"), own),
        *menus_of(custom_id("study_pack"), say("study.pick_pack"), served),
        *menus_of(custom_id("study_theme", shown.language), say("study.pick_theme"), themes),
        row(menu(custom_id("study_language"), language, languages[:MAX_OPTIONS])),
        *menus_of(custom_id("study_stop"), say("study.pick_stop"), taken_up),
    ]
