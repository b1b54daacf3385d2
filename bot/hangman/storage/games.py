"""Games as they are stored."""

from collections.abc import Collection, Sequence

from hangman.model.calendar import DAY
from hangman.model.record import BoardAddress, Choice, Record
from hangman.storage import codec
from hangman.storage.database import Conflict, Row, Tx
from hangman.storage.placeholders import marks

FINISHED_KEPT_SECONDS = 30 * DAY
UNFINISHED_KEPT_SECONDS = 365 * DAY
_SELECT = """SELECT id, mode, seat, guild_id, channel_id, series_id, deadline, setup, progress,
    version, active_at, board, board_token, board_at, board_message FROM games """
_MOVE = """UPDATE games SET version = version + 1, progress = $3, active_at = $4, board = $5,
    board_token = $6, board_at = $7, board_message = $8"""
_IF_UNCHANGED = " WHERE id = $1 AND version = $2"
_SAVE_MOVE = _MOVE + _IF_UNCHANGED + " AND board_token = $9"
_SAVE = _MOVE + ", channel_id = $9, live_for = $10, expires_at = $11" + _IF_UNCHANGED


async def by_id(tx: Tx, game_id: int) -> Record | None:
    row = await tx.one(_SELECT + "WHERE id = $1", game_id)
    return _decode(row) if row else None


async def at_seat(tx: Tx, seat: str) -> Record | None:
    row = await tx.one(_SELECT + "WHERE seat = $1", seat)
    return _decode(row) if row else None


async def at_seats(tx: Tx, seats: Sequence[str]) -> list[Record]:
    return await _where(tx, f"seat IN ({marks(len(seats))})", *seats)


async def open_to(tx: Tx, user_id: int, channel_id: int, seat: str) -> list[Record]:
    """A member's own live games in a channel, and whichever game has the channel's seat."""
    own = "live_for = $1 AND channel_id = $2 AND live_for <> 0"
    return await _where(tx, f"{own} UNION ALL {_SELECT} WHERE seat = $3", user_id, channel_id, seat)


async def of_series(tx: Tx, series_id: int) -> list[Record]:
    found = await _where(tx, "series_id = $1 AND series_id <> 0", series_id)
    return sorted(found, key=lambda record: record.round)


async def naming(tx: Tx, user_id: int, guild_id: int, limit: int) -> list[Record]:
    return await _where(
        tx,
        """id IN (SELECT game_id FROM players CROSS JOIN games AS named
        WHERE user_id = $1 AND named.id = game_id AND named.guild_id = $2 LIMIT $3)""",
        user_id,
        guild_id,
        limit,
    )


async def boards(tx: Tx, game_ids: Collection[int]) -> dict[int, tuple[int, int, str]]:
    """For each game that exists, its version and its board's number and token."""
    listed = ", ".join(f"{game_id:d}" for game_id in game_ids)
    select = "SELECT id, version, board, board_token FROM games WHERE id "
    if len(game_ids) == 1:  # the common case keeps to one prepared statement
        rows = await tx.all(select + "= $1", *game_ids)
    else:
        rows = await tx.all(f"{select} IN ({listed})")
    return {row[0]: (row[1], row[2], row[3]) for row in rows}


async def insert(tx: Tx, record: Record) -> None:
    setup = codec.setup_of(record.game) | {
        "choice": record.choice._asdict(),
        "language": record.language,
        "round": record.round,
        "owner": record.owner,
    }
    inserted = await tx.run(
        f"""INSERT INTO games (id, version, progress, active_at, board, board_token, board_at,
            board_message, channel_id, live_for, expires_at, mode, seat, guild_id, series_id,
            deadline, setup)
        VALUES ({marks(17)}) ON CONFLICT DO NOTHING""",
        *_moved(record),
        *_placed(record),
        record.mode,
        record.seat,
        record.guild_id,
        record.series_id,
        record.deadline,
        codec.dump(setup),
    )
    if not inserted:
        raise Conflict
    for user_id in {record.game.starter, *record.visits}:
        await add_player(tx, record.id, user_id)


