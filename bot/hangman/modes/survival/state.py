"""What a survival run keeps."""

from hangman.model.state import State


class RunState(State):
    lives: int
    """For the next puzzle."""
    used: tuple[str, ...] = ()
    """The answers that were solved."""
    misses: tuple[int, ...] = ()
    """On each of them."""
