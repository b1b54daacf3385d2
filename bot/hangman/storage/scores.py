"""Results, and the running totals that are kept in step with them."""

from collections.abc import Sequence

from hangman.model.calendar import ALL_TIME, DAY
from hangman.model.scores import Contest, Result, Standing, Tally, places
from hangman.storage import names
from hangman.storage.database import Tx, count
from hangman.storage.placeholders import marks

EARNS_ONCE_IN_SECONDS = 30 * DAY
_ADD_POINTS = """ON CONFLICT (user_id, guild_id, period)
    DO UPDATE SET points = standings.points + excluded.points"""
_STANDINGS = "standings (guild_id, period, user_id, points, begun_at)"
_RANKED = "FROM standings WHERE guild_id = $1 AND period = $2 AND points > "


async def add_results(tx: Tx, results: Sequence[Result]) -> None:
    if not results:
        return
    await tx.run_many(
        f"""INSERT INTO results (game_id, user_id, guild_id, mode, won, misses, points, at, tallied)
        VALUES ({marks(9)})""",
        results,
    )
    if tallied := [result for result in results if result.tallied]:
        await add_to_tallies(tx, [(r.guild_id, r.user_id, r.contest, r.won) for r in tallied])
    wins = [
        (r.user_id, r.guild_id, r.misses) for r in tallied if r.won and r.contest is Contest.BOT
    ]
    if wins:
        await tx.run_many(
            """INSERT INTO win_counts (user_id, guild_id, misses, wins) VALUES ($1, $2, $3, 1)
            ON CONFLICT (user_id, guild_id, misses) DO UPDATE SET wins = win_counts.wins + 1""",
            wins,
        )


async def add_to_tallies(tx: Tx, outcomes: Sequence[tuple[int, int, Contest, int]]) -> None:
    """Count (guild, user, contest, won) outcomes."""
    await tx.run_many(
        """INSERT INTO tallies (guild_id, user_id, mode, wins, losses, streak, best_streak)
        VALUES ($1, $2, $3, $4, 1 - $4, $4, $4)
        ON CONFLICT (guild_id, user_id, mode) DO UPDATE SET
            wins = tallies.wins + excluded.wins,
            losses = tallies.losses + excluded.losses,
            streak = (tallies.streak + 1) * excluded.wins,
            best_streak = CASE WHEN tallies.streak = tallies.best_streak
                THEN tallies.best_streak + excluded.wins ELSE tallies.best_streak END""",
        outcomes,
    )


async def add_points(tx: Tx, results: Sequence[Result], periods: Sequence[str]) -> None:
    await tx.run_many(
        f"INSERT INTO {_STANDINGS} VALUES ({marks(5)}) {_ADD_POINTS}",
        [
            (r.guild_id, period, r.user_id, r.points, _age(period, r.at))
            for r in results
            for period in periods
        ],
    )


async def raise_best(
    tx: Tx, guild_id: int, user_id: int, tables: Sequence[str], best: int, now: int
) -> None:
    await tx.run_many(
        f"""INSERT INTO {_STANDINGS} VALUES ({marks(5)}) ON CONFLICT (user_id, guild_id, period)
        DO UPDATE SET points = excluded.points WHERE standings.points < excluded.points""",
        [(guild_id, table, user_id, best, _age(table, now)) for table in tables],
    )


async def move_points(
    tx: Tx, guild_id: int, since: int, until: int, source: str, target: str
) -> None:
    """Move what was earned in a stretch of time from one period to another."""
    for period, sign in ((source, "-"), (target, "")):
        await tx.run(
            f"""INSERT INTO {_STANDINGS}
            SELECT guild_id, CAST($2 AS TEXT), user_id, {sign}SUM(points), MAX(at) FROM results
            WHERE guild_id = $1 AND at >= $3 AND at < $4 AND points > 0
            GROUP BY guild_id, user_id {_ADD_POINTS}""",
            guild_id,
            period,
            since,
            until,
        )


