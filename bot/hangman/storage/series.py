"""Series, and their entrants."""

from typing import NamedTuple

import msgspec

from hangman.model.record import BoardAddress
from hangman.model.series import Entrant, Series
from hangman.storage.database import Conflict, Row, Tx
from hangman.storage.documents import SeriesSetup, StoredPuzzle
from hangman.storage.placeholders import marks

_SELECT = """SELECT id, mode, seat, guild_id, channel_id, starter, setup, state, deadline, ended,
    post_token, post_at, post_message FROM series """
_ENTRANT = "entrants.user_id, team, solved, misses, seconds, finished, state"


async def by_id(tx: Tx, series_id: int) -> Series | None:
    row = await tx.one(_SELECT + "WHERE id = $1", series_id)
    return _decode(row) if row else None


async def at_seat(tx: Tx, seat: str) -> Series | None:
    row = await tx.one(_SELECT + "WHERE seat = $1", seat)
    return _decode(row) if row else None


async def is_open(tx: Tx, series_id: int) -> bool:
    return bool(await tx.one("SELECT 1 FROM series WHERE id = $1 AND ended = 0", series_id))


async def started_by(tx: Tx, user_id: int, guild_id: int, limit: int) -> list[Series]:
    sql = _SELECT + "WHERE starter = $1 AND guild_id = $2 LIMIT $3"
    return list(map(_decode, await tx.all(sql, user_id, guild_id, limit)))


class Listed(NamedTuple):
    """A series without its puzzles, which are slow to read."""

    id: int
    channel_id: int
    deadline: int
    state: msgspec.Raw


async def listing(tx: Tx, guild_id: int, mode: str) -> list[Listed]:
    """A server's series of one mode, newest first."""
    sql = """SELECT id, channel_id, deadline, state FROM series WHERE guild_id = $1 AND mode = $2
        ORDER BY id DESC"""
    rows = await tx.all(sql, guild_id, mode)
    return [Listed(row[0], row[1], row[2], msgspec.Raw(row[3].encode())) for row in rows]


async def insert(tx: Tx, series: Series, expires_at: int) -> None:
    puzzles = list(map(StoredPuzzle.of, series.puzzles))
    setup = SeriesSetup(series.language, series.choice, series.rules, puzzles)
    inserted = await tx.run(
        f"""INSERT INTO series (id, seat, state, deadline, ended, starter, mode, guild_id,
            channel_id, setup, post_token, post_at, post_message, expires_at)
        VALUES ({marks(14)}) ON CONFLICT DO NOTHING""",
        *_changing(series),
        series.starter,
        series.mode,
        series.guild_id,
        series.channel_id,
        setup.text(),
        *series.post[1:],
        expires_at,
    )
    if not inserted:
        raise Conflict


async def save(tx: Tx, series: Series, expires_at: int | None = None) -> None:
    await tx.run(
        """UPDATE series SET seat = $2, state = $3, deadline = $4, ended = $5,
            expires_at = COALESCE($6, expires_at) WHERE id = $1""",
        *_changing(series),
        expires_at,
    )


async def set_post(tx: Tx, series_id: int, post: BoardAddress) -> None:
    sql = "UPDATE series SET post_token = $2, post_at = $3, post_message = $4 WHERE id = $1"
    await tx.run(sql, series_id, *post[1:])


async def move_back(tx: Tx, series_id: int, seconds: int) -> None:
    sql = "UPDATE series SET deadline = deadline - $2, post_at = post_at - $2 WHERE id = $1"
    await tx.run(sql, series_id, seconds)


async def delete(tx: Tx, series_id: int) -> None:
    await tx.run("DELETE FROM series WHERE id = $1", series_id)


async def entrant(tx: Tx, series_id: int, user_id: int) -> Entrant | None:
    sql = f"SELECT {_ENTRANT} FROM entrants WHERE series_id = $1 AND user_id = $2"
    row = await tx.one(sql, series_id, user_id)
    return _entrant(row) if row else None


async def named_entrants(tx: Tx, series_id: int) -> list[tuple[Entrant, str]]:
    rows = await tx.all(
        f"""SELECT {_ENTRANT}, COALESCE(name, '') FROM entrants LEFT JOIN names
            ON names.user_id = entrants.user_id AND names.guild_id = entrants.guild_id
        WHERE series_id = $1 ORDER BY entrants.user_id""",
        series_id,
    )
    return [(_entrant(row), row[7]) for row in rows]


async def headcount(tx: Tx, series_id: int) -> tuple[int, int]:
    """How many have joined, and how many of them have finished."""
    sql = "SELECT COUNT(*), COALESCE(SUM(finished), 0) FROM entrants WHERE series_id = $1"
    ((joined, finished),) = await tx.all(sql, series_id)
    return joined, finished


async def team_sizes(tx: Tx, series_id: int) -> dict[int, int]:
    sql = "SELECT team, COUNT(*) FROM entrants WHERE series_id = $1 GROUP BY team"
    return {row[0]: row[1] for row in await tx.all(sql, series_id)}


async def save_entrant(tx: Tx, series: Series, entered: Entrant) -> None:
    await tx.run(
        f"""INSERT INTO entrants (series_id, guild_id, user_id, team, solved, misses, seconds,
            finished, state) VALUES ({marks(9)})
        ON CONFLICT (series_id, user_id) DO UPDATE SET solved = excluded.solved,
            misses = excluded.misses, seconds = excluded.seconds, finished = excluded.finished,
            team = excluded.team, state = excluded.state""",
        series.id,
        series.guild_id,
        *entered[:-1],
        bytes(entered.state).decode(),
    )


def _entrant(row: Row) -> Entrant:
    return Entrant._make([*row[:6], msgspec.Raw(row[6].encode())])


def _changing(series: Series) -> Row:
    return series.id, series.seat, bytes(series.state).decode(), series.deadline, int(series.ended)


def _decode(row: Row) -> Series:
    series_id, mode, seat, guild_id, channel_id, starter, text, state, deadline, ended, *post = row
    setup = SeriesSetup.read(text)
    return Series(
        id=series_id,
        mode=mode,
        seat=seat,
        guild_id=guild_id,
        channel_id=channel_id,
        starter=starter,
        language=setup.language,
        choice=setup.choice,
        rules=setup.rules,
        puzzles=tuple(each.puzzle() for each in setup.puzzles),
        deadline=deadline,
        ended=bool(ended),
        post=BoardAddress(0, *post),
        state=msgspec.Raw(state.encode()),
    )
