"""Deleting data: on request, and when its time is up."""

from hangman.storage.database import Tx

_SCORE_TABLES = ("results", "tallies", "standings", "daily_results")
_SERVER_TABLES = ("games", "daily_puzzles", "settings", "packs", "blocked_words", "installs")
_INTERACTIONS_KEPT_SECONDS = 3600


async def delete_user(tx: Tx, user_id: int) -> None:
    for table in (*_SCORE_TABLES, "winning_words", "players"):
        await tx.run(f"DELETE FROM {table} WHERE user_id = $1", user_id)
    await tx.run("DELETE FROM seen WHERE owner_id = $1", user_id)


async def delete_scores(tx: Tx, guild_id: int) -> None:
    for table in _SCORE_TABLES:
        await tx.run(f"DELETE FROM {table} WHERE guild_id = $1", guild_id)


async def delete_server(tx: Tx, guild_id: int) -> None:
    await delete_scores(tx, guild_id)
    for table in _SERVER_TABLES:
        await tx.run(f"DELETE FROM {table} WHERE guild_id = $1", guild_id)
    await tx.run("DELETE FROM seen WHERE owner_id = $1", guild_id)


async def prune(tx: Tx, now: int, limit: int) -> int:
    """Delete up to `limit` expired games and as many old interaction ids, and count them."""
    games = await tx.run(
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE expires_at <= $1 LIMIT $2)",
        now,
        limit,
    )
    # Ids rise with time, so the oldest are found without an index on the time.
    interactions = await tx.run(
        """DELETE FROM interactions
        WHERE at <= $1 AND id IN (SELECT id FROM interactions ORDER BY id LIMIT $2)""",
        now - _INTERACTIONS_KEPT_SECONDS,
        limit,
    )
    return games + interactions
