"""What the clock does when a timer falls due. Acting on it and deleting it is one transaction."""

from contextlib import suppress
from functools import partial

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor, the_clock
from hangman.model.calendar import DAY
from hangman.model.record import IDLE_SECONDS
from hangman.model.settings import Channel
from hangman.model.timer import SCHEDULED, Due, Timer
from hangman.play import boards, schedules, starting
from hangman.play.action import Action, Backend, Duplicate, changes
from hangman.play.mode import mode_of, posted_mode_of
from hangman.storage import channels, games, timers
from hangman.storage import series as stored
from hangman.storage.shards import Shards

_FURTHEST_DAYS = {Due.DAILY_POST: 9, Due.GAME_NIGHT: 9}
"""A week, and a change of time zone can add over a day."""
_CLOCKS_DIFFER_SECONDS = 30


async def actor_for(backend: Backend, timer: Timer, now: int) -> tuple[Actor, Channel]:
    """The clock, as it acts in a timer's channel."""
    channel = await backend.db.read(lambda tx: channels.get(tx, timer.guild_id, timer.channel_id))
    actor = the_clock(timer, now)
    locale = channel.locale or actor.locale
    return actor._replace(locale=locale, parent_id=channel.parent_id), channel


async def game(backend: Backend, actor: Actor, timer: Timer) -> None:
    """End a live game at its deadline, or deal what follows a finished one."""
    record = await backend.db.read(lambda tx: games.by_id(tx, timer.subject))
    if record and record.game.over:
        with suppress(Refusal):
            await starting.next_game(backend, actor, record.id)
            return
    await _live_game(backend, actor, timer.subject)


@changes
async def _live_game(action: Action, game_id: int) -> None:
    record = await games.by_id(action.tx, game_id)
    if record and record.is_overdue(action.now):
        await boards.end_unasked(action, record, boards.status_at_deadline(action, record))
    elif record and not record.game.over:
        await mode_of(record).on_timer(action, record)


@changes
async def series(action: Action, timer: Timer) -> None:
    if found := await stored.by_id(action.tx, timer.subject):
        await posted_mode_of(found).close(action, found)


def is_stranded(timer: Timer, now: float) -> bool:
    """Whether a short wait has become a long one, because the host's clock was set back."""
    is_short = timer.due_at - timer.set_at <= IDLE_SECONDS and timer.kind not in SCHEDULED
    return is_short and timer.set_at > now + _CLOCKS_DIFFER_SECONDS


@changes
async def restart_wait(action: Action, timer: Timer) -> None:
    """Count a stranded timer's wait from now, and move the deadlines that go with it."""
    seconds = timer.set_at - action.now
    await action.set_timer(timer.kind, timer.subject, timer, timer.due_at - seconds, timer.detail)
    if timer.kind is Due.GAME:
        await games.move_back(action.tx, seconds, game_id=timer.subject)
        await action.redraw(Due.REDRAW_BOARD, timer.subject, timer)
    elif timer.kind is Due.SERIES:
        await stored.move_back(action.tx, timer.subject, seconds)
        await games.move_back(action.tx, seconds, series_id=timer.subject)
        await action.redraw(Due.REDRAW_POST, timer.subject, timer)


async def bring_back_far_timers(backend: Backend, shards: Shards, now: int) -> None:
    """A clock that ran days ahead, and was put right, has left them beyond the next occasion."""
    for kind, days in _FURTHEST_DAYS.items():
        far = partial(timers.scheduled_after, shards=shards, kind=kind, at=now + days * DAY)
        for timer in await backend.db.scan(far):
            with suppress(Duplicate):
                await _set_afresh(backend, the_clock(timer, now), timer)


@changes
async def _set_afresh(action: Action, timer: Timer) -> None:
    channel = await channels.get(action.tx, timer.guild_id, timer.channel_id)
    await schedules.set_next(action, channel, timer.kind)
