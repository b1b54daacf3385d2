"""What each channel's daily post and game night last did. It outlives their being turned off."""

from datetime import date

from hangman.model.settings import Channel
from hangman.model.timer import Due
from hangman.storage.database import Tx


async def last_day(tx: Tx, channel_id: int, kind: Due) -> date:
    sql = "SELECT last_day FROM schedules WHERE channel_id = $1 AND kind = $2"
    row = await tx.one(sql, channel_id, kind)
    return date.fromisoformat(row[0]) if row else date.min


async def note_day(tx: Tx, channel: Channel, kind: Due, day: date) -> None:
    await tx.run(
        """INSERT INTO schedules (channel_id, kind, guild_id, last_day) VALUES ($1, $2, $3, $4)
        ON CONFLICT (channel_id, kind) DO UPDATE SET last_day = excluded.last_day""",
        *(channel.channel_id, kind, channel.guild_id, day.isoformat()),
    )
