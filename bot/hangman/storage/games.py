"""Games as they are stored."""

from collections.abc import Collection, Sequence

from hangman.engine.game import Game
from hangman.model.calendar import DAY
from hangman.model.record import BoardAddress, Record
from hangman.storage.database import Conflict, Row, Tx
from hangman.storage.documents import GameProgress, GameSetup, StoredPuzzle
from hangman.storage.placeholders import marks

FINISHED_KEPT_SECONDS = 30 * DAY
UNFINISHED_KEPT_SECONDS = 365 * DAY
_SELECT = """SELECT id, mode, seat, guild_id, channel_id, series_id, deadline, setup, progress,
    version, active_at, board, board_token, board_at, board_message FROM games """
_SAVE = """UPDATE games SET version = version + 1, progress = $3, active_at = $4, board = $5,
    board_token = $6, board_at = $7, board_message = $8, channel_id = $9, live_for = $10,
    expires_at = $11, deadline = $12 WHERE id = $1 AND version = $2"""


async def by_id(tx: Tx, game_id: int) -> Record | None:
    row = await tx.one(_SELECT + "WHERE id = $1", game_id)
    return _decode(row) if row else None


async def at_seat(tx: Tx, seat: str) -> Record | None:
    row = await tx.one(_SELECT + "WHERE seat = $1", seat)
    return _decode(row) if row else None


async def at_seats(tx: Tx, seats: Sequence[str]) -> list[Record]:
    return await _where(tx, f"seat IN ({marks(len(seats))})", *seats)


async def open_to(tx: Tx, user_id: int, channel_id: int, seat: str, since: int) -> list[Record]:
    """The game in a channel's seat, and the member's own there that they have touched lately.

    Their own are the live ones, and the latest of each series.
    """
    own = """live_for = $1 AND channel_id = $2 AND live_for <> 0
        AND (active_at >= $4 OR board_at >= $4)"""
    both = f"{own} UNION ALL {_SELECT} WHERE seat = $3"
    return await _where(tx, both, user_id, channel_id, seat, since)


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
    setup = GameSetup(
        puzzle=StoredPuzzle.of(record.game.puzzle),
        rules=record.game.rules,
        choice=record.choice,
        language=record.language,
        round=record.round,
        owner=record.owner,
        company=record.game.company,
    )
    inserted = await tx.run(
        f"""INSERT INTO games (id, version, progress, active_at, board, board_token, board_at,
            board_message, channel_id, live_for, expires_at, deadline, mode, seat, guild_id,
            series_id, setup)
        VALUES ({marks(17)}) ON CONFLICT DO NOTHING""",
        *_changing(record),
        *(record.mode, record.seat, record.guild_id, record.series_id, setup.text()),
    )
    if not inserted:
        raise Conflict
    for user_id in {record.game.starter, *record.visits}:
        await add_player(tx, record.id, user_id)


async def save(tx: Tx, record: Record) -> Record:
    """Store the next version of a game, unless someone else has stored one since it was read."""
    if not await tx.run(_SAVE, *_changing(record)):
        raise Conflict
    return record._replace(version=record.version + 1)


async def set_message(tx: Tx, game_id: int, board: int, message_id: int) -> None:
    sql = "UPDATE games SET board_message = $3 WHERE id = $1 AND board = $2"
    await tx.run(sql, game_id, board, message_id)


async def set_token(tx: Tx, game_id: int, board: int, token: str) -> None:
    sql = "UPDATE games SET board_token = $3 WHERE id = $1 AND board = $2 AND board_token = ''"
    await tx.run(sql, game_id, board, token)


async def move_back(tx: Tx, seconds: int, *, game_id: int = 0, series_id: int = 0) -> None:
    """Make a game's times, or those of a series' games, so many seconds earlier."""
    await tx.run(
        """UPDATE games SET version = version + 1, active_at = active_at - $1,
            board_at = board_at - $1, deadline = CASE deadline WHEN 0 THEN 0 ELSE deadline - $1 END
        WHERE id = $2 OR (series_id = $3 AND series_id <> 0)""",
        *(seconds, game_id, series_id),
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


def _changing(record: Record) -> Row:
    game = record.game
    progress = GameProgress(
        starter=game.starter,
        status=game.status,
        moves=game.moves,
        repeats=game.repeats,
        hints=game.hints,
        clue_open=game.clue_open,
        lives_spent=game.lives_spent,
        visits=tuple(record.visits.items()),
        flags=record.flags,
        state=record.state,
    )
    live_for = record.owner if record.series_id or not game.over else 0
    kept = FINISHED_KEPT_SECONDS if game.over else UNFINISHED_KEPT_SECONDS
    return (
        *(record.id, record.version, progress.text(), record.active_at, *record.board),
        *(record.channel_id, live_for, record.active_at + kept, record.deadline),
    )


def _decode(row: Row) -> Record:
    game_id, mode, seat, guild_id, channel_id, series_id, deadline, *rest = row
    setup_text, progress_text, version, active_at, *board = rest
    setup, progress = GameSetup.read(setup_text), GameProgress.read(progress_text)
    game = Game(
        puzzle=setup.puzzle.puzzle(),
        rules=setup.rules,
        starter=progress.starter,
        status=progress.status,
        moves=progress.moves,
        repeats=progress.repeats,
        hints=progress.hints,
        clue_open=progress.clue_open,
        lives_spent=progress.lives_spent,
        company=setup.company,
    )
    return Record(
        id=game_id,
        mode=mode,
        seat=seat,
        guild_id=guild_id,
        channel_id=channel_id,
        language=setup.language,
        game=game,
        choice=setup.choice,
        active_at=active_at,
        board=BoardAddress(*board),
        version=version,
        series_id=series_id,
        round=setup.round,
        deadline=deadline,
        owner=setup.owner,
        visits=dict(progress.visits),
        flags=progress.flags,
        state=progress.state,
    )
