"""What the processes of one installation share about their connection to Discord."""

from collections.abc import Iterable

from hangman.storage.database import Tx, count


async def installs(tx: Tx, shard_ids: Iterable[int], shard_count: int) -> dict[int, int | None]:
    """The servers of some shards that the bot has been in, each with when it was removed."""
    listed = ", ".join(f"{shard_id:d}" for shard_id in shard_ids)
    sql = f"SELECT guild_id, removed_at FROM installs WHERE (guild_id >> 22) % $1 IN ({listed})"
    return {row[0]: row[1] for row in await tx.all(sql, shard_count)}


async def mark_installs(tx: Tx, guild_ids: Iterable[int], removed_at: int | None) -> None:
    await tx.run_many(
        """INSERT INTO installs VALUES ($1, $2)
        ON CONFLICT (guild_id) DO UPDATE SET removed_at = excluded.removed_at""",
        [(guild_id, removed_at) for guild_id in sorted(guild_ids)],
    )


async def last_identify(tx: Tx, bucket: int) -> int:
    return await count(tx, "SELECT at FROM identifies WHERE bucket = $1", bucket)


async def note_identify(tx: Tx, bucket: int, at: int) -> None:
    await tx.run(
        """INSERT INTO identifies VALUES ($1, $2)
        ON CONFLICT (bucket) DO UPDATE SET at = excluded.at""",
        bucket,
        at,
    )
