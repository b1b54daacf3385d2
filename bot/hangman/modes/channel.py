"""What the modes have in common whose one board is the whole channel's."""

from typing import Any

from hangman.engine import game as engine
from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import DIRECT_MESSAGES, Actor
from hangman.model.record import Choice, Record
from hangman.model.scene import BoardReply
from hangman.model.settings import ChannelSettings
from hangman.model.timer import Due
from hangman.modes.base import Mode, mode_of
from hangman.play import drawing, scoring
from hangman.play.action import Action, Backend
from hangman.play.drawing import Draw, Request
from hangman.storage import channels, games

PAUSE_SECONDS = 10
"""Between one game and the next that comes by itself."""


class ChannelMode(Mode[Draw]):
    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(backend, actor, request)

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        seated = await games.at_seat(action.tx, action.actor.channel_seat)
        if seated and await holder(seated).is_in_the_way(action, seated, request):
            if not request.may_resume:
                raise Refusal("game.in_progress")
            turn = await holder(seated).show(action, seated, seated.game)
            return turn._replace(resumed=True)
        record = await self.first_record(action, request.choice, prepared, seated)
        replaced = await holder(seated).give_way(action, seated) if seated else None
        turn = await self.deal(action, record)
        if replaced and seated and seated.is_idle(action.now):
            return turn._replace(replaced=await holder(replaced).scene(action, replaced))
        return turn

    async def first_record(
        self, action: Action, choice: Choice, drawn: Draw, seated: Record | None
    ) -> Record:
        await drawing.mark_seen(action, drawn.puzzles[:1])
        game = Game(drawn.puzzles[0], drawn.rules, action.actor.user_id)
        return self.seated_record(action, game, drawn.language, choice, seated)

    def seated_record(
        self, action: Action, game: Game, language: str, choice: Choice, last: Record | None
    ) -> Record:
        if last:
            game = game._replace(company=engine.company_after(last.game, action.now))
        return self.new_record(action, game, language, choice)._replace(
            seat=action.actor.channel_seat
        )

    async def deal(self, action: Action, record: Record) -> BoardReply:
        if (await _running(action, record)).typed:
            record = record.noting(typed=True)
        return await super().deal(action, record)

    async def is_in_the_way(self, action: Action, record: Record, request: Request) -> bool:
        return not record.is_idle(action.now) and await self.is_under_way(action, record)

    async def give_way(self, action: Action, record: Record) -> Record | None:
        """Leave the seat. Returns the game if that ended it."""
        await games.give_up_seat(action.tx, record.id)
        return (
            None if record.game.over else await self.end_unasked(action, record, Status.CANCELLED)
        )

    def is_personal_to(self, record: Record, user_id: int) -> bool:
        alone = {record.game.starter, *record.game.players} == {user_id}
        return alone and record.guild_id == DIRECT_MESSAGES

    async def stop(self, action: Action, record: Record) -> BoardReply:
        return await self.show(
            action, record, engine.end(record.game, self.stopped_as(action, record))
        )

    def stopped_as(self, action: Action, record: Record) -> Status:
        """How this actor's stopping ends the game. Refuses one who may not stop it."""
        if action.actor.user_id == record.game.starter:
            return Status.CONCEDED
        if not (action.actor.moderates or record.is_idle(action.now)):
            raise Refusal("stop.not_yours")
        return Status.CANCELLED

    async def record_end(self, action: Action, record: Record) -> Record:
        await self.score(action, record)
        return await self.call_autoplay(action, record)

    async def score(self, action: Action, record: Record) -> None:
        await scoring.against_the_bot(action, record)

    async def call_autoplay(self, action: Action, record: Record) -> Record:
        if not (await _running(action, record)).autoplay:
            return record
        await action.set_timer(Due.AUTOPLAY, record.channel_id, record, action.now + PAUSE_SECONDS)
        return record.noting(autoplay_at=action.now + PAUSE_SECONDS)

    async def ending(self, action: Action, record: Record) -> Any:
        return await scoring.earnings_and_tally(action.tx, record)


async def _running(action: Action, record: Record) -> ChannelSettings:
    if record.guild_id <= 0:
        return ChannelSettings()
    return (await channels.get(action.tx, record.guild_id, record.channel_id)).running


def holder(seated: Record) -> ChannelMode:
    """The mode of a game that has a channel's seat."""
    mode = mode_of(seated)
    assert isinstance(mode, ChannelMode)
    return mode
