"""The channels that have settings of their own."""

from hangman.model.settings import Channel, ChannelSettings, Pause
from hangman.storage.database import Row, Tx
from hangman.storage.placeholders import marks
from hangman.storage.shards import Shards, on_shards

_COLUMNS = """channel_id, guild_id, parent_id, locale, paused, """ + ", ".join(
    ChannelSettings._fields
)


async def get(tx: Tx, guild_id: int, channel_id: int) -> Channel:
    row = await tx.one(f"SELECT {_COLUMNS} FROM channels WHERE channel_id = $1", channel_id)
    return _decode(row) if row else Channel(channel_id, guild_id)


async def of_server(tx: Tx, guild_id: int) -> list[Channel]:
    sql = f"SELECT {_COLUMNS} FROM channels WHERE guild_id = $1 ORDER BY channel_id"
    return list(map(_decode, await tx.all(sql, guild_id)))


async def typed(tx: Tx, shards: Shards) -> list[int]:
    where = f"typed = 1 AND paused IS NULL AND {on_shards(shards)}"
    return [row[0] for row in await tx.all(f"SELECT channel_id FROM channels WHERE {where}")]


async def save(tx: Tx, channel: Channel, now: int) -> None:
    await tx.run("DELETE FROM channels WHERE channel_id = $1", channel.channel_id)
    if channel.settings != ChannelSettings():
        values = marks(6 + len(channel.settings))
        await tx.run(
            f"INSERT INTO channels ({_COLUMNS}, paused_at) VALUES ({values})",
            *(
                channel.channel_id,
                channel.guild_id,
                channel.parent_id,
                channel.locale,
                channel.paused,
            ),
            *(int(value) if isinstance(value, bool) else value for value in channel.settings),
            now if channel.paused else 0,
        )


def _decode(row: Row) -> Channel:
    channel_id, guild_id, parent_id, locale, paused, *values = row
    settings = ChannelSettings._make(
        bool(value) if isinstance(default, bool) else value
        for value, default in zip(values, ChannelSettings(), strict=True)
    )
    return Channel(channel_id, guild_id, settings, parent_id, locale, paused and Pause(paused))
