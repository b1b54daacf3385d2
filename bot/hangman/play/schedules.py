"""When a channel's daily post and game night next fall.

The last day that had each is stored, and the next always falls on a later day. So no change of
time, time zone or clock can double a post. A timer's detail is the day that it is for.
"""

from datetime import date, timedelta
from itertools import count

from hangman.model import calendar
from hangman.model.calendar import DAY_MINUTES
from hangman.model.settings import Channel, ChannelSettings
from hangman.model.timer import SCHEDULED, Due, Timer
from hangman.play.action import Action
from hangman.storage import channels, schedules, servers, timers

_TOO_LATE_SECONDS = 3600
_FURTHEST_ZONE = timedelta(days=2)


def is_too_late(timer: Timer, now: int) -> bool:
    return now - timer.due_at > _TOO_LATE_SECONDS


async def arrange(action: Action, old: ChannelSettings, channel: Channel) -> None:
    """Set or cancel the timers of the settings that have changed."""
    for kind in SCHEDULED:
        if _minutes(old, kind) != _minutes(channel.running, kind):
            await set_next(action, channel, kind)


async def set_next(action: Action, channel: Channel, kind: Due, *, late_by: int = 0) -> None:
    """Work out the next time afresh. One up to `late_by` seconds ago still counts."""
    minutes = _minutes(channel.running, kind)
    if minutes is None:
        await timers.cancel(action.tx, kind, channel.channel_id)
        return
    zone = (await servers.settings(action.tx, channel.guild_id)).timezone
    today = calendar.today(action.now, zone)
    last = await schedules.last_day(action.tx, channel.channel_id, kind)
    if last > today + _FURTHEST_ZONE:  # left by a clock that ran far ahead
        last = date.min
    weekday, time = divmod(minutes, DAY_MINUTES)
    not_before = action.now - action.now % 60 - late_by  # this very minute is still to come
    for days in count(-1):
        day = today + timedelta(days=days)
        at = calendar.moment(day, zone, time)
        if day > last and at >= not_before and (kind is Due.DAILY_POST or day.weekday() == weekday):
            await action.set_timer(kind, channel.channel_id, channel, at, day.isoformat())
            return


async def note_done(action: Action, timer: Timer) -> None:
    """Remember that a timer's day has had its post, and set the next by today's settings."""
    channel = await channels.get(action.tx, timer.guild_id, timer.channel_id)
    if not is_too_late(timer, action.now):
        await schedules.note_day(action.tx, channel, timer.kind, date.fromisoformat(timer.detail))
    await set_next(action, channel, timer.kind, late_by=_TOO_LATE_SECONDS)


async def next_times(action: Action, channel_id: int) -> dict[Due, int]:
    found = [await timers.get(action.tx, kind, channel_id) for kind in SCHEDULED]
    return {timer.kind: timer.due_at for timer in found if timer}


def _minutes(settings: ChannelSettings, kind: Due) -> int | None:
    return settings.daily_post if kind is Due.DAILY_POST else settings.game_night
