"""A game as it is stored: where it sits, and where it is shown."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import msgspec

from hangman.engine.game import Game
from hangman.model.state import NO_STATE, State

IDLE_SECONDS = 15 * 60
HANDED_ON = -1
"""The number of a board whose message now shows the next game."""
TOKEN_SECONDS = 15 * 60 - 10  # an expired token counts towards a ban, so with a margin


class Choice(NamedTuple):
    """What the starter asked for, kept for the next round or a rematch.

    It is stored by position, so a new field goes last.
    """

    rules: str | None = None
    pack: str | None = None
    difficulty: str | None = None
    language: str | None = None
    rounds: int = 0
    seconds: int = 0
    teams: int = 0
    clues: bool | None = None


class BoardAddress(NamedTuple):
    """How to reach the message that shows a game or a series."""

    number: int = 0
    """Tells apart the messages that have shown one game. Their buttons carry it."""
    token: str = ""
    """Of the last interaction that drew it."""
    at: int = 0
    message_id: int = 0
    """Only if the bot may edit it through the channel."""

    def live_token(self, now: int) -> str:
        return self.token if abs(now - self.at) < TOKEN_SECONDS else ""

    def reachable(self, now: int) -> bool:
        return bool(self.live_token(now) or self.message_id)


NOWHERE = BoardAddress(at=1)
"""Of a message that has been lost. One that was never sent has no time either."""


class BoardFlags(NamedTuple):
    """What any mode's board may have to say. It is stored by position, like Choice."""

    takes_typed: bool = False
    """Its channel takes guesses from chat."""
    autoplay_at: int = 0
    """When autoplay deals the game that follows."""
    shared: bool = False
    """Share has been pressed."""
    hidden_board: int | None = None
    """The number of a board that Discord showed to one member alone."""
    shrunk: bool = False
    """It is finished and another has followed it, so it shows as one line."""
    alone: bool = False
    """It is played in a direct message with the bot, where nobody else can join."""
    plain: bool = False
    """It is one member's, and they have chosen the plain board."""


class Record(NamedTuple):
    id: int
    mode: str
    seat: str | None
    """Unique, so that the database itself allows one game there."""
    guild_id: int
    channel_id: int
    language: str
    """Of its messages. The puzzle has its own."""
    game: Game
    choice: Choice
    active_at: int
    board: BoardAddress
    version: int = 0
    series_id: int = 0
    round: int = 0
    deadline: int = 0
    owner: int = 0
    """The one member who may play it, or 0 if it is the channel's."""
    visits: Mapping[int, int] = MappingProxyType({})
    """For each member who has opened or played it, the id of their last action."""
    flags: BoardFlags = BoardFlags()
    state: msgspec.Raw = NO_STATE
    """Its mode's own values. None may give the answer away."""

    def is_idle(self, now: int) -> bool:
        return abs(now - self.active_at) >= IDLE_SECONDS

    def is_overdue(self, now: int) -> bool:
        return not self.game.over and 0 < self.deadline <= now

    def with_state(self, state: State) -> "Record":
        return self._replace(state=state.encoded())
