"""Games that belong together, and each member's way through them."""

from typing import NamedTuple

import msgspec

from hangman.engine.puzzle import Puzzle
from hangman.engine.rules import Rules
from hangman.model.record import BoardAddress, Choice
from hangman.model.state import NO_STATE, State


class Series(NamedTuple):
    id: int
    mode: str
    seat: str | None
    guild_id: int
    channel_id: int
    starter: int
    language: str
    choice: Choice
    rules: Rules
    puzzles: tuple[Puzzle, ...]
    """Its own copy. Where it has none for a round, one is drawn by its choice."""
    deadline: int = 0
    ended: bool = False
    post: BoardAddress = BoardAddress()
    """Its public message, if it has one besides the boards."""
    state: msgspec.Raw = NO_STATE

    def is_over(self, now: int) -> bool:
        return self.ended or 0 < self.deadline <= now

    def with_state(self, state: State) -> "Series":
        return self._replace(state=state.encoded())


class Entrant(NamedTuple):
    user_id: int
    team: int = 0
    solved: int = 0
    misses: int = 0
    seconds: int = 0
    finished: int = 0
    state: msgspec.Raw = NO_STATE

    def with_state(self, state: State) -> "Entrant":
        return self._replace(state=state.encoded())
