"""How a server, or a chat between friends, is doing at the daily puzzle."""

from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from hangman.model.scores import DailyResult
from hangman.model.timer import Due
from hangman.play.action import Action
from hangman.play.scoring import LISTED_PLAYERS
from hangman.storage import daily, schedules

_DAY = timedelta(days=1)


class DayResults(NamedTuple):
    played: int
    solved: int
    best: list[DailyResult]

    @property
    def winners(self) -> set[int]:
        """Those who solved it best."""
        top = [(each.hinted, each.misses) for each in self.best if each.won][:1]
        return {
            each.user_id for each in self.best if each.won and (each.hinted, each.misses) in top
        }


class GroupDay(NamedTuple):
    today: DayResults
    yesterday: DayResults
    streak: int


async def group_day(action: Action, group_id: int, language: str, day: date) -> GroupDay:
    today, yesterday = [
        DayResults(
            *await daily.group_totals(action.tx, language, each.isoformat(), group_id),
            await daily.group_best(action.tx, language, each.isoformat(), group_id, LISTED_PLAYERS),
        )
        for each in (day, day - _DAY)
    ]
    return GroupDay(today, yesterday, _streak(await daily.days_solved(action.tx, group_id), day))


async def note_result(action: Action, day: date, *, solved: bool) -> None:
    """Count a result for the group that the member is in, and bring its posts up to date."""
    actor, tx = action.actor, action.tx
    if solved:
        solved_before = await daily.days_solved(tx, actor.group_id)
        # One more day is kept, since a member who comes from another time zone may yet fill it.
        first = day - _DAY * (_streak(solved_before | {day}, day) + 1)
        kept_from = first - _DAY * _streak(solved_before, first)
        await daily.add_day_solved(tx, actor.group_id, day, kept_from=kept_from)
    await schedules.note_played_on_server(tx, actor.group_id, Due.DAILY_POST)
    for channel_id in await schedules.channels_showing(tx, actor.group_id, Due.DAILY_POST, day):
        await action.redraw(Due.REDRAW_DAILY, channel_id, actor._replace(channel_id=channel_id))


def _streak(solved: set[date], day: date) -> int:
    """That the day itself is not solved yet breaks nothing."""
    last = day if day in solved else day - _DAY
    return next(length for length in count() if last - length * _DAY not in solved)
