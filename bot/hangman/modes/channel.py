"""What the modes have in common whose one board is the whole channel's."""

from typing import Any

from hangman.engine import game as engine
from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import DIRECT_MESSAGES, Actor
from hangman.model.record import Choice, Record
from hangman.model.scene import Turn
from hangman.model.settings import ChannelSettings
from hangman.model.timer import Due
from hangman.modes.base import Mode, mode_of
from hangman.steps import drawing, scoring
from hangman.steps.drawing import Draw, Request
from hangman.steps.step import Step, World
from hangman.storage import channels, games

PAUSE_SECONDS = 10
"""Between one game and the next that comes by itself."""


class ChannelMode(Mode[Draw]):
    async def prepare(self, world: World, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(world, actor, request)

    async def open(self, step: Step, request: Request, prepared: Draw) -> Turn:
        seated = await games.at_seat(step.tx, step.actor.channel_seat)
        if seated and await holder(seated).is_in_the_way(step, seated, request):
            if not request.may_resume:
                raise Refusal("game.in_progress")
            turn = await holder(seated).show(step, seated, seated.game)
            return turn._replace(resumed=True)
        record = await self.first_record(step, request.choice, prepared, seated)
        replaced = await holder(seated).give_way(step, seated) if seated else None
        turn = await self.deal(step, record)
        if replaced and seated and seated.is_idle(step.now):
            return turn._replace(replaced=await holder(replaced).scene(step, replaced))
        return turn

    async def first_record(
        self, step: Step, choice: Choice, drawn: Draw, seated: Record | None
    ) -> Record:
        await drawing.mark_seen(step, drawn.puzzles[:1])
        game = Game(drawn.puzzles[0], drawn.rules, step.actor.user_id)
        return self.seated_record(step, game, drawn.language, choice, seated)

    def seated_record(
        self, step: Step, game: Game, language: str, choice: Choice, last: Record | None
    ) -> Record:
        if last:
            game = game._replace(company=engine.company_after(last.game, step.now))
        return self.new_record(step, game, language, choice)._replace(seat=step.actor.channel_seat)

    async def deal(self, step: Step, record: Record) -> Turn:
        if (await _running(step, record)).typed:
            record = record.noting(typed=True)
        return await super().deal(step, record)

    async def is_in_the_way(self, step: Step, record: Record, request: Request) -> bool:
        return not record.is_idle(step.now) and await self.is_under_way(step, record)

    async def give_way(self, step: Step, record: Record) -> Record | None:
        """Leave the seat. Returns the game if that ended it."""
        await games.give_up_seat(step.tx, record.id)
        return None if record.game.over else await self.end_unasked(step, record, Status.CANCELLED)

    def is_personal_to(self, record: Record, user_id: int) -> bool:
        alone = {record.game.starter, *record.game.players} == {user_id}
        return alone and record.guild_id == DIRECT_MESSAGES

    async def stop(self, step: Step, record: Record) -> Turn:
        return await self.show(step, record, engine.end(record.game, self.stopped_as(step, record)))

    def stopped_as(self, step: Step, record: Record) -> Status:
        """How this actor's stopping ends the game. Refuses one who may not stop it."""
        if step.actor.user_id == record.game.starter:
            return Status.CONCEDED
        if not (step.actor.moderates or record.is_idle(step.now)):
            raise Refusal("stop.not_yours")
        return Status.CANCELLED

    async def record_end(self, step: Step, record: Record) -> Record:
        await self.score(step, record)
        return await self.call_autoplay(step, record)

    async def score(self, step: Step, record: Record) -> None:
        await scoring.against_the_bot(step, record)

    async def call_autoplay(self, step: Step, record: Record) -> Record:
        if not (await _running(step, record)).autoplay:
            return record
        await step.set_timer(Due.AUTOPLAY, record.channel_id, record, step.now + PAUSE_SECONDS)
        return record.noting(autoplay_at=step.now + PAUSE_SECONDS)

    async def ending(self, step: Step, record: Record) -> Any:
        return await scoring.earnings_and_tally(step.tx, record)


async def _running(step: Step, record: Record) -> ChannelSettings:
    if record.guild_id <= 0:
        return ChannelSettings()
    return (await channels.get(step.tx, record.guild_id, record.channel_id)).running


def holder(seated: Record) -> ChannelMode:
    """The mode of a game that has a channel's seat."""
    mode = mode_of(seated)
    assert isinstance(mode, ChannelMode)
    return mode
