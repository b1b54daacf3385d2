"""What a channel's daily post says."""

from datetime import date, timedelta
from typing import NamedTuple

from hangman.model import calendar
from hangman.model.scores import Standing
from hangman.model.timer import Due, Timer
from hangman.modes.daily.group import GroupDay, group_day
from hangman.play import schedules
from hangman.play.action import Action, reads
from hangman.play.defaults import defaults
from hangman.storage import daily, scores, servers
from hangman.storage.schedules import forget_message, last_post
from hangman.words.screening import is_blocked

_PODIUM = 3


class DailyPost(NamedTuple):
    language: str
    day: date
    group: GroupDay
    is_first: bool
    """The channel has had none before, so it says nothing of yesterday."""
    answer: str
    """Yesterday's, or empty if nobody anywhere played it."""
    last_week: list[Standing]

    def without_words(self) -> "DailyPost":
        """With no name or answer that a server's filter could object to."""
        today, yesterday = (each._replace(best=[]) for each in self.group[:2])
        group = self.group._replace(today=today, yesterday=yesterday)
        return self._replace(group=group, answer="", last_week=[])


@reads
async def new_post(action: Action, timer: Timer) -> DailyPost | None:
    """None if the day is to have no post."""
    if not await schedules.is_wanted(action, timer):
        return None
    last = await last_post(action.tx, timer.channel_id, Due.DAILY_POST)
    return await _post_for(action, date.fromisoformat(timer.detail), is_first=last.day == date.min)


@reads
async def standing_post(action: Action) -> tuple[int, DailyPost] | None:
    """The id of the channel's latest post, and what it should say by now."""
    last = await last_post(action.tx, action.actor.channel_id, Due.DAILY_POST)
    if not last.message_id:
        return None
    return last.message_id, await _post_for(action, last.day, is_first=last.is_first)


async def note_posted(action: Action, timer: Timer, post: DailyPost, message_id: int) -> None:
    await schedules.note_done(action, timer, posted=True, message_id=message_id)
    day = post.day.isoformat()
    played, _ = await daily.group_totals(action.tx, post.language, day, timer.guild_id)
    if played != post.group.today.played:  # someone finished while it was being sent
        await action.redraw(Due.REDRAW_DAILY, timer.channel_id, timer)


async def note_lost(action: Action, message_id: int) -> None:
    await forget_message(action.tx, action.actor.channel_id, Due.DAILY_POST, message_id)


async def _post_for(action: Action, day: date, *, is_first: bool) -> DailyPost:
    tx, guild_id, language = action.tx, action.actor.guild_id, (await defaults(action)).language
    yesterday = (day - timedelta(days=1)).isoformat()
    puzzle = await daily.puzzle(tx, language, yesterday, guild_id) or await daily.puzzle(
        tx, language, yesterday, daily.EVERYONE
    )
    shown = puzzle and not is_blocked(puzzle, await servers.blocked_words(tx, guild_id))
    last_week = calendar.period_key("last_week", day)
    return DailyPost(
        language=language,
        day=day,
        group=await group_day(action, guild_id, language, day),
        is_first=is_first,
        answer=puzzle.answer if puzzle and shown else "",
        last_week=await scores.leaders(tx, guild_id, last_week, 0, _PODIUM)
        if day.weekday() == 0
        else [],
    )
