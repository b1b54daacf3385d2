"""Forgetting a member, and deleting what has been kept long enough."""

from collections.abc import Sequence, Set
from functools import partial

from hangman.engine import game as engine
from hangman.services.caller import DIRECT_MESSAGES, Caller, changes_user
from hangman.storage import erasure, games, shards
from hangman.storage.database import Database, Tx

REMOVED_SERVER_KEPT_SECONDS = 30 * 86_400
_PRUNE_BATCH = 500
_PRUNE_LOCK = -2


@changes_user
async def forget(tx: Tx, caller: Caller) -> None:
    """Delete the games that are the caller's alone, and take their name out of shared ones."""
    for record in await games.naming(tx, caller.user_id):
        game = record.game
        alone = record.guild_id == DIRECT_MESSAGES and set(game.players) <= {caller.user_id}
        if game.starter == caller.user_id and (game.solo or game.hosted or alone):
            await games.delete(tx, record.id)
        else:
            board = record.board._replace(token="")
            await games.save(
                tx, record._replace(game=engine.forget(game, caller.user_id), board=board)
            )
    await erasure.delete_user(tx, caller.user_id)


async def note_membership(db: Database, guild_id: int, removed_at: int | None) -> None:
    await db.transact(lambda tx: shards.mark_installs(tx, [guild_id], removed_at), guild_id)


async def reconcile_servers(
    db: Database, shard_ids: Sequence[int], shard_count: int, present: Set[int], now: int
) -> None:
    """Note the servers of some shards that came or went, and delete those that went long ago.

    `present` includes servers that Discord reports as unavailable: an outage is not a removal.
    """

    async def compare(tx: Tx) -> list[int]:
        known = await shards.installs(tx, shard_ids, shard_count)
        member_of = {guild_id for guild_id, removed_at in known.items() if removed_at is None}
        await shards.mark_installs(tx, present - member_of, None)
        await shards.mark_installs(tx, member_of - present, now)
        due = now - REMOVED_SERVER_KEPT_SECONDS
        return [g for g, at in known.items() if at is not None and at <= due and g not in present]

    for guild_id in await db.transact(compare, shard_ids[0]):
        await db.transact(partial(erasure.delete_server, guild_id=guild_id), guild_id)


async def prune(db: Database, now: int) -> None:
    """In small transactions, so that no guess waits behind it."""
    while await db.transact(lambda tx: erasure.prune(tx, now, _PRUNE_BATCH), _PRUNE_LOCK):
        pass
