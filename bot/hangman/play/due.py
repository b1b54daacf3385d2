"""What the clock does when a timer falls due. Acting on it and deleting it is one transaction."""

from contextlib import suppress

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor, the_clock
from hangman.model.record import IDLE_SECONDS
from hangman.model.settings import Channel
from hangman.model.timer import SCHEDULED, Due, Timer
from hangman.play import boards, clockwork, schedules, starting
from hangman.play.action import Action, Backend, changes
from hangman.play.mode import mode_of, posted_mode_of
from hangman.storage import channels, games, timers
from hangman.storage import series as stored
from hangman.storage.shards import Shards

CLOCKS_DIFFER_SECONDS = 30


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
    """Whether it would come too late, because the host's clock has been set back since.

    A long wait, such as for an assignment, ends at the time that members were told.
    """
    must_move = timer.due_at - timer.set_at <= IDLE_SECONDS or timer.kind in SCHEDULED
    return must_move and timer.set_at > now + CLOCKS_DIFFER_SECONDS


@changes
async def restart_wait(action: Action, timer: Timer) -> None:
    """Set a stranded timer afresh, and move the deadlines that go with it."""
    if timer.kind in SCHEDULED:
        channel = await channels.get(action.tx, timer.guild_id, timer.channel_id)
        await schedules.set_next(action, channel, timer.kind)
        return
    seconds = max(0, timer.set_at - action.now)
    await action.set_timer(timer.kind, timer.subject, timer, timer.due_at - seconds, timer.detail)
    if timer.kind is Due.GAME:
        await games.move_back(action.tx, seconds, game_id=timer.subject)
        await action.redraw(Due.REDRAW_BOARD, timer.subject, timer)
    elif timer.kind is Due.SERIES:
        await stored.move_back(action.tx, timer.subject, seconds)
        await games.move_back(action.tx, seconds, series_id=timer.subject)
        await action.redraw(Due.REDRAW_POST, timer.subject, timer)


async def bring_back_far_timers(backend: Backend, shards: Shards, now: int) -> None:
    """Put stranded timers at the head of the queue, since the clock reads no further."""
    for timer in await backend.db.scan(
        lambda tx: timers.set_after(tx, shards, now + CLOCKS_DIFFER_SECONDS)
    ):
        if is_stranded(timer, now):
            await clockwork.hold(backend.db, timer, 1000 * now)
