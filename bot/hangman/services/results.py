"""Scoring a game, in the transaction that ends it."""

from hangman.engine.game import Status
from hangman.engine.points import points
from hangman.services import calendar
from hangman.storage import daily, games, scores, servers
from hangman.storage.daily import DailyResult
from hangman.storage.database import Tx
from hangman.storage.games import Record
from hangman.storage.scores import WHOLE_SERVER, Mode, Result


async def record_end(tx: Tx, record: Record, now: int) -> None:
    await games.mark_finished(tx, record.id, now)
    game, guild_id = record.game, record.guild_id
    if game.status is Status.CANCELLED or not game.players:
        return
    won = int(game.status is Status.WON)
    if record.day:
        outcome = DailyResult(game.starter, won, game.misses)
        await daily.add_result(tx, record.language, record.day, guild_id, outcome)
        return

    def result(user_id: int, mode: Mode, won: int, earned: int = 0) -> Result:
        return Result(record.id, user_id, guild_id, mode, won, game.misses, earned, now)

    if game.hosted:
        results = [result(player, Mode.HOSTED, won) for player in game.players]
        if game.starter and game.status is not Status.CONCEDED:
            results.append(result(game.starter, Mode.HOSTING, 1 - won))
        await scores.add_results(tx, results)
        return

    results = [result(player, Mode.BOT, won, earned) for player, earned in points(game).items()]
    if guild_id > 0:
        await scores.add_to_tallies(tx, [(guild_id, WHOLE_SERVER, Mode.BOT, won)])
        day = calendar.today(now, (await servers.settings(tx, guild_id)).timezone)
        await scores.add_points(
            tx, results, [calendar.period_key(p, day) for p in calendar.PERIODS]
        )
    await scores.add_results(tx, results)
