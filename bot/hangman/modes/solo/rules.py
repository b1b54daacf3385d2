"""A solo game has a seat of its own, and counts as lost if it is abandoned after a miss."""

from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.record import Record
from hangman.model.scene import BoardReply
from hangman.model.timer import Due
from hangman.play import boards, drawing, scoring
from hangman.play.action import Action, Backend
from hangman.play.drawing import Draw, Request
from hangman.play.mode import Mode
from hangman.play.scoring import Earnings
from hangman.storage import games, timers

_ABANDONED_AFTER_SECONDS = DAY
_OUTAGE_SECONDS = 3600


class Solo(Mode[Draw]):
    name = "solo"

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(backend, actor, request)

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        actor, replaced = action.actor, None
        seat = f"solo:{actor.channel_id}:{actor.user_id}"
        if last := await games.at_seat(action.tx, seat):
            if await self.is_in_the_way(action, last, request):
                if not request.may_resume:
                    raise Refusal("game.in_progress")
                return (await boards.show(action, last))._replace(resumed=True)
            if not last.game.over:
                replaced = await boards.scene(action, await self._abandon(action, last))
            await games.give_up_seat(action.tx, last.id)
        await drawing.mark_seen(action, prepared.puzzles)
        game = Game(prepared.puzzles[0], prepared.rules, actor.user_id)
        record = boards.new_record(action, self, game, prepared.language, request.choice)
        await action.set_timer(Due.GAME, record.id, record, action.now + _ABANDONED_AFTER_SECONDS)
        shown = await boards.deal(action, record._replace(seat=seat, owner=actor.user_id))
        return shown._replace(replaced=replaced)

    async def on_timer(self, action: Action, record: Record) -> None:
        """A day in which the bot could not be reached is not held against the player.

        Discord has a bot reconnect many times a day, so only a real outage earns more than one.
        """
        left_at, timer = record.active_at, action.actor.timer
        if timer and action.now - timer.due_at > _OUTAGE_SECONDS:
            left_at = action.now
        elif action.away_until > left_at:
            left_at = int(min(action.away_until, action.now, left_at + _ABANDONED_AFTER_SECONDS))
        abandoned_at = left_at + _ABANDONED_AFTER_SECONDS
        if abandoned_at > action.now:
            await action.set_timer(Due.GAME, record.id, record, abandoned_at)
        else:
            await self._abandon(action, record)

    async def on_end(self, action: Action, record: Record) -> Record:
        await timers.cancel(action.tx, Due.GAME, record.id)
        await scoring.against_the_bot(action, record)
        return record

    async def ending(self, action: Action, record: Record) -> Earnings:
        return await scoring.earnings_and_tally(action.tx, record)

    async def _abandon(self, action: Action, record: Record) -> Record:
        """Walking away is no way out of a loss."""
        status = Status.CONCEDED if record.game.misses else Status.CANCELLED
        return await boards.end_unasked(action, record, status)


SOLO = Solo()
