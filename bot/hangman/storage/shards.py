"""What the processes of one installation share about their connection to Discord."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hangman.storage.database import Tx, count


class Shards(NamedTuple):
    """One process's part of the servers. Direct messages are on shard 0."""

    ids: Sequence[int]
    total: int


def on_shards(shards: Shards) -> str:
    """A condition on guild_id."""
    listed = ", ".join(f"{shard_id:d}" for shard_id in shards.ids)
    return f"(guild_id >> 22) % {shards.total:d} IN ({listed})"


async def installs(tx: Tx, shards: Shards) -> dict[int, int | None]:
    """The servers that the bot has been in, each with when it was removed."""
    rows = await tx.all(f"SELECT guild_id, removed_at FROM installs WHERE {on_shards(shards)}")
    return {row[0]: row[1] for row in rows}


async def was_installed(tx: Tx, guild_id: int) -> bool:
    return bool(await tx.one("SELECT 1 FROM installs WHERE guild_id = $1", guild_id))


async def mark_installs(tx: Tx, guild_ids: Iterable[int], removed_at: int | None) -> None:
    await tx.run_many(
        """INSERT INTO installs (guild_id, removed_at) VALUES ($1, $2)
        ON CONFLICT (guild_id) DO UPDATE SET removed_at = excluded.removed_at""",
        [(guild_id, removed_at) for guild_id in sorted(guild_ids)],
    )


async def unused_since(tx: Tx, shards: Shards, then: int) -> list[int]:
    sql = f"SELECT guild_id FROM last_uses WHERE at <= $1 AND {on_shards(shards)}"
    return [row[0] for row in await tx.all(sql, then)]


async def last_identify(tx: Tx, bucket: int) -> int:
    return await count(tx, "SELECT at FROM identifies WHERE bucket = $1", bucket)


async def note_identify(tx: Tx, bucket: int, at: int) -> None:
    await tx.run(
        """INSERT INTO identifies (bucket, at) VALUES ($1, $2)
        ON CONFLICT (bucket) DO UPDATE SET at = excluded.at""",
        bucket,
        at,
    )