async def save(tx: Tx, record: Record) -> Record:
    """Store the next version of a game, unless someone else has stored one since it was read."""
    if not await tx.run(_SAVE, *_moved(record), *_placed(record)):
        raise Conflict
    return record._replace(version=record.version + 1)


async def save_move(tx: Tx, before: Record, record: Record) -> Record | None:
    """For a game that stays live and where it was, so it touches no index.

    None unless the stored game is `before`. A restored database may come to the same version by
    other moves, but not to the same token.
    """
    saved = await tx.run(_SAVE_MOVE, *_moved(record), before.board.token)
    return record._replace(version=record.version + 1) if saved else None


async def set_message(tx: Tx, game_id: int, board: int, message_id: int) -> None:
    sql = "UPDATE games SET board_message = $3 WHERE id = $1 AND board = $2"
    await tx.run(sql, game_id, board, message_id)


async def set_token(tx: Tx, game_id: int, board: int, token: str) -> None:
    sql = "UPDATE games SET board_token = $3 WHERE id = $1 AND board = $2 AND board_token = ''"
    await tx.run(sql, game_id, board, token)


async def close_series(tx: Tx, series_id: int, now: int) -> None:
    """Bring the deadline of its live games forward. A move already under way is made again."""
    await tx.run(
        """UPDATE games SET deadline = $2, expires_at = $3, version = version + 1
        WHERE series_id = $1 AND series_id <> 0 AND live_for <> 0""",
        series_id,
        now,
        now + FINISHED_KEPT_SECONDS,
    )


async def give_up_seat(tx: Tx, game_id: int) -> None:
    await tx.run("UPDATE games SET seat = NULL WHERE id = $1", game_id)


async def add_player(tx: Tx, game_id: int, user_id: int) -> None:
    if user_id > 0:
        sql = "INSERT INTO players (game_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING"
        await tx.run(sql, game_id, user_id)


async def remove_player(tx: Tx, game_id: int, user_id: int) -> None:
    await tx.run("DELETE FROM players WHERE game_id = $1 AND user_id = $2", game_id, user_id)


async def delete(tx: Tx, game_id: int) -> None:
    await tx.run("DELETE FROM games WHERE id = $1", game_id)


async def claim_interaction(tx: Tx, interaction_id: int, now: int) -> bool:
    """False if this interaction has already been acted on."""
    sql = "INSERT INTO interactions (id, at) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    return bool(await tx.run(sql, interaction_id, now))


async def _where(tx: Tx, condition: str, *args: object) -> list[Record]:
    return list(map(_decode, await tx.all(f"{_SELECT} WHERE {condition}", *args)))


def _moved(record: Record) -> Row:
    progress = codec.progress_of(record.game)
    progress["visits"], progress["notes"] = list(record.visits.items()), record.notes
    return record.id, record.version, codec.dump(progress), record.active_at, *record.board


def _placed(record: Record) -> Row:
    if record.game.over:
        return record.channel_id, 0, record.active_at + FINISHED_KEPT_SECONDS
    return record.channel_id, record.owner, record.active_at + UNFINISHED_KEPT_SECONDS


def _decode(row: Row) -> Record:
    game_id, mode, seat, guild_id, channel_id, series_id, deadline, *rest = row
    setup_text, progress_text, version, active_at, *board = rest
    setup, progress = codec.load(setup_text), codec.load(progress_text)
    return Record(
        game_id,
        mode,
        seat,
        guild_id,
        channel_id,
        setup["language"],
        codec.game_from(setup, progress),
        codec.build(Choice, setup["choice"]),
        active_at,
        BoardAddress(*board),
        version,
        series_id,
        setup["round"],
        deadline,
        setup["owner"],
        dict(progress.get("visits", ())),
        progress["notes"],
    )
