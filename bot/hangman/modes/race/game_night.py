"""The race that a channel has each week. It is announced ten minutes before it starts."""

from hangman.admin import channel_settings
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.settings import Pause
from hangman.model.timer import Due, Timer
from hangman.modes.race.rules import RACE, USUAL_RACE, running_race, start_clock
from hangman.modes.race.state import RaceState
from hangman.play import drawing, schedules
from hangman.play.action import Action, Backend, changes, claim
from hangman.play.boards import PAUSE_SECONDS
from hangman.play.drawing import Draw, Request
from hangman.play.series import begin_series, new_series
from hangman.storage import series as stored


async def announce(backend: Backend, actor: Actor, timer: Timer) -> None:
    try:
        drawn = await RACE.prepare(backend, actor, Request(USUAL_RACE))
    except Refusal:
        await channel_settings.pause(backend, actor, Pause.NO_PUZZLE)
        await claim(backend, actor)
    else:
        await _announce(backend, actor, timer, drawn)


@changes
async def _announce(action: Action, timer: Timer, drawn: Draw) -> None:
    is_wanted = await schedules.is_wanted(action, timer)
    await schedules.note_done(action, timer, posted=is_wanted)
    if is_wanted:
        starts_at = max(schedules.occasion_of(timer), action.now)
        series = new_series(action, RACE.name, USUAL_RACE, drawn)
        await begin_series(action, series.with_state(RaceState(starts_at=starts_at)))
        await drawing.mark_seen(action, series.puzzles)
        await action.set_timer(Due.RACE_START, series.id, series, starts_at)
        await action.redraw(Due.REDRAW_POST, series.id, series)


@changes
async def start(action: Action, timer: Timer) -> None:
    """If a race is running, game night follows it."""
    series = await stored.by_id(action.tx, timer.subject)
    if series is None or series.ended:
        return
    if schedules.is_too_late(timer, action.now):
        await RACE.close(action, series)
    elif running := await running_race(action):
        await action.set_timer(timer.kind, series.id, series, action.now + PAUSE_SECONDS)
        state, follows_at = RaceState.of(series), running.deadline + PAUSE_SECONDS
        if state.starts_at != follows_at:
            await stored.save(action.tx, series.with_state(state.changed(starts_at=follows_at)))
            await action.redraw(Due.REDRAW_POST, series.id, series)
    else:
        await start_clock(action, series)
        await action.redraw(Due.REDRAW_POST, series.id, series)
