"""One pool of lives, carried from puzzle to puzzle."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hangman.engine import survival
from hangman.engine.game import Game, Status
from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import ALL_TIME
from hangman.model.record import Choice, Record
from hangman.model.scene import BoardReply
from hangman.model.scores import SURVIVAL_TABLES
from hangman.model.series import Series
from hangman.modes.survival.state import RunState
from hangman.play import boards, drawing, scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.drawing import Draw, DrawPool, Request
from hangman.play.mode import Mode
from hangman.play.series import (
    begin_series,
    deal_own,
    end_series,
    new_series,
    series_of,
)
from hangman.storage import games, scores
from hangman.storage import series as stored
from hangman.storage.games import UNFINISHED_KEPT_SECONDS


class RunSoFar(NamedTuple):
    solved: int
    lives: int
    """For the next puzzle."""
    ended: bool
    best: int
    misses: Sequence[int]
    """On each puzzle that was solved."""


class Survival(Mode[Draw]):
    name = "survival"
    private = True

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        if request.follows:
            return await _draw_next(backend, actor, request, request.follows)
        drawn = await drawing.with_pool(backend, actor, request, partial(_draw, request.choice, ()))
        if not drawn.puzzles:
            raise Refusal("pack.all_blocked")
        return drawn

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        seat = _seat(action.actor.guild_id, action.actor.user_id)
        last, running = await games.at_seat(action.tx, seat), await stored.at_seat(action.tx, seat)
        if last and running:
            return (await boards.show(action, last))._replace(resumed=not last.game.over)
        if last:
            await games.give_up_seat(action.tx, last.id)
        if running:  # left so long that its last game has been pruned
            await end_series(action, running)
        # Everyone has the same rules, so that runs compare.
        rules = prepared.rules._replace(lives=survival.POOL, hint_cost=1, shows_clue=False)
        series = new_series(action, self.name, request.choice, Draw([], rules, prepared.language))
        series = series._replace(seat=seat).with_state(RunState(survival.POOL))
        return await _deal(action, await begin_series(action, series), prepared, None)

    async def deal_next(self, action: Action, last: Record, prepared: Draw) -> BoardReply:
        series = await series_of(action, last)
        if prepared.puzzles and not series.ended:
            return await _deal(action, series, prepared, last)
        if not series.ended:
            await end_series(action, series)
        return await boards.show(action, last, tapped=last.board.number)

    async def is_under_way(self, action: Action, record: Record) -> bool:
        return not record.game.over or await stored.is_open(action.tx, record.series_id)

    async def stop(self, action: Action, record: Record) -> Record:
        if not record.game.over:
            return await super().stop(action, record)
        series = await series_of(action, record)
        await end_series(action, series.with_state(RunState.of(series).changed(lives=0)))
        return record

    async def on_end(self, action: Action, record: Record) -> Record:
        game, series = record.game, await series_of(action, record)
        run = RunState.of(series)
        if game.status is not Status.WON:
            await end_series(action, series.with_state(run.changed(lives=0)))
            return record
        run = RunState(
            lives=survival.lives_after_solve(game.lives_left),
            used=(*run.used, game.puzzle.answer),
            misses=(*run.misses, game.misses),
        )
        await stored.save(action.tx, series.with_state(run), action.now + UNFINISHED_KEPT_SECONDS)
        if not game.rules.ranked:
            return record
        periods = await scoring.current_periods(action, record.guild_id)
        tables = [SURVIVAL_TABLES + period for period in periods]
        for place in {record.guild_id, action.actor.group_id or record.guild_id}:
            await scores.raise_best(
                action.tx, place, record.owner, tables, record.round, action.now
            )
        return record

    async def ending(self, action: Action, record: Record) -> RunSoFar:
        series = await series_of(action, record)
        best = await scores.points_of(
            action.tx, record.guild_id, SURVIVAL_TABLES + ALL_TIME, record.owner
        )
        run = RunState.of(series)
        return RunSoFar(len(run.used), run.lives, series.ended, best, run.misses)


async def _deal(action: Action, series: Series, drawn: Draw, last: Record | None) -> BoardReply:
    spent = survival.POOL - RunState.of(series).lives
    game = Game(drawn.puzzles[0], series.rules, action.actor.user_id, lives_spent=spent)
    return await deal_own(action, series, game, last=last, seat=series.seat)


async def _draw_next(backend: Backend, actor: Actor, request: Request, last: Record) -> Draw:
    used = RunState.of(await reads(series_of)(backend, actor, last)).used
    # The run goes on in its language, whatever the settings are by now.
    choice = last.choice._replace(language=last.game.puzzle.language)
    try:
        return await drawing.with_pool(
            backend, actor, request._replace(choice=choice), partial(_draw, choice, used)
        )
    except Refusal:  # its pack has been deleted
        return Draw([], last.game.rules, last.language)


def _seat(guild_id: int, user_id: int) -> str:
    return f"survival:{guild_id}:{user_id}"


def _draw(choice: Choice, used: Sequence[str], pool: DrawPool) -> Draw:
    """A puzzle of the level that is due, or else the nearest. None comes twice in a run."""
    had, due = set(used), DIFFICULTIES.index(survival.difficulty_after(len(used)))
    fresh = [puzzle for puzzle in pool.selection() if puzzle.answer not in had]
    for level in sorted(DIFFICULTIES, key=lambda level: abs(DIFFICULTIES.index(level) - due)):
        if picked := drawing.pick((p for p in fresh if p.difficulty == level), pool.blocked):
            return pool.as_draw(picked, choice)
    return pool.as_draw([], choice)


SURVIVAL = Survival()
