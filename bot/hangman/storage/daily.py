"""The daily puzzles, and how each player did."""

from collections import Counter
from datetime import date

from hangman.engine.puzzle import Puzzle
from hangman.model.scores import DailyResult
from hangman.model.streaks import PlayedDay, Run
from hangman.storage import names
from hangman.storage.database import Tx
from hangman.storage.documents import StoredPuzzle
from hangman.storage.placeholders import marks

EVERYONE = 0


async def puzzle(tx: Tx, language: str, day: str, guild_id: int) -> Puzzle | None:
    sql = "SELECT puzzle FROM daily_puzzles WHERE language = $1 AND day = $2 AND guild_id = $3"
    row = await tx.one(sql, language, day, guild_id)
    return StoredPuzzle.read(row[0]).puzzle() if row else None


async def offer_puzzle(tx: Tx, language: str, day: str, guild_id: int, offered: Puzzle) -> Puzzle:
    """Set the day's puzzle unless another player just did, and return the one that stands."""
    await tx.run(
        """INSERT INTO daily_puzzles (language, day, guild_id, puzzle) VALUES ($1, $2, $3, $4)
        ON CONFLICT DO NOTHING""",
        language,
        day,
        guild_id,
        StoredPuzzle.of(offered).text(),
    )
    return await puzzle(tx, language, day, guild_id) or offered


async def times_used(tx: Tx, language: str, guild_id: int) -> Counter[str]:
    """How often each answer has been the daily, or a server's stand-in for it."""
    sql = "SELECT puzzle FROM daily_puzzles WHERE language = $1 AND guild_id IN ($2, $3)"
    rows = await tx.all(sql, language, EVERYONE, guild_id)
    return Counter(StoredPuzzle.read(row[0]).answer for row in rows)


async def add_result(
    tx: Tx, result: DailyResult, played: PlayedDay, *, language: str, guild_id: int
) -> None:
    await tx.run(
        f"""INSERT INTO daily_results (user_id, day, language, guild_id, won, misses, hinted,
            counts_from, zone) VALUES ({marks(9)}) ON CONFLICT DO NOTHING""",
        *(result.user_id, played.day.isoformat(), language, guild_id),
        *(result.won, result.misses, result.hinted, played.counts_from, played.zone),
    )


async def history(tx: Tx, user_id: int) -> tuple[Run, list[PlayedDay]]:
    """The streak as far as it has been summed up, and the results since."""
    row = await tx.one("SELECT day, length, best FROM daily_runs WHERE user_id = $1", user_id)
    sql = "SELECT day, won, counts_from, zone FROM daily_results WHERE user_id = $1"
    return Run(date.fromisoformat(row[0]), row[1], row[2]) if row else Run(), [
        PlayedDay(date.fromisoformat(day), bool(won), counts_from, zone)
        for day, won, counts_from, zone in await tx.all(sql, user_id)
    ]


async def sum_up(tx: Tx, user_id: int, run: Run, through: date) -> None:
    """Keep a run in place of the results that it stands for."""
    await tx.run(
        """INSERT INTO daily_runs (user_id, day, length, best) VALUES ($1, $2, $3, $4)
        ON CONFLICT (user_id) DO UPDATE SET
            day = excluded.day, length = excluded.length, best = excluded.best""",
        user_id,
        run.day.isoformat(),
        run.length,
        run.best,
    )
    sql = "DELETE FROM daily_results WHERE user_id = $1 AND day <= $2"
    await tx.run(sql, user_id, through.isoformat())


async def group_totals(tx: Tx, language: str, day: str, guild_id: int) -> tuple[int, int]:
    """How many of a server's members finished the puzzle, and how many solved it."""
    ((played, solved),) = await tx.all(
        """SELECT COUNT(*), COALESCE(SUM(won), 0) FROM daily_results
        WHERE guild_id = $1 AND day = $2 AND language = $3""",
        guild_id,
        day,
        language,
    )
    return played, solved


async def group_best(
    tx: Tx, language: str, day: str, guild_id: int, limit: int
) -> list[DailyResult]:
    rows = await tx.all(
        """SELECT user_id, won, misses, hinted FROM daily_results
        WHERE guild_id = $1 AND day = $2 AND language = $3
        ORDER BY won DESC, hinted, misses, user_id LIMIT $4""",
        guild_id,
        day,
        language,
        limit,
    )
    named = await names.of(tx, guild_id, [row[0] for row in rows])
    return [DailyResult._make([*row, named[row[0]]]) for row in rows]


async def days_solved(tx: Tx, group_id: int) -> set[date]:
    rows = await tx.all("SELECT day FROM group_days WHERE guild_id = $1", group_id)
    return {date.fromisoformat(row[0]) for row in rows}


async def add_day_solved(tx: Tx, group_id: int, day: date, *, kept_from: date) -> None:
    sql = "INSERT INTO group_days (guild_id, day) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await tx.run(sql, group_id, day.isoformat())
    sql = "DELETE FROM group_days WHERE guild_id = $1 AND day < $2"
    await tx.run(sql, group_id, kept_from.isoformat())
