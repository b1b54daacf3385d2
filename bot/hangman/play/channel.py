"""Games on the one board that a whole channel shares."""

from collections.abc import Awaitable, Callable
from functools import partial

from hangman.engine import game as engine
from hangman.engine.game import NOBODY, Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import Choice, Record
from hangman.model.scene import BoardReply
from hangman.model.timer import Due
from hangman.play import boards, drawing, scoring
from hangman.play.action import Action, Backend
from hangman.play.drawing import Draw, Request
from hangman.play.mode import Mode, mode_of
from hangman.play.series import end_series, series_of
from hangman.storage import games

MakeRecord = Callable[[Record | None], Awaitable[Record]]
"""Makes a new game, given the one that had the channel's seat."""


class ChannelMode(Mode[Draw]):
    """As it stands, this is the plain game: one puzzle against the bot, for everyone."""

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(backend, actor, request)

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        make = partial(drawn_record, action, self, request.choice, prepared)
        return await take_seat(action, request, make)

    async def stop(self, action: Action, record: Record) -> Record:
        return record._replace(game=engine.end(record.game, status_when_stopped(action, record)))

    async def on_end(self, action: Action, record: Record) -> Record:
        await scoring.against_the_bot(action, record)
        return record

    async def ending(self, action: Action, record: Record) -> object:
        return await scoring.earnings_and_tally(action.tx, record)


async def take_seat(action: Action, request: Request, make: MakeRecord) -> BoardReply:
    """Deal a new game in the channel's seat, or show the one that is in the way."""
    seated = await games.at_seat(action.tx, action.actor.channel_seat)
    if seated and await mode_of(seated).is_in_the_way(action, seated, request):
        if not request.may_resume:
            raise Refusal("game.in_progress")
        return (await boards.show(action, seated))._replace(resumed=True)
    record = await make(seated)
    replaced = await _give_way(action, seated) if seated else None
    reply = await boards.deal(action, record)
    if replaced and seated and seated.is_idle(action.now):
        return reply._replace(replaced=await boards.scene(action, replaced))
    return reply


async def drawn_record(
    action: Action, mode: ChannelMode, choice: Choice, drawn: Draw, last: Record | None
) -> Record:
    """A game of the first puzzle drawn, which the channel will not have again soon."""
    await drawing.mark_seen(action, drawn.puzzles[:1])
    game = Game(drawn.puzzles[0], drawn.rules, action.actor.user_id)
    return in_seat(action, boards.new_record(action, mode, game, drawn.language, choice), last)


def in_seat(action: Action, record: Record, last: Record | None) -> Record:
    """A new game in the channel's seat. It knows who played the last, for the miss cap."""
    company = engine.company_after(last.game, action.now) if last else ()
    return record._replace(
        seat=action.actor.channel_seat, game=record.game._replace(company=company)
    )


def status_when_stopped(action: Action, record: Record) -> Status:
    """How this member's stopping ends a channel's game. Refuses one who may not stop it."""
    if action.actor.user_id == record.game.starter:
        return Status.CONCEDED
    if not (action.actor.moderates or record.is_idle(action.now)):
        raise Refusal("stop.not_yours")
    return Status.CANCELLED


async def _give_way(action: Action, record: Record) -> Record | None:
    """Take a game out of the seat, and end its series. Returns the game if that ended it."""
    if record.series_id and await mode_of(record).is_under_way(action, record):
        await end_series(action, await series_of(action, record))
        await action.redraw(Due.REDRAW_BOARD, record.id, record)
    await games.give_up_seat(action.tx, record.id)
    dealt_by_clock = record.game.starter == NOBODY and not record.series_id
    await boards.stop_countdown(action, record, shrink=dealt_by_clock)
    return None if record.game.over else await boards.end_unasked(action, record, Status.CANCELLED)
