"""What each channel's daily post and game night last did. It outlives their being turned off."""

from datetime import date, timedelta
from typing import NamedTuple

from hangman.model.timer import Due, Timer
from hangman.storage.database import Tx

_THIS_ONE = "channel_id = $1 AND kind = $2"


class LastPost(NamedTuple):
    day: date = date.min
    unplayed: int = 0
    """How many posts in a row, up to this one, nobody has played."""
    message_id: int = 0
    is_first: bool = False
    """The channel had never had one before."""


async def last_post(tx: Tx, channel_id: int, kind: Due) -> LastPost:
    sql = f"SELECT last_day, unplayed, message_id, is_first FROM schedules WHERE {_THIS_ONE}"
    row = await tx.one(sql, channel_id, kind)
    if row is None:
        return LastPost()
    return LastPost(date.fromisoformat(row[0]), row[1], row[2], bool(row[3]))


async def note_post(tx: Tx, timer: Timer, message_id: int) -> None:
    """Count the post for a timer's day, once."""
    await tx.run(
        """INSERT INTO schedules (channel_id, kind, guild_id, last_day, message_id, unplayed,
            is_first) VALUES ($1, $2, $3, $4, $5, 1, 1)
        ON CONFLICT (channel_id, kind) DO UPDATE SET last_day = excluded.last_day, is_first = 0,
            message_id = excluded.message_id, unplayed = schedules.unplayed + 1
        WHERE schedules.last_day <> excluded.last_day""",
        *(timer.channel_id, timer.kind, timer.guild_id, timer.detail, message_id),
    )


async def forget_message(tx: Tx, channel_id: int, kind: Due, message_id: int) -> None:
    sql = f"UPDATE schedules SET message_id = 0 WHERE {_THIS_ONE} AND message_id = $3"
    await tx.run(sql, channel_id, kind, message_id)


async def channels_showing(tx: Tx, guild_id: int, kind: Due, day: date) -> list[int]:
    """The channels of a server that have a message for that day."""
    sql = """SELECT channel_id FROM schedules
        WHERE guild_id = $1 AND kind = $2 AND last_day = $3 AND message_id <> 0"""
    return [row[0] for row in await tx.all(sql, guild_id, kind, day.isoformat())]


async def has_told_answer(tx: Tx, guild_id: int, day: date) -> bool:
    """Whether a server has had the next day's daily post. A channel's first has no answer."""
    sql = """SELECT 1 FROM schedules
        WHERE guild_id = $1 AND kind = $2 AND last_day = $3 AND is_first = 0"""
    return bool(await tx.one(sql, guild_id, Due.DAILY_POST, str(day + timedelta(days=1))))


async def note_played(tx: Tx, channel_id: int, kind: Due) -> None:
    await tx.run(f"UPDATE schedules SET unplayed = 0 WHERE {_THIS_ONE}", channel_id, kind)


async def note_played_on_server(tx: Tx, guild_id: int, kind: Due) -> None:
    sql = "UPDATE schedules SET unplayed = 0 WHERE guild_id = $1 AND kind = $2 AND unplayed > 0"
    await tx.run(sql, guild_id, kind)


async def wake(tx: Tx, guild_id: int, unplayed: int) -> None:
    """Start counting afresh wherever that many have gone unplayed."""
    sql = "UPDATE schedules SET unplayed = 0 WHERE guild_id = $1 AND unplayed >= $2"
    await tx.run(sql, guild_id, unplayed)
