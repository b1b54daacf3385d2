"""One member's game on a public board. It leaves the channel's seat free."""

from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.record import Record
from hangman.model.scene import Turn
from hangman.model.timer import Due
from hangman.modes.base import Mode
from hangman.steps import drawing, scoring
from hangman.steps.drawing import Draw, Request
from hangman.steps.scoring import Earnings
from hangman.steps.step import Step, World
from hangman.storage import games, timers

_ABANDONED_AFTER_SECONDS = DAY


class Solo(Mode[Draw]):
    name = "solo"

    async def prepare(self, world: World, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(world, actor, request)

    async def open(self, step: Step, request: Request, prepared: Draw) -> Turn:
        actor, replaced = step.actor, None
        seat = f"solo:{actor.channel_id}:{actor.user_id}"
        if last := await games.at_seat(step.tx, seat):
            if not last.game.over and not last.is_idle(step.now):
                if not request.may_resume:
                    raise Refusal("game.in_progress")
                return (await self.show(step, last, last.game))._replace(resumed=True)
            if not last.game.over:
                replaced = await self.scene(step, await self._abandon(step, last))
            await games.give_up_seat(step.tx, last.id)
        await drawing.mark_seen(step, prepared.puzzles)
        game = Game(prepared.puzzles[0], prepared.rules, actor.user_id)
        record = self.new_record(step, game, prepared.language, request.choice)
        await step.set_timer(Due.GAME, record.id, record, step.now + _ABANDONED_AFTER_SECONDS)
        turn = await self.deal(step, record._replace(seat=seat, owner=actor.user_id))
        return turn._replace(replaced=replaced)

    async def on_timer(self, step: Step, record: Record) -> None:
        abandoned_at = record.active_at + _ABANDONED_AFTER_SECONDS
        if abandoned_at > step.now:
            await step.set_timer(Due.GAME, record.id, record, abandoned_at)
        else:
            await self._abandon(step, record)

    async def record_end(self, step: Step, record: Record) -> Record:
        await timers.cancel(step.tx, Due.GAME, record.id)
        await scoring.against_the_bot(step, record)
        return record

    async def ending(self, step: Step, record: Record) -> Earnings:
        return await scoring.earnings_and_tally(step.tx, record)

    async def _abandon(self, step: Step, record: Record) -> Record:
        """Walking away is no way out of a loss."""
        status = Status.CONCEDED if record.game.misses else Status.CANCELLED
        return await self.end_unasked(step, record, status)


SOLO = Solo()
