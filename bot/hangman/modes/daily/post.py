"""What a channel's daily post says."""

from datetime import date, timedelta
from typing import NamedTuple

from hangman.model import calendar
from hangman.model.scores import Standing
from hangman.model.timer import Timer
from hangman.modes.daily.rules import ServerResults, server_results
from hangman.play import schedules
from hangman.play.action import Action, reads
from hangman.play.defaults import defaults
from hangman.storage import daily, scores, servers
from hangman.words.screening import is_blocked

_PODIUM = 3


class DailyPost(NamedTuple):
    language: str
    day: date
    answer: str
    """Yesterday's, or empty if nobody played it."""
    yesterday: ServerResults
    last_week: list[Standing]


@reads
async def daily_post(action: Action, timer: Timer) -> DailyPost | None:
    if schedules.is_too_late(timer, action.now):
        return None
    tx, guild_id, language = action.tx, timer.guild_id, (await defaults(action)).language
    day = date.fromisoformat(timer.detail)
    yesterday = (day - timedelta(days=1)).isoformat()
    puzzle = await daily.puzzle(tx, language, yesterday, guild_id) or await daily.puzzle(
        tx, language, yesterday, daily.EVERYONE
    )
    shown = puzzle and not is_blocked(puzzle, await servers.blocked_words(tx, guild_id))
    last_week = calendar.period_key("last_week", day)
    return DailyPost(
        language,
        day,
        puzzle.answer if puzzle and shown else "",
        await server_results(action, language, yesterday, guild_id),
        await scores.leaders(tx, guild_id, last_week, 0, _PODIUM) if day.weekday() == 0 else [],
    )
