"""Which pack is meant, and whether a member's own words may be shown."""

from collections.abc import Callable, Sequence
from functools import partial

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal, Term
from hangman.engine.text import tidy
from hangman.languages import DEFAULT_LANGUAGE
from hangman.model.record import Choice
from hangman.model.settings import Defaults
from hangman.play.action import Action
from hangman.storage import packs, servers
from hangman.words import bundled, screening

Selection = Callable[[], Sequence[Puzzle]]
"""Unpacks the puzzles, which for a long pack is work for a thread."""


async def select(action: Action, choice: Choice, given: Defaults) -> Selection:
    """The pack that was named, or that the rules or the settings imply."""
    language = choice.language or given.language
    name = tidy(choice.pack or "")
    if not name and given.pack and choice.rules not in bundled.PRESET_PACKS:
        found = await _find(action, given.pack, language, choice)
        if found and choice.language in (None, found[0]):
            return found[1]
    if name:
        found = await _find(action, name, language, choice)
    elif name := bundled.PRESET_PACKS.get(choice.rules or given.server.rules or "", ""):
        found = _bundled(name, language, choice)
    else:
        return partial(bundled.puzzles, language)
    if found is None:
        names = tuple((await titles(action, language)).values())
        raise Refusal("pack.unknown", name=name[:100], language=language, packs=names)
    return found[1]


async def titles(action: Action, language: str) -> dict[str, str]:
    """Titles by pack name, the server's own first."""
    own = {pack.name: pack.name for pack in await packs.listing(action.tx, action.actor.guild_id)}
    taken = {name.casefold() for name in own}
    return own | {n: pack.title for n, pack in bundled.packs(language).items() if n not in taken}


async def title_of(action: Action, name: str, language: str) -> str:
    known = await titles(action, DEFAULT_LANGUAGE) | await titles(action, language)
    return {key.casefold(): title for key, title in known.items()}.get(name.casefold(), name)


async def check_allowed(action: Action, language: str, field: Term, text: str) -> None:
    """Refuse words from a member that are offensive, or blocked on this server."""
    blocked = await servers.blocked_words(action.tx, action.actor.guild_id)
    if word := screening.blocked(blocked, language).find(text):
        raise Refusal("word.blocked", field=field, word=word)
    if word := screening.offensive(language).find(text):
        raise Refusal("word.offensive", field=field, word=word)


async def _find(
    action: Action, name: str, language: str, choice: Choice
) -> tuple[str, Selection] | None:
    """A pack's language and puzzles."""
    if own := await packs.load(action.tx, action.actor.guild_id, name):
        return own.info.language, own.puzzles
    return _bundled(name, language, choice)


def _bundled(name: str, language: str, choice: Choice) -> tuple[str, Selection] | None:
    """A pack that exists only in English is played in English, unless a language was named."""
    for source in (language, choice.language or DEFAULT_LANGUAGE):
        if key := bundled.find(source, name):
            return source, partial(bundled.puzzles, source, key)
    return None
