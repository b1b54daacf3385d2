"""Games as they are stored."""

from typing import Any, NamedTuple

import orjson

from hangman.engine.game import Game, Move, Status
from hangman.engine.puzzle import Puzzle
from hangman.engine.rules import Rules
from hangman.languages import ALPHABETS
from hangman.storage.database import Conflict, Row, Tx

_DAY = 86_400
FINISHED_KEPT_SECONDS = 30 * _DAY
UNFINISHED_KEPT_SECONDS = 365 * _DAY
_SELECT = """SELECT id, seat, guild_id, channel_id, match_id, setup, progress, version, active_at,
    board, board_token, board_at FROM games"""


class Choice(NamedTuple):
    """What the starter asked for, kept for the next round or a rematch."""

    rules: str | None = None
    pack: str | None = None
    difficulty: str | None = None
    language: str | None = None
    solo: bool = False
    rounds: int = 0


class Board(NamedTuple):
    """The message that shows a game's keyboard."""

    number: int
    token: str
    """Of the last interaction that drew it. It can edit the message for 15 minutes."""
    at: int


class Record(NamedTuple):
    id: int
    seat: str | None
    guild_id: int
    channel_id: int
    language: str
    game: Game
    choice: Choice
    active_at: int
    board: Board
    version: int = 0
    match_id: int = 0
    round: int = 0
    rounds: int = 0
    """Fewer than were chosen if the match was stopped."""
    day: str = ""
    """Set for a daily puzzle."""


async def by_id(tx: Tx, game_id: int) -> Record | None:
    row = await tx.one(_SELECT + " WHERE id = $1", game_id)
    return _decode(row) if row else None


async def at_seat(tx: Tx, seat: str) -> Record | None:
    row = await tx.one(_SELECT + " WHERE seat = $1", seat)
    return _decode(row) if row else None


async def of_match(tx: Tx, match_id: int) -> list[Record]:
    rows = await tx.all(_SELECT + " WHERE match_id = $1 AND match_id <> 0", match_id)
    return sorted(map(_decode, rows), key=lambda record: record.round)


async def naming(tx: Tx, user_id: int) -> list[Record]:
    where = " WHERE id IN (SELECT game_id FROM players WHERE user_id = $1) ORDER BY id"
    return list(map(_decode, await tx.all(_SELECT + where, user_id)))


async def version_and_board(tx: Tx, game_id: int) -> tuple[int, int] | None:
    row = await tx.one("SELECT version, board FROM games WHERE id = $1", game_id)
    return (row[0], row[1]) if row else None


async def insert(tx: Tx, record: Record) -> None:
    game = record.game
    setup = {
        "puzzle": puzzle_fields(game.puzzle),
        "rules": game.rules._asdict(),
        "choice": record.choice._asdict(),
        "language": record.language,
        "solo": game.solo,
        "hosted": game.hosted,
        "round": record.round,
        "day": record.day,
    }
    inserted = await tx.run(
        """INSERT INTO games (id, seat, guild_id, channel_id, match_id, setup, progress, version,
            active_at, board, board_token, board_at, expires_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ON CONFLICT DO NOTHING""",
        record.id,
        record.seat,
        record.guild_id,
        record.channel_id,
        record.match_id,
        to_json(setup),
        _progress(record),
        record.version,
        record.active_at,
        *record.board,
        record.active_at + UNFINISHED_KEPT_SECONDS,
    )
    if not inserted:
        raise Conflict
    await add_player(tx, record.id, game.starter)


async def save(tx: Tx, record: Record) -> Record:
    """Store the next version of a game, unless someone else has stored one since it was read."""
    changed = await tx.run(
        """UPDATE games SET progress = $1, active_at = $2, board = $3, board_token = $4,
            board_at = $5, version = version + 1 WHERE id = $6 AND version = $7""",
        _progress(record),
        record.active_at,
        *record.board,
        record.id,
        record.version,
    )
    if not changed:
        raise Conflict
    return record._replace(version=record.version + 1)


async def mark_finished(tx: Tx, game_id: int, now: int) -> None:
    expiry = now + FINISHED_KEPT_SECONDS
    await tx.run("UPDATE games SET expires_at = $1 WHERE id = $2", expiry, game_id)


async def give_up_seat(tx: Tx, game_id: int) -> None:
    await tx.run("UPDATE games SET seat = NULL WHERE id = $1", game_id)


async def add_player(tx: Tx, game_id: int, user_id: int) -> None:
    if user_id:
        await tx.run("INSERT INTO players VALUES ($1, $2) ON CONFLICT DO NOTHING", game_id, user_id)


async def delete(tx: Tx, game_id: int) -> None:
    await tx.run("DELETE FROM games WHERE id = $1", game_id)


async def claim_interaction(tx: Tx, interaction_id: int, now: int) -> bool:
    """False if this interaction has already been acted on."""
    sql = "INSERT INTO interactions VALUES ($1, $2) ON CONFLICT DO NOTHING"
    return bool(await tx.run(sql, interaction_id, now))


def puzzle_fields(puzzle: Puzzle) -> dict[str, str]:
    answer, clue, alphabet, difficulty, theme = puzzle
    return {
        "answer": answer,
        "clue": clue,
        "language": alphabet.code,
        "difficulty": difficulty,
        "theme": theme,
    }


def puzzle_from(fields: dict[str, str]) -> Puzzle:
    alphabet = ALPHABETS[fields["language"]]
    return Puzzle(fields["answer"], fields["clue"], alphabet, fields["difficulty"], fields["theme"])


def to_json(value: object) -> str:
    return orjson.dumps(value, default=list).decode()


def _progress(record: Record) -> str:
    game = record.game
    return to_json(
        {
            "starter": game.starter,
            "status": game.status,
            "hinted": game.hinted,
            "moves": game.moves,
            "repeats": game.repeats,
            "rounds": record.rounds,
        }
    )


def _decode(row: Row) -> Record:
    game_id, seat, guild_id, channel_id, match_id, setup, progress, version, active_at, *board = row
    fixed: dict[str, Any] = orjson.loads(setup)
    state: dict[str, Any] = orjson.loads(progress)
    game = Game(
        puzzle_from(fixed["puzzle"]),
        Rules(**fixed["rules"]),
        state["starter"],
        fixed["solo"],
        fixed["hosted"],
        Status(state["status"]),
        state["hinted"],
        tuple(map(Move._make, state["moves"])),
        tuple(map(tuple, state["repeats"])),
    )
    return Record(
        game_id,
        seat,
        guild_id,
        channel_id,
        fixed["language"],
        game,
        Choice(**fixed["choice"]),
        active_at,
        Board(*board),
        version,
        match_id,
        fixed["round"],
        state["rounds"],
        fixed["day"],
    )
