"""A server's settings and blocked words."""

from collections.abc import Iterable

from hangman.model.calendar import DAY
from hangman.model.settings import ServerSettings
from hangman.storage.database import Tx
from hangman.storage.placeholders import marks

_COLUMNS = "language, rules, pack, lives, timezone, miss_cap, drawing, teacher_role"


async def settings(tx: Tx, guild_id: int) -> ServerSettings:
    row = await tx.one(f"SELECT {_COLUMNS} FROM settings WHERE guild_id = $1", guild_id)
    return ServerSettings(*row)._replace(miss_cap=bool(row[5])) if row else ServerSettings()


async def save_settings(tx: Tx, guild_id: int, new: ServerSettings) -> None:
    await tx.run("DELETE FROM settings WHERE guild_id = $1", guild_id)
    values = [int(value) if isinstance(value, bool) else value for value in new]
    sql = f"INSERT INTO settings (guild_id, {_COLUMNS}) VALUES ({marks(9)})"
    await tx.run(sql, guild_id, *values)


async def blocked_words(tx: Tx, guild_id: int) -> tuple[str, ...]:
    rows = await tx.all("SELECT word FROM blocked_words WHERE guild_id = $1", guild_id)
    return tuple(sorted(row[0] for row in rows))


async def block(tx: Tx, guild_id: int, words: Iterable[str]) -> None:
    sql = "INSERT INTO blocked_words (guild_id, word) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await tx.run_many(sql, [(guild_id, word) for word in words])


async def unblock(tx: Tx, guild_id: int, words: Iterable[str]) -> None:
    sql = "DELETE FROM blocked_words WHERE guild_id = $1 AND word = $2"
    await tx.run_many(sql, [(guild_id, word) for word in words])


async def note_use(tx: Tx, guild_id: int, now: int) -> None:
    await tx.run(
        """INSERT INTO last_uses (guild_id, at) VALUES ($1, $2)
        ON CONFLICT (guild_id) DO UPDATE SET at = excluded.at WHERE last_uses.at < $3""",
        guild_id,
        now,
        now - DAY,
    )


async def has_been_used(tx: Tx, group_id: int) -> bool:
    return bool(await tx.one("SELECT 1 FROM last_uses WHERE guild_id = $1", group_id))
