"""Which pack is meant, and whether a member's own words may be shown.

A name means the server's pack, or else the asking member's own list, or else a bundled pack. Only
a name that has been `signed` can mean an own list, so a setting, a menu of themes or another
member's Rematch never opens one.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from hangman.engine.game import alias
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal, Term
from hangman.engine.text import tidy
from hangman.languages import DEFAULT_LANGUAGE
from hangman.model.record import Choice
from hangman.model.settings import Defaults, PackInfo
from hangman.play.action import Action, reads
from hangman.storage import channels, packs, servers
from hangman.words import bundled, screening

Selection = Callable[[], Sequence[Puzzle]]
"""Unpacks the puzzles, which for a long pack is work for a thread."""
OWN_MARK = "👤 "
"""Before a name, it means the member's own list even where the server has a pack of that name."""
_AFTER_SIGNATURE = "\t"  # no tidy name has one


class Source(NamedTuple):
    """Where a pack's puzzles are."""

    owner_id: int | None
    """A server, a member, or None for a bundled pack."""
    pack: PackInfo


def signed(name: str, user_id: int) -> str:
    """A pack's name as this member asked for it. Games store it, so it holds only their alias."""
    return f"{alias(user_id)}{_AFTER_SIGNATURE}{tidy(name)}"


async def select(action: Action, choice: Choice, given: Defaults) -> Selection:
    """The pack that was named, or that the rules or the settings imply."""
    if tidy((choice.pack or "").rpartition(_AFTER_SIGNATURE)[2]):
        return await _for_play(action, await locate(action, choice, given))
    if choice.rules not in bundled.PRESET_PACKS and (
        source := await _default(action, choice, given)
    ):
        return await load(action, source)
    language = choice.language or given.language
    name = bundled.PRESET_PACKS.get(choice.rules or given.server.rules or "")
    if name is None:
        return partial(bundled.puzzles, language)
    if source := _bundled(name, choice, given):
        return await load(action, source)
    raise await _unknown(action, name, language)


async def locate(action: Action, choice: Choice, given: Defaults) -> Source:
    """The pack that a choice names, without reading its entries."""
    actor = action.actor
    signature, _, name = (choice.pack or "").rpartition(_AFTER_SIGNATURE)
    name, is_theirs = tidy(name), signature == str(alias(actor.user_id))
    source = await _stored(action, actor.guild_id, name)
    if is_theirs and not source:
        source = await _stored(action, actor.user_id, name.removeprefix(OWN_MARK))
    if source := source or _bundled(name, choice, given):
        return source
    if signature and not is_theirs:
        raise Refusal("pack.not_yours")
    raise await _unknown(action, name, choice.language or given.language)


async def is_own_list(action: Action, choice: Choice, given: Defaults) -> bool:
    signature, _, name = (choice.pack or "").rpartition(_AFTER_SIGNATURE)
    if not (signature and tidy(name)):
        return False
    return (await locate(action, choice, given)).owner_id == action.actor.user_id


async def load(action: Action, source: Source) -> Selection:
    if source.owner_id is None:
        return partial(bundled.puzzles, source.pack.language, source.pack.name)
    stored = await packs.load(action.tx, source.owner_id, source.pack.name)
    if stored is None:
        raise await _unknown(action, source.pack.name, source.pack.language)
    return stored.puzzles


async def titles(action: Action, language: str) -> dict[str, str]:
    """Titles by pack name, the server's own first. Anyone on the server may see them."""
    own = {pack.name: pack.name for pack in await packs.listing(action.tx, action.actor.guild_id)}
    taken = {name.casefold() for name in own}
    return own | {n: pack.title for n, pack in bundled.packs(language).items() if n not in taken}


@reads
async def own_titles(action: Action) -> dict[str, str]:
    """The member's own lists, each by the name that opens it here. For their eyes only."""
    tx, actor = action.tx, action.actor
    taken = {pack.name.casefold() for pack in await packs.listing(tx, actor.guild_id)}
    return {
        OWN_MARK * (pack.name.casefold() in taken) + pack.name: OWN_MARK + pack.name
        for pack in await packs.listing(tx, actor.user_id)
    }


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


async def _for_play(action: Action, source: Source) -> Selection:
    """Where others may see it, a member's own list is screened as a hosted secret is."""
    actor, pack = action.actor, source.pack
    selection = await load(action, source)
    if source.owner_id != actor.user_id or not actor.group_id:
        return selection
    await check_allowed(action, pack.language, Term("field.list_name"), pack.name)
    return partial(_without_offensive, selection, pack.language)


def _without_offensive(selection: Selection, language: str) -> list[Puzzle]:
    screen = screening.offensive(language)
    decent = [
        puzzle
        for puzzle in selection()
        if not any(map(screen.catches, (puzzle.answer, puzzle.clue, *puzzle.alternatives)))
    ]
    if not decent:
        raise Refusal("pack.all_offensive")
    return decent


async def _default(action: Action, choice: Choice, given: Defaults) -> Source | None:
    """The nearest default pack that still exists. Release 1.1 left deleted ones in settings."""
    actor, names = action.actor, [given.pack, given.server.pack]
    if given.pack and actor.parent_id:
        parent = await channels.get(action.tx, actor.guild_id, actor.parent_id)
        names.insert(1, parent.settings.pack)
    for name in filter(None, names):
        if source := await _stored(action, actor.guild_id, name) or _bundled(name, choice, given):
            return source if choice.language in (None, source.pack.language) else None
    return None


async def _stored(action: Action, owner_id: int, name: str) -> Source | None:
    pack = await packs.named(action.tx, owner_id, name)
    return Source(owner_id, pack) if pack else None


def _bundled(name: str, choice: Choice, given: Defaults) -> Source | None:
    """A pack that exists only in English is played in English, unless a language was named."""
    for language in (choice.language or given.language, choice.language or DEFAULT_LANGUAGE):
        if key := bundled.find(language, name):
            return Source(None, PackInfo(key, language, 0))
    return None


async def _unknown(action: Action, name: str, language: str) -> Refusal:
    names = tuple((await titles(action, language)).values())
    return Refusal("pack.unknown", name=name[:100], language=language, packs=names)
