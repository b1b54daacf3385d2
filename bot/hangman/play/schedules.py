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

NOTICE_SECONDS = 10 * 60
"""Game night's timer is for its announcement, which comes so long before it."""
_UNPLAYED_TO_REST = 3
_TOO_LATE_SECONDS = 3600
_FURTHEST_ZONE = timedelta(days=2)


def is_too_late(timer: Timer, now: int) -> bool:
    return now - occasion_of(timer) > _TOO_LATE_SECONDS


def occasion_of(timer: Timer) -> int:
    """When the thing itself is, that a timer is for."""
    return timer.due_at + NOTICE_SECONDS * (timer.kind is Due.GAME_NIGHT)


async def arrange(action: Action, old: ChannelSettings, channel: Channel) -> None:
    """Set or cancel the timers of the settings that have changed. A change also wakes them."""
    for kind in SCHEDULED:
        if _when(old, kind) != _when(channel.running, kind):
            await schedules.note_played(action.tx, channel.channel_id, kind)
            await set_next(action, channel, kind)


async def set_next(
    action: Action, channel: Channel, kind: Due, *, late_by: int = 0, after: date = date.min
) -> None:
    """Work out the next time afresh. One up to `late_by` seconds ago still counts."""
    time, weekdays = _when(channel.running, kind)
    if not weekdays:
        await timers.cancel(action.tx, kind, channel.channel_id)
        return
    zone = (await servers.settings(action.tx, channel.guild_id)).timezone
    today = calendar.today(action.now, zone)
    last = (await schedules.last_post(action.tx, channel.channel_id, kind)).day
    if last > today + _FURTHEST_ZONE:  # left by a clock that ran far ahead
        last = date.min
    not_before = action.now - action.now % 60 - late_by  # this very minute is still to come
    for days in count(-1):
        day = today + timedelta(days=days)
        at = calendar.moment(day, zone, time)
        if day > max(last, after) and at >= not_before and day.weekday() in weekdays:
            at -= NOTICE_SECONDS * (kind is Due.GAME_NIGHT)
            await action.set_timer(kind, channel.channel_id, channel, at, day.isoformat())
            return


async def is_wanted(action: Action, timer: Timer) -> bool:
    """Whether a scheduled post that has come due is to be made."""
    at_rest = await resting(action, timer.channel_id, date.fromisoformat(timer.detail))
    return not is_too_late(timer, action.now) and timer.kind not in at_rest


async def note_done(action: Action, timer: Timer, *, posted: bool, message_id: int = 0) -> None:
    """Remember whether a timer's day had its post, and set the next by today's settings."""
    channel = await channels.get(action.tx, timer.guild_id, timer.channel_id)
    if posted:
        await schedules.note_post(action.tx, timer, message_id)
    done = date.fromisoformat(timer.detail)
    await set_next(action, channel, timer.kind, late_by=_TOO_LATE_SECONDS, after=done)


async def next_times(action: Action, channel_id: int) -> dict[Due, int]:
    found = [await timers.get(action.tx, kind, channel_id) for kind in SCHEDULED]
    return {timer.kind: occasion_of(timer) for timer in found if timer}


async def resting(action: Action, channel_id: int, today: date) -> set[Due]:
    """What has stopped being posted, because nobody played the last three.

    Game night comes only once a week, so where the daily post rests, one unplayed is enough.
    """
    lasts = {kind: await schedules.last_post(action.tx, channel_id, kind) for kind in SCHEDULED}
    unplayed = {kind: last.unplayed - (last.day >= today) for kind, last in lasts.items()}
    at_rest = {kind for kind in SCHEDULED if unplayed[kind] >= _UNPLAYED_TO_REST}
    if Due.DAILY_POST in at_rest and unplayed[Due.GAME_NIGHT] > 0:
        at_rest.add(Due.GAME_NIGHT)
    return at_rest


async def wake(action: Action) -> None:
    """Someone is playing on this server, so nothing there rests any longer."""
    await schedules.wake(action.tx, action.actor.guild_id, _UNPLAYED_TO_REST)


def _when(settings: ChannelSettings, kind: Due) -> tuple[int, list[int]]:
    """Minutes after midnight, and the weekdays. There are none while it is off."""
    if kind is Due.DAILY_POST and settings.daily_post is not None:
        return settings.daily_post, [day for day in range(7) if settings.daily_days >> day & 1]
    if kind is Due.GAME_NIGHT and settings.game_night is not None:
        weekday, time = divmod(settings.game_night, DAY_MINUTES)
        return time, [weekday]
    return 0, []
