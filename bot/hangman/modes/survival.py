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
from hangman.model.scene import BoardReply
from hangman.model.scores import SURVIVAL_TABLES
from hangman.model.series import Series
from hangman.modes.in_series import OwnBoards, begin, end_series, new_series, series_of
from hangman.play import drawing, scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.drawing import Draw, DrawPool, Request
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

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        drawn = await drawing.with_pool(backend, actor, request, partial(_draw, request.choice, []))
        if not drawn.puzzles:
            raise Refusal("pack.all_blocked")
        return drawn

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        actor = action.actor
        seat = _seat(actor.guild_id, actor.user_id)
        last, running = await games.at_seat(action.tx, seat), await stored.at_seat(action.tx, seat)
        if last and running:
            return (await self.show(action, last, last.game))._replace(resumed=not last.game.over)
        if last:
            await games.give_up_seat(action.tx, last.id)
        if running:  # left so long that its last game has been pruned
            await end_series(action, running)
        # Everyone has the same rules, so that runs compare.
        rules = prepared.rules._replace(lives=survival.POOL, hint_cost=1)
        series = new_series(action, self.name, request.choice, Draw([], rules, prepared.language))
        series = series._replace(seat=seat).noting(used=[], misses=[], lives=survival.POOL)
        return await self._deal_puzzle(action, await begin(action, series), prepared, None)

    async def prepare_next(
        self, backend: Backend, actor: Actor, record: Record, request: Request
    ) -> Draw:
        used = (await reads(series_of)(backend, actor, record)).notes["used"]
        # The run goes on in its language, whatever the settings are by now.
        choice = record.choice._replace(language=record.game.puzzle.language)
        try:
            return await drawing.with_pool(
                backend, actor, request._replace(choice=choice), partial(_draw, choice, used)
            )
        except Refusal:  # its pack has been deleted
            return Draw([], record.game.rules, record.language)

    async def deal_next(self, action: Action, record: Record, drawn: Draw | None) -> BoardReply:
        series = await series_of(action, record)
        if drawn and drawn.puzzles and not series.ended:
            return await self._deal_puzzle(action, series, drawn, record)
        await end_series(action, series)
        return await self.show(action, record, record.game, record.board.number)

    async def record_end(self, action: Action, record: Record) -> Record:
        game, series = record.game, await series_of(action, record)
        if game.status is not Status.WON:
            await end_series(action, series.noting(lives=0))
            return record
        series = series.noting(
            used=[*series.notes["used"], game.puzzle.answer],
            misses=[*series.notes["misses"], game.misses],
            lives=survival.lives_after_solve(game.lives_left),
        )
        await stored.save(action.tx, series, action.now + UNFINISHED_KEPT_SECONDS)
        tables = [
            SURVIVAL_TABLES + key for key in await scoring.current_periods(action, record.guild_id)
        ]
        await scores.raise_best(
            action.tx, record.guild_id, record.owner, tables, record.round, action.now
        )
        return record

    async def ending(self, action: Action, record: Record) -> RunSoFar:
        series = await series_of(action, record)
        best = await scores.points_of(
            action.tx, record.guild_id, SURVIVAL_TABLES + ALL_TIME, record.owner
        )
        notes = series.notes
        return RunSoFar(len(notes["used"]), notes["lives"], series.ended, best, notes["misses"])

    def may_share(self, ending: RunSoFar) -> bool:
        return ending.ended

    async def _deal_puzzle(
        self, action: Action, series: Series, drawn: Draw, last: Record | None
    ) -> BoardReply:
        spent = survival.POOL - series.notes["lives"]
        game = Game(drawn.puzzles[0], series.rules, action.actor.user_id, lives_spent=spent)
        return await self.deal_own(action, series, game, last)


def _seat(guild_id: int, user_id: int) -> str:
    return f"survival:{guild_id}:{user_id}"


def _draw(choice: Choice, used: list[str], pool: DrawPool) -> Draw:
    """A puzzle of the level that is due, or else the nearest. None comes twice in a run."""
    had, due = set(used), DIFFICULTIES.index(survival.difficulty_after(len(used)))
    fresh = [puzzle for puzzle in pool.selection() if puzzle.answer not in had]
    for level in sorted(DIFFICULTIES, key=lambda level: abs(DIFFICULTIES.index(level) - due)):
        if picked := drawing.pick((p for p in fresh if p.difficulty == level), pool.blocked):
            return pool.as_draw(picked, choice)
    return pool.as_draw([], choice)


SURVIVAL = Survival()
