"""When a channel's daily post and game night next fall.

A timer's detail is the day that it is for, and the next always falls on a later day. So neither
summer time, nor a new time zone, nor a clock that is set back can double a post.
"""

from datetime import date, timedelta
from itertools import count

from hangman.model import calendar
from hangman.model.calendar import DAY_MINUTES
from hangman.model.settings import Channel, ChannelSettings
from hangman.model.timer import SCHEDULED, Due, Timer
from hangman.play.action import Action
from hangman.storage import timers

_TOO_LATE_SECONDS = 3600


def is_too_late(timer: Timer, now: int) -> bool:
    return now - timer.due_at > _TOO_LATE_SECONDS


async def arrange(action: Action, old: ChannelSettings, channel: Channel, zone: str) -> None:
    """Set or cancel the timers of the settings that have changed."""
    for kind in SCHEDULED:
        if _setting(old, kind) != _setting(channel.running, kind):
            await set_first(action, channel, kind, zone)


async def set_first(action: Action, channel: Channel, kind: Due, zone: str) -> None:
    yesterday = calendar.today(action.now, zone) - timedelta(days=1)
    # A time within this very minute is still today's.
    await _set_next(action, channel, kind, zone, yesterday, not_before=action.now - action.now % 60)


async def _set_next(
    action: Action, channel: Channel, kind: Due, zone: str, after: date, not_before: int
) -> None:
    minutes = _setting(channel.running, kind)
    if minutes is None:
        await timers.cancel(action.tx, kind, channel.channel_id)
        return
    weekday, time = divmod(minutes, DAY_MINUTES)
    for days in count(1):
        day = after + timedelta(days=days)
        at = calendar.moment(day, zone, time)
        if at >= not_before and (kind is Due.DAILY_POST or day.weekday() == weekday):
            await action.set_timer(kind, channel.channel_id, channel, at, day.isoformat())
            return


async def set_following(action: Action, channel: Channel, timer: Timer, zone: str) -> None:
    after = date.fromisoformat(timer.detail)
    await _set_next(
        action, channel, timer.kind, zone, after, not_before=action.now - _TOO_LATE_SECONDS
    )


async def move_to_zone(action: Action, channel: Channel, zone: str) -> None:
    """Each post keeps its day. One whose time has already passed there goes out now."""
    for kind in SCHEDULED:
        timer, minutes = (
            await timers.get(action.tx, kind, channel.channel_id),
            _setting(channel.running, kind),
        )
        if timer and minutes is not None and timer.due_at > action.now:
            at = calendar.moment(date.fromisoformat(timer.detail), zone, minutes % DAY_MINUTES)
            await action.set_timer(
                kind, channel.channel_id, timer, max(at, action.now), timer.detail
            )


def _setting(settings: ChannelSettings, kind: Due) -> int | None:
    return settings.daily_post if kind is Due.DAILY_POST else settings.game_night
