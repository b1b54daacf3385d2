"""A server's settings and blocked words."""

from typing import NamedTuple

from hangman.storage.database import Tx


class ServerSettings(NamedTuple):
    language: str | None = None
    rules: str | None = None
    pack: str | None = None
    lives: int | None = None
    timezone: str = "UTC"
    miss_cap: bool = True
    drawing: str = "gallows"


async def settings(tx: Tx, guild_id: int) -> ServerSettings:
    row = await tx.one(
        """SELECT language, rules, pack, lives, timezone, miss_cap, drawing
        FROM settings WHERE guild_id = $1""",
        guild_id,
    )
    return ServerSettings(*row)._replace(miss_cap=bool(row[5])) if row else ServerSettings()


async def save_settings(tx: Tx, guild_id: int, new: ServerSettings) -> None:
    await tx.run("DELETE FROM settings WHERE guild_id = $1", guild_id)
    values = [int(value) if isinstance(value, bool) else value for value in new]
    await tx.run("INSERT INTO settings VALUES ($1, $2, $3, $4, $5, $6, $7, $8)", guild_id, *values)


async def blocked_words(tx: Tx, guild_id: int) -> tuple[str, ...]:
    rows = await tx.all("SELECT word FROM blocked_words WHERE guild_id = $1", guild_id)
    return tuple(sorted(row[0] for row in rows))


async def block(tx: Tx, guild_id: int, word: str) -> None:
    await tx.run("INSERT INTO blocked_words VALUES ($1, $2) ON CONFLICT DO NOTHING", guild_id, word)


async def unblock(tx: Tx, guild_id: int, word: str) -> None:
    await tx.run("DELETE FROM blocked_words WHERE guild_id = $1 AND word = $2", guild_id, word)
