"""The daily puzzles, and how each player did."""

from typing import NamedTuple

import orjson

from hangman.engine.puzzle import Puzzle
from hangman.storage.database import Tx
from hangman.storage.games import puzzle_fields, puzzle_from, to_json

EVERYONE = 0


class DailyResult(NamedTuple):
    user_id: int
    won: int
    misses: int


async def puzzle(tx: Tx, language: str, day: str, guild_id: int) -> Puzzle | None:
    sql = "SELECT puzzle FROM daily_puzzles WHERE language = $1 AND day = $2 AND guild_id = $3"
    row = await tx.one(sql, language, day, guild_id)
    return puzzle_from(orjson.loads(row[0])) if row else None


async def offer_puzzle(tx: Tx, language: str, day: str, guild_id: int, offered: Puzzle) -> Puzzle:
    """Set the day's puzzle unless another player just did, and return the one that stands."""
    sql = "INSERT INTO daily_puzzles VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
    await tx.run(sql, language, day, guild_id, to_json(puzzle_fields(offered)))
    return await puzzle(tx, language, day, guild_id) or offered


async def recent_answers(tx: Tx, language: str, limit: int) -> set[str]:
    rows = await tx.all(
        """SELECT puzzle FROM daily_puzzles WHERE language = $1 AND guild_id = $2
        ORDER BY day DESC LIMIT $3""",
        language,
        EVERYONE,
        limit,
    )
    return {orjson.loads(row[0])["answer"] for row in rows}


async def add_result(tx: Tx, language: str, day: str, guild_id: int, result: DailyResult) -> None:
    await tx.run(
        "INSERT INTO daily_results VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
        result.user_id,
        day,
        language,
        guild_id,
        result.won,
        result.misses,
    )


async def days_played(tx: Tx, user_id: int) -> dict[str, bool]:
    """Whether the player solved a puzzle, for each day that they finished one."""
    sql = "SELECT day, MAX(won) FROM daily_results WHERE user_id = $1 GROUP BY day"
    return {row[0]: bool(row[1]) for row in await tx.all(sql, user_id)}


async def server_totals(tx: Tx, language: str, day: str, guild_id: int) -> tuple[int, int]:
    """How many of a server's members finished the puzzle, and how many solved it."""
    rows = await tx.all(
        """SELECT won, COUNT(*) FROM daily_results
        WHERE guild_id = $1 AND day = $2 AND language = $3 GROUP BY won""",
        guild_id,
        day,
        language,
    )
    return sum(row[1] for row in rows), sum(row[1] for row in rows if row[0])


async def server_best(
    tx: Tx, language: str, day: str, guild_id: int, limit: int
) -> list[DailyResult]:
    rows = await tx.all(
        """SELECT user_id, won, misses FROM daily_results
        WHERE guild_id = $1 AND day = $2 AND language = $3
        ORDER BY won DESC, misses, user_id LIMIT $4""",
        guild_id,
        day,
        language,
        limit,
    )
    return [DailyResult(*row) for row in rows]
