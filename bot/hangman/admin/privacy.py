"""Forgetting a member, and deleting what has been kept long enough."""

from collections.abc import Set
from contextlib import suppress
from functools import partial

from hangman.engine import game as engine
from hangman.model.actor import DIRECT_MESSAGES, Actor
from hangman.model.calendar import DAY
from hangman.model.record import Record
from hangman.model.timer import Due
from hangman.play.action import Action, Backend, finished_even_if_cut_short
from hangman.play.mode import MODES, mode_of
from hangman.play.series import delete_series
from hangman.play.showing import discard
from hangman.storage import entry_marks, erasure, games, shards
from hangman.storage import series as stored
from hangman.storage.database import Database, Tx, Unavailable, until_done
from hangman.storage.shards import Shards

REMOVED_SERVER_KEPT_SECONDS = 30 * DAY
UNUSED_SERVER_KEPT_SECONDS = 365 * DAY
_GAMES_AT_ONCE = 20
_PRUNE_LOCK = -2


async def forget(backend: Backend, actor: Actor) -> list[Record]:
    """Delete what is the member's alone, and take them out of what is shared.

    Returns the live games that were deleted from under a public board.
    """
    async with finished_even_if_cut_short(backend, actor, Due.FORGET, str(actor.user_id)):
        orphaned = await _forget_everywhere(backend, actor)
        await _scrub(backend)  # the request for it must outlive a kill
    await _scrub(backend)  # the timer that has just been deleted held the member's id
    return orphaned


async def _scrub(backend: Backend) -> None:
    with suppress(Unavailable):  # then it goes on by itself
        await backend.db.scrub()


async def _forget_everywhere(backend: Backend, actor: Actor) -> list[Record]:
    orphaned: list[Record] = []
    for guild_id in await backend.db.scan(lambda tx: erasure.servers_naming(tx, actor.user_id)):
        # Outside servers, it is a member's own lock that their results are written under.
        there = actor._replace(guild_id=guild_id, channel_id=actor.user_id, token="", in_chat=False)
        more = True
        while more:
            more, deleted = await backend.write(there, _forget_some)
            orphaned += deleted
    await until_done(backend.db, partial(erasure.delete_user, user_id=actor.user_id), actor.user_id)
    return orphaned


async def _forget_some(action: Action) -> tuple[bool, list[Record]]:
    """One batch on one server. Says whether more is left, and which live boards lost their game."""
    tx, user_id, guild_id = action.tx, action.actor.user_id, action.actor.guild_id
    named_in = await games.naming(tx, user_id, guild_id, _GAMES_AT_ONCE)
    orphaned = [record for record in named_in if await _forget_in_game(action, record)]
    if len(named_in) == _GAMES_AT_ONCE or await _forget_as_starter(action):
        return True, orphaned
    for series_id, channel_id, expires_at in await erasure.open_entries(tx, user_id, guild_id):
        await entry_marks.add(tx, entry_marks.series_occasion(series_id), user_id, expires_at)
        there = action.actor._replace(channel_id=channel_id)
        await action.redraw(Due.REDRAW_POST, series_id, there)
    return await erasure.delete_member(tx, user_id, guild_id), orphaned


async def _forget_in_game(action: Action, record: Record) -> bool:
    """True if that deletes a live game from under a public board."""
    user_id, mode = action.actor.user_id, mode_of(record)
    if mode.private:
        await mode.on_forget(action, record)
        await games.delete(action.tx, record.id)
    elif _is_theirs_alone(record, user_id):
        await discard(action, record)
        return not record.game.over
    else:
        visits = {who: last for who, last in record.visits.items() if who != user_id}
        game = engine.forget(record.game, user_id)
        await games.save(action.tx, record._replace(game=game, visits=visits))
        await games.remove_player(action.tx, record.id, user_id)
    return False


def _is_theirs_alone(record: Record, user_id: int) -> bool:
    game = record.game
    if record.owner or mode_of(record).starter_sets_word:
        return user_id == (record.owner or game.starter)
    return record.guild_id == DIRECT_MESSAGES and {game.starter, *game.players} == {user_id}


async def _forget_as_starter(action: Action) -> bool:
    """True if there may be more series."""
    tx, guild_id = action.tx, action.actor.guild_id
    started = await stored.started_by(tx, action.actor.user_id, guild_id, _GAMES_AT_ONCE)
    for series in started:
        mode = MODES[series.mode]
        is_personal = mode.private and not mode.needs_audience
        if is_personal or (not guild_id and not await games.of_series(tx, series.id)):
            await delete_series(action, series.id)
        else:
            await erasure.remove_starter(tx, series.id)
    return len(started) == _GAMES_AT_ONCE


async def note_arrival(db: Database, guild_id: int) -> bool:
    """Note that the bot is in a server. True if it is not known to have been there before."""

    async def note(tx: Tx) -> bool:
        is_known = await shards.was_installed(tx, guild_id)
        await shards.mark_installs(tx, [guild_id], None)
        return not is_known

    return await db.transact(note, guild_id)


async def note_removal(db: Database, guild_id: int, now: int) -> None:
    await db.transact(lambda tx: shards.mark_installs(tx, [guild_id], now), guild_id)


async def reconcile_servers(db: Database, own: Shards, present: Set[int], now: int) -> None:
    """Note the servers that came or went, and delete those that went or fell silent long ago.

    `present` includes servers that Discord reports as unavailable: an outage is not a removal.
    """
    known = await db.scan(lambda tx: shards.installs(tx, own))
    member_of = {guild_id for guild_id, removed_at in known.items() if removed_at is None}

    async def note(tx: Tx) -> None:
        await shards.mark_installs(tx, present - member_of, None)
        await shards.mark_installs(tx, member_of - present, now)

    if member_of != present:
        await db.transact(note, own.ids[0])
    gone = {
        g for g, at in known.items() if at is not None and at <= now - REMOVED_SERVER_KEPT_SECONDS
    }
    # A server that installed only the commands never says that it has gone.
    unused = await db.scan(
        lambda tx: shards.unused_since(tx, own, now - UNUSED_SERVER_KEPT_SECONDS)
    )
    for guild_id in (gone | (set(unused) - known.keys())) - present:
        await until_done(db, partial(erasure.delete_server, guild_id=guild_id), guild_id)


async def prune(db: Database, now: int) -> None:
    await until_done(db, partial(erasure.prune, now=now), _PRUNE_LOCK)
