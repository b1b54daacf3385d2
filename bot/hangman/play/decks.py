"""Copying lists and packs into a member's study, so that dealing a word never reads a whole list.

A copy is made a batch at a time, and its deck is marked with the pack's revision at the end. One
that was cut short is therefore made again the next time that the member studies.
"""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hangman.engine.knowing import with_rivals
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.model.actor import DIRECT_MESSAGES, Actor
from hangman.model.record import Choice
from hangman.model.settings import PackInfo
from hangman.model.study import Deck, own_deck_key, shared_deck_key
from hangman.play import selection
from hangman.play.action import Action, Backend, reads, scans
from hangman.play.defaults import defaults
from hangman.play.selection import Selection, Source
from hangman.storage import packs, study
from hangman.storage.database import Tx
from hangman.storage.study import Copy
from hangman.words import bundled

NEW_WORDS_COPIED = 500
"""Of a pack that is not the member's own, so that a class does not store 30 copies of all of it."""
_BATCH = 200


class _Changes(NamedTuple):
    put: Sequence[Copy]
    dropped: Sequence[str]
    has_more: bool = False


async def take_up(backend: Backend, actor: Actor, choice: Choice) -> str:
    """Make a pack the first that new words come from. Returns its deck's key."""
    source, is_copied = await _located(backend, actor, choice)
    deck = _deck_of(source, actor)
    if is_copied:
        choose = partial(study.choose_deck, user_id=actor.user_id, deck=deck)
        await backend.db.transact(choose, actor.user_id)
    else:
        await _copy(backend, actor, source)
    return deck.key


async def keep_up(backend: Backend, actor: Actor) -> None:
    """Follow changes to the member's own lists, and refill decks that have run out of new words."""
    outdated, deleted = await _outdated(backend, actor)
    for source in outdated:
        await _copy(backend, actor, source)
    for deck in deleted:
        await _drop(backend, actor, deck)


async def give_up(backend: Backend, actor: Actor, number: int) -> None:
    """Stop studying a theme or a server's pack. Taking it up again soon restores its progress."""
    await _drop(backend, actor, await numbered(backend, actor, number))


@reads
async def numbered(action: Action, number: int) -> Deck:
    for deck in await study.decks(action.tx, action.actor.user_id):
        if deck.number == number:
            return deck
    raise Refusal("game.outdated_button")


@reads
async def _located(action: Action, choice: Choice) -> tuple[Source, bool]:
    """A pack, and whether its deck is up to date. A bundled one has no revision to tell by."""
    source = await selection.locate(action, choice, await defaults(action))
    key, revision = _deck_of(source, action.actor).key, source.pack.revision
    decks = await study.decks(action.tx, action.actor.user_id)
    return source, any(deck.key == key and 0 < deck.revision == revision for deck in decks)


@reads
async def _outdated(action: Action) -> tuple[list[Source], list[Deck]]:
    """The packs to copy again, and the decks of lists that have been deleted."""
    tx, actor = action.tx, action.actor
    decks = {deck.key: deck for deck in await study.decks(tx, actor.user_id)}
    outdated = []
    for pack in await packs.listing(tx, actor.user_id):
        deck = decks.pop(own_deck_key(pack.name), None)
        if deck is None or deck.revision != pack.revision:
            outdated.append(Source(actor.user_id, pack))
    unfinished = [deck for deck in decks.values() if deck.has_more]
    stocked = await study.decks_with_new_words(tx, actor.user_id) if unfinished else set()
    for deck in unfinished:
        if deck.key not in stocked and (source := await _origin(action, deck)):
            outdated.append(source)
    return outdated, [deck for deck in decks.values() if deck.is_own]


async def _origin(action: Action, deck: Deck) -> Source | None:
    """The pack that a shared deck came from, if it can be reached from here."""
    guild_id = action.actor.guild_id
    pack = await packs.named(action.tx, guild_id, deck.title)
    if pack and pack.language == deck.language:
        return Source(guild_id, pack)
    name = None if deck.revision else bundled.find(deck.language, deck.title)
    return Source(None, PackInfo(name, deck.language, 0)) if name else None


