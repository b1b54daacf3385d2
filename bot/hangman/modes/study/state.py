"""What a sitting and each of its games keep. A word's progress is in storage/study.py."""

from hangman.model.state import State
from hangman.model.study import Scope


class SittingState(State):
    scope: Scope
    extra: int = 0
    """How many more words More has asked for, beyond those that are due."""
    practised: tuple[str, ...] | None = ()
    """Since More was pressed. None once it has found a new word, as it then offers no practice."""
    learned: int = 0
    latest: tuple[tuple[str, str], ...] = ()
    """The answer and clue of the last few that were learned."""
    done: bool = False
    """The board shows the summary, and its button is More."""


class WordState(State):
    deck: str
    due_at: int | None
    reviews: int
    """When it was dealt. Only the first board to finish with this number grades the word."""
    left: int
    back_in: int = 0
    """Once it has been graded, the seconds until it is due again."""
