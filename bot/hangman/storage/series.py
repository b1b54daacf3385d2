"""Series, and their entrants."""

from hangman.engine.rules import Rules
from hangman.model.record import BoardAddress, Choice
from hangman.model.series import Entrant, Series
from hangman.storage import codec
from hangman.storage.database import Conflict, Row, Tx
from hangman.storage.placeholders import marks

_SELECT = """SELECT id, mode, seat, guild_id, channel_id, starter, setup, notes, deadline, ended,
    post_token, post_at, post_message FROM series """
_ENTRANT = "entrants.user_id, team, solved, misses, seconds, finished, notes"


async def by_id(tx: Tx, series_id: int) -> Series | None:
    row = await tx.one(_SELECT + "WHERE id = $1", series_id)
    return _decode(row) if row else None


async def at_seat(tx: Tx, seat: str) -> Series | None:
    row = await tx.one(_SELECT + "WHERE seat = $1", seat)
    return _decode(row) if row else None


async def started_by(tx: Tx, user_id: int, guild_id: int, limit: int) -> list[Series]:
    sql = _SELECT + "WHERE starter = $1 AND guild_id = $2 LIMIT $3"
    return list(map(_decode, await tx.all(sql, user_id, guild_id, limit)))


async def titles(tx: Tx, guild_id: int, mode: str) -> list[tuple[int, str, int]]:
    """The id, noted title and deadline of a server's series of one mode, newest first."""
    sql = (
        "SELECT id, notes, deadline FROM series WHERE guild_id = $1 AND mode = $2 ORDER BY id DESC"
    )
    rows = await tx.all(sql, guild_id, mode)
    return [(row[0], codec.load(row[1])["title"], row[2]) for row in rows]


async def insert(tx: Tx, series: Series, expires_at: int) -> None:
    setup = {
        "language": series.language,
        "choice": series.choice._asdict(),
        "rules": series.rules._asdict(),
        "puzzles": list(map(codec.puzzle_document, series.puzzles)),
    }
    inserted = await tx.run(
        f"""INSERT INTO series (id, seat, notes, deadline, ended, starter, mode, guild_id,
            channel_id, setup, post_token, post_at, post_message, expires_at)
        VALUES ({marks(14)}) ON CONFLICT DO NOTHING""",
        *_changing(series),
        series.starter,
        series.mode,
        series.guild_id,
        series.channel_id,
        codec.dump(setup),
        *series.post[1:],
        expires_at,
    )
    if not inserted:
        raise Conflict


async def save(tx: Tx, series: Series, expires_at: int | None = None) -> None:
    await tx.run(
        """UPDATE series SET seat = $2, notes = $3, deadline = $4, ended = $5,
            expires_at = COALESCE($6, expires_at) WHERE id = $1""",
        *_changing(series),
        expires_at,
    )


async def set_post(tx: Tx, series_id: int, post: BoardAddress) -> None:
    sql = "UPDATE series SET post_token = $2, post_at = $3, post_message = $4 WHERE id = $1"
    await tx.run(sql, series_id, *post[1:])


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
            finished, notes) VALUES ({marks(9)})
        ON CONFLICT (series_id, user_id) DO UPDATE SET solved = excluded.solved,
            misses = excluded.misses, seconds = excluded.seconds, finished = excluded.finished,
            notes = excluded.notes""",
        series.id,
        series.guild_id,
        *entered[:-1],
        codec.dump(entered.notes),
    )


def _entrant(row: Row) -> Entrant:
    user_id, team, solved, misses, seconds, finished, notes, *_ = row
    return Entrant(user_id, team, solved, misses, seconds, finished, codec.load(notes))


def _changing(series: Series) -> Row:
    notes = codec.dump(series.notes)
    return series.id, series.seat, notes, series.deadline, int(series.ended)


def _decode(row: Row) -> Series:
    series_id, mode, seat, guild_id, channel_id, starter, text, notes, deadline, ended, *post = row
    setup = codec.load(text)
    return Series(
        series_id,
        mode,
        seat,
        guild_id,
        channel_id,
        starter,
        setup["language"],
        codec.build(Choice, setup["choice"]),
        codec.build(Rules, setup["rules"]),
        tuple(map(codec.puzzle_from, setup.get("puzzles", ()))),
        deadline,
        bool(ended),
        BoardAddress(0, *post),
        codec.load(notes),
    )
