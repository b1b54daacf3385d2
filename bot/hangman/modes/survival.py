"""A private run on one pool of lives, through puzzles that get harder."""

from functools import partial
from typing import NamedTuple

from hangman.engine import survival
from hangman.engine.game import Game, Status
from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import ALL_TIME
from hangman.model.record import Choice, Record
from hangman.model.scene import Turn
from hangman.model.scores import SURVIVAL_TABLES
from hangman.model.series import Series
from hangman.modes.in_series import OwnBoards, begin, end_series, new_series, series_of
from hangman.steps import drawing, scoring
from hangman.steps.drawing import Draw, Request, Stock
from hangman.steps.step import Step, World, reads
from hangman.storage import games, scores
from hangman.storage import series as stored
from hangman.storage.games import UNFINISHED_KEPT_SECONDS


class RunSoFar(NamedTuple):
    solved: int
    lives: int
    """For the next puzzle."""
    ended: bool
    best: int
    misses: list[int]
    """On each puzzle that was solved."""


class Survival(OwnBoards):
    name = "survival"
    series_is_personal = True

    def seat(self, series: Series, user_id: int) -> str:
        return _seat(series.guild_id, user_id)

    async def prepare(self, world: World, actor: Actor, request: Request) -> Draw:
        drawn = await drawing.with_stock(world, actor, request, partial(_draw, request.choice, []))
        if not drawn.puzzles:
            raise Refusal("pack.all_blocked")
        return drawn

    async def open(self, step: Step, request: Request, prepared: Draw) -> Turn:
        actor = step.actor
        seat = _seat(actor.guild_id, actor.user_id)
        last, running = await games.at_seat(step.tx, seat), await stored.at_seat(step.tx, seat)
        if last and running:
            return (await self.show(step, last, last.game))._replace(resumed=not last.game.over)
        if last:
            await games.give_up_seat(step.tx, last.id)
        if running:  # left so long that its last game has been pruned
            await end_series(step, running)
        # Everyone has the same rules, so that runs compare.
        rules = prepared.rules._replace(lives=survival.POOL, hint_cost=1)
        series = new_series(step, self.name, request.choice, Draw([], rules, prepared.language))
        series = series._replace(seat=seat).noting(used=[], misses=[], lives=survival.POOL)
        return await self._deal_puzzle(step, await begin(step, series), prepared, None)

    async def prepare_next(
        self, world: World, actor: Actor, record: Record, request: Request
    ) -> Draw:
        used = (await reads(series_of)(world, actor, record)).notes["used"]
        # The run goes on in its language, whatever the settings are by now.
        choice = record.choice._replace(language=record.game.puzzle.language)
        try:
            return await drawing.with_stock(
                world, actor, request._replace(choice=choice), partial(_draw, choice, used)
            )
        except Refusal:  # its pack has been deleted
            return Draw([], record.game.rules, record.language)

    async def deal_next(self, step: Step, record: Record, drawn: Draw | None) -> Turn:
        series = await series_of(step, record)
        if drawn and drawn.puzzles and not series.ended:
            return await self._deal_puzzle(step, series, drawn, record)
        await end_series(step, series)
        return await self.show(step, record, record.game, record.board.number)

    async def record_end(self, step: Step, record: Record) -> Record:
        game, series = record.game, await series_of(step, record)
        if game.status is not Status.WON:
            await end_series(step, series.noting(lives=0))
            return record
        series = series.noting(
            used=[*series.notes["used"], game.puzzle.answer],
            misses=[*series.notes["misses"], game.misses],
            lives=survival.lives_after_solve(game.lives_left),
        )
        await stored.save(step.tx, series, step.now + UNFINISHED_KEPT_SECONDS)
        tables = [
            SURVIVAL_TABLES + key for key in await scoring.current_periods(step, record.guild_id)
        ]
        await scores.raise_best(
            step.tx, record.guild_id, record.owner, tables, record.round, step.now
        )
        return record

    async def ending(self, step: Step, record: Record) -> RunSoFar:
        series = await series_of(step, record)
        best = await scores.points_of(
            step.tx, record.guild_id, SURVIVAL_TABLES + ALL_TIME, record.owner
        )
        notes = series.notes
        return RunSoFar(len(notes["used"]), notes["lives"], series.ended, best, notes["misses"])

    def may_share(self, ending: RunSoFar) -> bool:
        return ending.ended

    async def _deal_puzzle(
        self, step: Step, series: Series, drawn: Draw, last: Record | None
    ) -> Turn:
        spent = survival.POOL - series.notes["lives"]
        game = Game(drawn.puzzles[0], series.rules, step.actor.user_id, lives_spent=spent)
        return await self.deal_own(step, series, game, last)


def _seat(guild_id: int, user_id: int) -> str:
    return f"survival:{guild_id}:{user_id}"


def _draw(choice: Choice, used: list[str], stock: Stock) -> Draw:
    """A puzzle of the level that is due, or else the nearest. None comes twice in a run."""
    had, due = set(used), DIFFICULTIES.index(survival.difficulty_after(len(used)))
    fresh = [puzzle for puzzle in stock.selection() if puzzle.answer not in had]
    for level in sorted(DIFFICULTIES, key=lambda level: abs(DIFFICULTIES.index(level) - due)):
        if picked := drawing.pick((p for p in fresh if p.difficulty == level), stock.blocked):
            return stock.as_draw(picked, choice)
    return stock.as_draw([], choice)


SURVIVAL = Survival()
