"""What an assignment, its pupils and their games keep."""

from typing import NamedTuple

from hangman.model.state import State


class WordResult(NamedTuple):
    """It is stored by position, so a new field goes last."""

    solved: int = 0
    attempts: int = 0
    misses: int = 0
    misspelt: str = ""


class AssignmentState(State):
    title: str
    left_out: int = 0
    """How many of the pack's words were blocked when it was set."""


class PupilState(State):
    """Words are known by their place in the assignment's list."""

    queue: tuple[int, ...] = ()
    """The words still to be solved."""
    results: tuple[WordResult, ...] | None = None
    """Empty until the first. None for a member who only came to practise, after the due date."""
    practice: tuple[int, ...] = ()
    second_start: bool = False
    """They had started before, and were forgotten."""


class WordState(State):
    word: int
    practice: bool
    left: int
