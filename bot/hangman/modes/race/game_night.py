"""The race that a channel has each week."""

from hangman.admin import channel_settings
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.settings import Pause
from hangman.model.timer import Due, Timer
from hangman.modes.race.rules import RACE, USUAL_RACE, running_race, start_clock
from hangman.play import boards, drawing, schedules
from hangman.play.action import Action, Backend, changes, claim
from hangman.play.drawing import Draw, Request
from hangman.play.series import (
    begin_series,
    new_series,
)


async def start_when_due(backend: Backend, actor: Actor, timer: Timer) -> None:
    try:
        drawn = await RACE.prepare(backend, actor, Request(USUAL_RACE))
    except Refusal:
        await channel_settings.pause(backend, actor, Pause.NO_PUZZLE)
        await claim(backend, actor)
    else:
        await _start(backend, actor, timer, drawn)


@changes
async def _start(action: Action, timer: Timer, drawn: Draw) -> None:
    if await running_race(action):  # game night follows it
        at = action.now + boards.PAUSE_SECONDS
        await action.set_timer(timer.kind, timer.subject, timer, at, timer.detail)
        return
    await schedules.note_done(action, timer)
    if not schedules.is_too_late(timer, action.now):
        series = await begin_series(action, new_series(action, RACE.name, USUAL_RACE, drawn))
        await drawing.mark_seen(action, series.puzzles)
        await start_clock(action, series)
        await action.redraw(Due.REDRAW_POST, series.id, series)
