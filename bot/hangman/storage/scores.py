"""Results, and the running totals that are kept in step with them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from hangman.storage.database import Tx, count

WHOLE_SERVER = 0
ALL_TIME = "all"


class Mode(StrEnum):
    BOT = "bot"
    """Against the bot's word. The only mode that earns ranked points."""
    HOSTED = "hosted"
    HOSTING = "hosting"
    CHALLENGE = "challenge"


class Result(NamedTuple):
    game_id: int
    user_id: int
    guild_id: int
    mode: Mode
    won: int
    misses: int
    points: int
    at: int


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0


class Standing(NamedTuple):
    rank: int
    user_id: int
    points: int


async def add_results(tx: Tx, results: Sequence[Result]) -> None:
    await tx.run_many("INSERT INTO results VALUES ($1, $2, $3, $4, $5, $6, $7, $8)", results)
    await add_to_tallies(tx, [(r.guild_id, r.user_id, r.mode, r.won) for r in results])


async def add_to_tallies(tx: Tx, outcomes: Sequence[tuple[int, int, Mode, int]]) -> None:
    """Count (guild, user, mode, won) outcomes, in one order so that writers cannot deadlock."""
    await tx.run_many(
        """INSERT INTO tallies VALUES ($1, $2, $3, $4, 1 - $4, $4, $4)
        ON CONFLICT (guild_id, user_id, mode) DO UPDATE SET
            wins = tallies.wins + excluded.wins,
            losses = tallies.losses + excluded.losses,
            streak = (tallies.streak + 1) * excluded.wins,
            best_streak = CASE WHEN tallies.streak = tallies.best_streak
                THEN tallies.best_streak + excluded.wins ELSE tallies.best_streak END""",
        sorted(outcomes),
    )


async def add_points(tx: Tx, results: Sequence[Result], periods: Sequence[str]) -> None:
    await tx.run_many(
        """INSERT INTO standings VALUES ($1, $2, $3, $4) ON CONFLICT (user_id, guild_id, period)
        DO UPDATE SET points = standings.points + excluded.points""",
        sorted((r.guild_id, period, r.user_id, r.points) for r in results for period in periods),
    )


async def recount_period(tx: Tx, guild_id: int, period: str, since: int) -> None:
    await tx.run("DELETE FROM standings WHERE guild_id = $1 AND period = $2", guild_id, period)
    await tx.run(
        """INSERT INTO standings SELECT guild_id, CAST($2 AS TEXT), user_id, SUM(points)
        FROM results WHERE guild_id = $1 AND at >= $3 AND mode = $4 GROUP BY guild_id, user_id
        ON CONFLICT (user_id, guild_id, period) DO UPDATE SET points = excluded.points""",
        guild_id,
        period,
        since,
        Mode.BOT,
    )


async def tallies(tx: Tx, guild_id: int, user_id: int) -> dict[Mode, Tally]:
    rows = await tx.all(
        """SELECT mode, wins, losses, streak, best_streak FROM tallies
        WHERE guild_id = $1 AND user_id = $2""",
        guild_id,
        user_id,
    )
    return dict.fromkeys(Mode, Tally()) | {Mode(mode): Tally(*rest) for mode, *rest in rows}


async def wins_by_misses(tx: Tx, guild_id: int, user_id: int) -> dict[int, int]:
    rows = await tx.all(
        """SELECT misses, COUNT(*) FROM results
        WHERE user_id = $1 AND guild_id = $2 AND mode = $3 AND won = 1 GROUP BY misses""",
        user_id,
        guild_id,
        Mode.BOT,
    )
    return {row[0]: row[1] for row in rows}


async def standing_of(tx: Tx, guild_id: int, period: str, user_id: int) -> Standing | None:
    sql = "SELECT points FROM standings WHERE guild_id = $1 AND period = $2 AND user_id = $3"
    row = await tx.one(sql, guild_id, period, user_id)
    return Standing(await rank_for(tx, guild_id, period, row[0]), user_id, row[0]) if row else None


async def rank_for(tx: Tx, guild_id: int, period: str, points: int) -> int:
    sql = "SELECT COUNT(*) FROM standings WHERE guild_id = $1 AND period = $2 AND points > $3"
    return await count(tx, sql, guild_id, period, points) + 1


async def ranked_players(tx: Tx, guild_id: int, period: str) -> int:
    sql = "SELECT COUNT(*) FROM standings WHERE guild_id = $1 AND period = $2"
    return await count(tx, sql, guild_id, period)


async def leaders(
    tx: Tx, guild_id: int, period: str, offset: int, limit: int
) -> list[tuple[int, int]]:
    """(user, points), best first."""
    rows = await tx.all(
        """SELECT user_id, points FROM standings WHERE guild_id = $1 AND period = $2
        ORDER BY points DESC, user_id LIMIT $3 OFFSET $4""",
        guild_id,
        period,
        limit,
        offset,
    )
    return [(row[0], row[1]) for row in rows]


async def has_won_with(tx: Tx, user_id: int, words: str) -> bool:
    sql = "SELECT 1 FROM winning_words WHERE user_id = $1 AND words = $2"
    return bool(await tx.one(sql, user_id, words))


async def add_winning_words(tx: Tx, user_id: int, words: str) -> None:
    await tx.run("INSERT INTO winning_words VALUES ($1, $2)", user_id, words)
