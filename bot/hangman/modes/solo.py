"""One member's game on a public board. It leaves the channel's seat free."""

from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.record import Record
from hangman.model.scene import BoardReply
from hangman.model.timer import Due
from hangman.modes.base import Mode
from hangman.play import drawing, scoring
from hangman.play.action import Action, Backend
from hangman.play.drawing import Draw, Request
from hangman.play.scoring import Earnings
from hangman.storage import games, timers

_ABANDONED_AFTER_SECONDS = DAY


class Solo(Mode[Draw]):
    name = "solo"

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(backend, actor, request)

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        actor, replaced = action.actor, None
        seat = f"solo:{actor.channel_id}:{actor.user_id}"
        if last := await games.at_seat(action.tx, seat):
            if not last.game.over and not last.is_idle(action.now):
                if not request.may_resume:
                    raise Refusal("game.in_progress")
                return (await self.show(action, last, last.game))._replace(resumed=True)
            if not last.game.over:
                replaced = await self.scene(action, await self._abandon(action, last))
            await games.give_up_seat(action.tx, last.id)
        await drawing.mark_seen(action, prepared.puzzles)
        game = Game(prepared.puzzles[0], prepared.rules, actor.user_id)
        record = self.new_record(action, game, prepared.language, request.choice)
        await action.set_timer(Due.GAME, record.id, record, action.now + _ABANDONED_AFTER_SECONDS)
        turn = await self.deal(action, record._replace(seat=seat, owner=actor.user_id))
        return turn._replace(replaced=replaced)

    async def on_timer(self, action: Action, record: Record) -> None:
        abandoned_at = record.active_at + _ABANDONED_AFTER_SECONDS
        if abandoned_at > action.now:
            await action.set_timer(Due.GAME, record.id, record, abandoned_at)
        else:
            await self._abandon(action, record)

    async def record_end(self, action: Action, record: Record) -> Record:
        await timers.cancel(action.tx, Due.GAME, record.id)
        await scoring.against_the_bot(action, record)
        return record

    async def ending(self, action: Action, record: Record) -> Earnings:
        return await scoring.earnings_and_tally(action.tx, record)

    async def _abandon(self, action: Action, record: Record) -> Record:
        """Walking away is no way out of a loss."""
        status = Status.CONCEDED if record.game.misses else Status.CANCELLED
        return await self.end_unasked(action, record, status)


SOLO = Solo()