def _deck_of(source: Source, actor: Actor) -> Deck:
    pack = source.pack
    title = pack.name
    if source.owner_id is None:
        title = bundled.packs(pack.language)[pack.name].title
    is_own = source.owner_id == actor.user_id
    key = own_deck_key(title) if is_own else shared_deck_key(title, pack.language)
    return Deck(key, title, pack.language, chosen_by=actor.action_id)


async def _copy(backend: Backend, actor: Actor, source: Source) -> None:
    deck, user_id = _deck_of(source, actor), actor.user_id
    async with backend.heavy_work("deck", _anywhere(actor)):
        await backend.db.transact(partial(study.add_deck, user_id=user_id, deck=deck), user_id)
        puzzles, held = await _both_sides(backend, actor, source, deck)
        changes = await asyncio.to_thread(_compare, deck, puzzles, held)
        await _write(backend, actor, deck, changes)
        copied = deck._replace(revision=source.pack.revision, has_more=changes.has_more)
        await backend.db.transact(partial(study.update_deck, user_id=user_id, deck=copied), user_id)


async def _drop(backend: Backend, actor: Actor, deck: Deck) -> None:
    user_id = actor.user_id
    async with backend.heavy_work("deck", _anywhere(actor)):
        held = await backend.db.scan(lambda tx: study.copies(tx, user_id, deck.key), user_id)
        answers = [word.answer for word in held if not word.is_dropped]
        await _write(backend, actor, deck, _Changes((), answers))
        await backend.db.transact(lambda tx: study.delete_deck(tx, user_id, deck.key), user_id)


def _anywhere(actor: Actor) -> Actor:
    """The member under a lock of their own, which is the same wherever they act."""
    return actor._replace(guild_id=DIRECT_MESSAGES, channel_id=actor.user_id)


@scans
async def _both_sides(action: Action, source: Source, deck: Deck) -> tuple[Selection, list[Copy]]:
    held = await study.copies(action.tx, action.actor.user_id, deck.key)
    return await selection.load(action, source), held


def _compare(deck: Deck, entries: Selection, held: Sequence[Copy]) -> _Changes:
    """What makes a deck match its pack. A word once met stays when a shared pack moves on."""
    before = {word.answer: word for word in held}
    met = {word.answer for word in held if word.place is None}
    wanted, has_more = _wanted(entries(), met, None if deck.is_own else NEW_WORDS_COPIED)
    leaving = before.keys() - wanted.keys() - (set() if deck.is_own else met)
    return _Changes(
        put=[word for word in wanted.values() if before.get(word.answer) != word],
        dropped=[answer for answer in leaving if not before[answer].is_dropped],
        has_more=has_more,
    )


def _wanted(
    puzzles: Sequence[Puzzle], met: set[str], most_new: int | None
) -> tuple[dict[str, Copy], bool]:
    """A pack's words that have been met and its first new ones, and whether any were left."""
    new = [(p.answer, place) for place, p in enumerate(puzzles) if p.answer not in met]
    places = dict(new[:most_new])
    taken = [puzzle for puzzle in puzzles if puzzle.answer in met or puzzle.answer in places]
    copies = {p.answer: Copy.of(p, places.get(p.answer)) for p in with_rivals(taken, puzzles)}
    return copies, len(new[:most_new]) < len(new)


async def _write(backend: Backend, actor: Actor, deck: Deck, changes: _Changes) -> None:
    user_id = actor.user_id

    async def some(tx: Tx, start: int) -> None:
        if await study.has_deck(tx, user_id, deck.key):  # or they have been forgotten meanwhile
            await study.put_words(tx, user_id, deck, changes.put[start : start + _BATCH])
            dropped = changes.dropped[start : start + _BATCH]
            await study.drop_words(tx, user_id, deck.key, dropped, actor.now)

    for start in range(0, max(len(changes.put), len(changes.dropped)), _BATCH):
        await backend.db.transact(partial(some, start=start), user_id)