async def claim_earning(tx: Tx, guild_id: int, user_id: int, answer: str, now: int) -> bool:
    """False if this answer has earned the player points too lately to do so again."""
    claimed = await tx.run(
        """INSERT INTO earnings (user_id, guild_id, answer, at) VALUES ($1, $2, $3, $4)
        ON CONFLICT (user_id, guild_id, answer) DO UPDATE SET at = excluded.at
        WHERE earnings.at <= $5""",
        *(user_id, guild_id, answer, now, now - EARNS_ONCE_IN_SECONDS),
    )
    return bool(claimed)


async def awarded(tx: Tx, game_id: int) -> dict[int, int]:
    rows = await tx.all("SELECT user_id, points FROM results WHERE game_id = $1", game_id)
    return {row[0]: row[1] for row in rows}


async def tallies(tx: Tx, guild_id: int, user_id: int) -> dict[Contest, Tally]:
    rows = await tx.all(
        """SELECT mode, wins, losses, streak, best_streak FROM tallies
        WHERE guild_id = $1 AND user_id = $2""",
        guild_id,
        user_id,
    )
    return dict.fromkeys(Contest, Tally()) | {Contest(name): Tally(*rest) for name, *rest in rows}


async def wins_by_misses(tx: Tx, guild_id: int, user_id: int) -> dict[int, int]:
    sql = "SELECT misses, wins FROM win_counts WHERE user_id = $1 AND guild_id = $2"
    return {row[0]: row[1] for row in await tx.all(sql, user_id, guild_id)}


async def assignments_finished(tx: Tx, guild_id: int, user_id: int) -> int:
    sql = """SELECT COUNT(*) FROM entrants JOIN series ON series.id = series_id
        WHERE user_id = $1 AND series.guild_id = $2 AND mode = 'assignment' AND finished > 0"""
    return await count(tx, sql, user_id, guild_id)


async def points_of(tx: Tx, guild_id: int, table: str, user_id: int) -> int:
    sql = "SELECT points FROM standings WHERE guild_id = $1 AND period = $2 AND user_id = $3"
    return await count(tx, sql, guild_id, table, user_id)


async def standing_of(tx: Tx, guild_id: int, table: str, user_id: int) -> Standing | None:
    points = await points_of(tx, guild_id, table, user_id)
    return (
        Standing(await _rank_for(tx, guild_id, table, points), user_id, points) if points else None
    )


async def ranked_players(tx: Tx, guild_id: int, table: str) -> int:
    return await count(tx, f"SELECT COUNT(*) {_RANKED} 0", guild_id, table)


async def leaders(tx: Tx, guild_id: int, table: str, offset: int, limit: int) -> list[Standing]:
    rows = await tx.all(
        f"SELECT user_id, points {_RANKED} 0 ORDER BY points DESC, user_id LIMIT $3 OFFSET $4",
        *(guild_id, table, limit, offset),
    )
    top = await _rank_for(tx, guild_id, table, rows[0][1]) if rows and offset else 1
    named = await names.of(tx, guild_id, [row[0] for row in rows])
    ranks = places([row[1] for row in rows], offset, top)
    return [
        Standing(rank, user_id, points, named[user_id])
        for rank, (user_id, points) in zip(ranks, rows, strict=True)
    ]


async def has_won_with(tx: Tx, user_id: int, words: Sequence[str]) -> bool:
    listed = marks(len(words), after=1)
    sql = f"SELECT 1 FROM winning_words WHERE user_id = $1 AND words IN ({listed})"
    return bool(await tx.all(sql, user_id, *words))


async def add_winning_words(tx: Tx, user_id: int, words: Sequence[str]) -> None:
    sql = "INSERT INTO winning_words (user_id, words) VALUES ($1, $2)"
    await tx.run_many(sql, [(user_id, word) for word in words])


async def _rank_for(tx: Tx, guild_id: int, table: str, points: int) -> int:
    return await count(tx, f"SELECT COUNT(*) {_RANKED} $3", guild_id, table, points) + 1


def _age(table: str, now: int) -> int | None:
    return None if table.endswith(ALL_TIME) else now
