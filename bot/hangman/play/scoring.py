"""Scoring a game, in the transaction that ends it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from hangman.engine.game import Status
from hangman.engine.points import answerable, points
from hangman.model import calendar, streaks
from hangman.model.actor import DIRECT_MESSAGES
from hangman.model.record import Record
from hangman.model.scores import WHOLE_SERVER, Contest, Result, Tally
from hangman.play.action import Action
from hangman.storage import daily, scores, servers
from hangman.storage.database import Tx

LISTED_PLAYERS = 10


class Earned(NamedTuple):
    user_id: int
    points: int
    had_before: bool
    """The answer earned them points too lately to do so again."""


class Earnings(NamedTuple):
    earned: list[Earned]
    unlisted: int
    tally: Tally | None = None
    tally_of: int = 0


def result_of(
    action: Action, record: Record, user_id: int, contest: Contest, *, won: bool
) -> Result:
    misses = record.game.misses
    return Result(record.id, user_id, record.guild_id, contest, int(won), misses, 0, action.now)


async def add_results(action: Action, results: Sequence[Result]) -> None:
    if not action.actor.in_server:
        # There is no server's lock here to keep a member from being forgotten meanwhile.
        for user_id in sorted(result.user_id for result in results):
            await action.tx.lock(user_id)
    await scores.add_results(action.tx, results)


async def against_the_bot(action: Action, record: Record, *, tallied: bool = True) -> None:
    """Give each player their points and, if it is tallied, the win or the loss."""
    tx, game, guild_id = action.tx, record.game, record.guild_id
    if not game.rules.ranked:
        return
    won, counted = game.status is Status.WON, answerable(game) if tallied else []
    answer = game.puzzle.alphabet.fold(game.puzzle.answer)
    results, group_id = [], await group_of(tx, record)
    for player, earned in points(game).items():
        if earned and group_id:
            earned *= await scores.claim_earning(tx, group_id, player, answer, action.now)
        result = result_of(action, record, player, Contest.BOT, won=won)
        results.append(result._replace(points=earned, tallied=int(player in counted)))
    await add_results(action, results)
    if guild_id > 0 and counted:
        await scores.add_to_tallies(tx, [(guild_id, WHOLE_SERVER, Contest.BOT, int(won))])
    if group_id and (earning := [r._replace(guild_id=group_id) for r in results if r.points]):
        await scores.add_points(tx, earning, await current_periods(action, guild_id))


async def group_of(tx: Tx, record: Record) -> int:
    """The server or the chat between friends that a game counts for, or 0 if there is none."""
    if record.guild_id != DIRECT_MESSAGES:
        return max(record.guild_id, 0)
    # Only a chat between friends is noted as used under its channel's id.
    return record.channel_id * await servers.has_been_used(tx, record.channel_id)


async def current_periods(action: Action, guild_id: int) -> list[str]:
    zone = (await servers.settings(action.tx, guild_id)).timezone
    return calendar.current_periods(calendar.today(action.now, zone))


async def daily_streak(action: Action, user_id: int, today: date) -> tuple[int, int]:
    """A member's current streak, and their best."""
    run, played = await daily.history(action.tx, user_id)
    return streaks.current_and_best(streaks.extended(run, played, action.now), today)


async def earnings(tx: Tx, record: Record) -> Earnings:
    """Who earned what. Nobody did, where the game counts for no standings."""
    awarded = await scores.awarded(tx, record.id) if await group_of(tx, record) else {}
    by_points = [each for each in points(record.game).most_common() if each[0] in awarded]
    earned = [
        Earned(user_id, gained, gained > 0 and not awarded[user_id])
        for user_id, gained in by_points[:LISTED_PLAYERS]
    ]
    return Earnings(earned, len(by_points) - len(earned))


async def earnings_and_tally(tx: Tx, record: Record) -> Earnings:
    """One tally is shown: that of the last to guess."""
    game, found = record.game, await earnings(tx, record)
    user_id = game.moves[-1].player if game.moves else game.starter
    if user_id <= 0 or not (game.status.has_result and game.rules.ranked):
        return found
    tally = (await scores.tallies(tx, record.guild_id, user_id))[Contest.BOT]
    return found._replace(tally=tally, tally_of=user_id)
