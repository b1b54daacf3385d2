"""What a teacher does to an assignment once it is set: extend, end, reopen or delete it."""

from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.series import Series
from hangman.model.timer import Due
from hangman.modes.assignment.listing import Heading, find, stamp
from hangman.modes.assignment.rules import KEPT_AFTER_DUE_SECONDS, MAX_DAYS, set_reminder
from hangman.modes.assignment.state import PupilState, WordState
from hangman.play.action import Action, Backend, changes, reads
from hangman.play.series import delete_series, end_series, entrant_of
from hangman.storage import erasure, games, servers
from hangman.storage import series as stored

_DAYS_OFFERED = (1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 28)


class LaterDate(NamedTuple):
    due: int
    stamp: str
    days_later: int


@reads
async def heading_of(action: Action, series_id: int) -> Heading:
    return (await find(action, str(series_id)))[1]


@reads
async def later_dates(action: Action, series_id: int) -> tuple[Heading, list[LaterDate]]:
    """The due dates that it may be extended to, all still to come."""
    series, heading = await find(action, str(series_id))
    zone = (await servers.settings(action.tx, series.guild_id)).timezone
    overdue = max(0, action.now - series.deadline) // DAY
    dues = {overdue + days: series.deadline + (overdue + days) * DAY for days in _DAYS_OFFERED}
    _check_may_extend(action, series, min(dues.values()))
    return heading, [
        LaterDate(due, stamp(due, zone), days)
        for days, due in dues.items()
        if due <= action.now + MAX_DAYS * DAY
    ]


@changes
async def extend(action: Action, series_id: int, due: int) -> None:
    series, _ = await find(action, str(series_id))
    if due != series.deadline:
        _check_may_extend(action, series, due)
        await _keep_open(action, series._replace(deadline=due))
        await set_reminder(action, series._replace(deadline=due))


def _check_may_extend(action: Action, series: Series, due: int) -> None:
    if series.ended:
        raise Refusal("extend.ended")
    if due <= max(series.deadline, action.now):
        raise Refusal("extend.not_later")
    if due > action.now + MAX_DAYS * DAY:
        raise Refusal("extend.too_far", limit=MAX_DAYS)


@changes
async def end(action: Action, series_id: int) -> None:
    """Take no more work. The due date and its reminder stay, in case it is reopened."""
    series, _ = await find(action, str(series_id))
    if series.ended:
        return
    await _turn_open_boards_to_practice(action, series)
    overdue_by = max(0, action.now - series.deadline)
    ended = await end_series(action, series, KEPT_AFTER_DUE_SECONDS - overdue_by)
    await stored.save(action.tx, ended._replace(deadline=series.deadline))
    await action.redraw(Due.REDRAW_POST, series.id, series)


async def _turn_open_boards_to_practice(action: Action, series: Series) -> None:
    """The misses that are on them by now stay on the report."""
    for record in await games.of_series(action.tx, series.id):
        game, dealt = record.game, WordState.of(record)
        if game.over or dealt.practice:
            continue
        await games.save(action.tx, record.with_state(dealt.changed(practice=True)))
        if game.misses:
            pupil = await entrant_of(action, record)
            state = PupilState.of(pupil)
            results = state.results_for(len(series.puzzles))
            results[dealt.word] = results[dealt.word].with_board(game, game.moves[-1].at)
            pupil = pupil.with_state(state.changed(results=results))
            await stored.save_entrant(action.tx, series, pupil)


@changes
async def reopen(action: Action, series_id: int) -> None:
    series, _ = await find(action, str(series_id))
    await _keep_open(action, series._replace(ended=False))


async def _keep_open(action: Action, series: Series) -> None:
    await stored.save(action.tx, series, series.deadline + KEPT_AFTER_DUE_SECONDS)
    await action.redraw(Due.REDRAW_POST, series.id, series)


async def delete(backend: Backend, actor: Actor, series_id: int) -> Series:
    """The series goes with the last of its games, so that none is ever left without it."""
    series, _ = await changes(find)(backend, actor, str(series_id))

    async def delete_some(action: Action) -> bool:
        if not (more := await erasure.delete_games_of(action.tx, series_id)):
            await delete_series(action, series_id)
        return more

    while await backend.write(actor, delete_some):
        pass
    return series
