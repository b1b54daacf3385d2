"""The questions that a way of playing answers. docs/architecture.md shows how to add one."""

from typing import Any, ClassVar, Generic, TypeVar

from hangman.engine import game as engine
from hangman.engine.game import Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Series
from hangman.play.action import Action, Backend
from hangman.play.drawing import Request

Prepared = TypeVar("Prepared")
MODES: dict[str, "Mode[Any]"] = {}


class Mode(Generic[Prepared]):
    """Making an instance registers it. `Prepared` is whatever `prepare` hands to `open`."""

    name: ClassVar[str]
    """Stored with each game, so it never changes."""
    private = False
    """Each member has a board that only they see."""
    needs_audience = False
    """It is pointless unless the channel sees it start."""
    starter_sets_word = False
    """Its starter knows the answer, so they may not guess, and their hint is for everyone."""
    answers_wait = False
    """An answer that was not found stays secret until the series is over."""

    def __init__(self) -> None:
        MODES[self.name] = self

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Prepared:
        """Do the slow part of dealing a game, before the transaction begins."""
        raise NotImplementedError

    async def open(self, action: Action, request: Request, prepared: Prepared) -> BoardReply | Post:
        """Start playing, or show what is being played already."""
        raise NotImplementedError

    async def deal_next(self, action: Action, last: Record, prepared: Prepared) -> BoardReply:
        """Deal the game that follows a finished one in its series."""
        raise Refusal("game.outdated_button")

    async def is_under_way(self, action: Action, record: Record) -> bool:
        """Whether the game is live, or another is to follow it."""
        return not record.game.over

    async def is_in_the_way(self, action: Action, record: Record, request: Request) -> bool:
        """Whether the game keeps its seat when someone asks for a new one."""
        return not record.is_idle(action.now) and await self.is_under_way(action, record)

    async def stop(self, action: Action, record: Record) -> Record:
        """The game as `/hangman stop` leaves it. Refuses a member who may not stop it."""
        if record.game.over:
            raise Refusal("stop.between")
        return record._replace(game=engine.end(record.game, Status.CONCEDED))

    async def on_timer(self, action: Action, record: Record) -> None:
        """A timer that the mode set on a live game has come, other than its deadline."""

    async def on_move(self, action: Action, before: Record, record: Record) -> None:
        """A guess or a hint is about to be saved."""

    async def on_end(self, action: Action, record: Record) -> Record:
        """A game has just ended. Store its results, and return the record to be saved."""
        return record

    async def on_forget(self, action: Action, record: Record) -> None:
        """A member's own game is about to be deleted, because they asked to be forgotten."""

    async def ending(self, action: Action, record: Record) -> object:
        """What a finished board has to add. The mode's look finds it in `Scene.ending`."""
        return None


class PostedMode(Mode[Prepared]):
    """A series with a public message, from which each member opens a private board."""

    private = needs_audience = True

    async def join(self, action: Action, series: Series, team: int) -> BoardReply | Post:
        """A member has pressed the public message's button."""
        raise NotImplementedError

    async def close(self, action: Action, series: Series) -> Series:
        """End it, for the clock or a member. Refuses a member who may not end it."""
        raise NotImplementedError

    async def post(self, action: Action, series: Series) -> Post:
        """What the public message shows now."""
        raise NotImplementedError


def mode_of(record: Record) -> Mode[Any]:
    return MODES[record.mode]


def posted_mode_of(series: Series) -> PostedMode[Any]:
    mode = MODES[series.mode]
    if not isinstance(mode, PostedMode):
        raise Refusal("game.outdated_button")
    return mode
