"""Which game an action is about."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.series import Series
from hangman.modes import mode_of
from hangman.play.action import Action
from hangman.storage import games

_TOO_LATE_SECONDS = 60
"""For so long after its deadline, a guess still goes to a member's own game and is told so."""


class TappedBoard(NamedTuple):
    """The game that a button belongs to."""

    game_id: int
    board: int | None = None
    """The board to redraw in place. Without one, a fresh board is posted."""


class Vanished(Refusal):
    """The button's game has been deleted."""

    def __init__(self) -> None:
        super().__init__("game.outdated_button")


async def find(action: Action, target: TappedBoard | None) -> Record:
    if target is None:
        return await in_focus(action)
    return check_reaches(action.actor, target, await games.by_id(action.tx, target.game_id))


def check_reaches(actor: Actor, target: TappedBoard, record: Record | None) -> Record:
    if record is None:
        raise Vanished
    if not mode_of(record).is_reachable_by(record, actor) or (target.board or 0) > record.version:
        raise Refusal("game.outdated_button")
    return record


async def find_finished(action: Action, game_id: int) -> Record:
    record = await find(action, TappedBoard(game_id))
    if not record.game.over:
        raise Refusal("game.outdated_button")
    return record


async def in_focus(action: Action, *, in_public: bool = False) -> Record:
    """The live game that this member last opened or played here, or else the channel's."""
    actor = action.actor

    def recency(record: Record) -> tuple[bool, int]:
        return not record.game.over, record.visits.get(actor.user_id, record.owner and record.id)

    found = [
        record
        for record in await games.open_to(
            action.tx, actor.user_id, actor.channel_id, actor.channel_seat
        )
        if not _is_left_behind(record, action.now) and not (in_public and mode_of(record).private)
    ]
    if not found:
        raise Refusal("game.none")
    return max(found, key=recency)


def _is_left_behind(record: Record, now: int) -> bool:
    """A member's own game, well past its deadline. One that can be finished late must be idle."""
    overdue = bool(record.owner) and record.is_overdue(now - _TOO_LATE_SECONDS)
    return overdue and (mode_of(record).is_out_of_time(record, now) or record.is_idle(now))


@contextmanager
def in_language_of(subject: Record | Series) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.language = subject.language
        raise
