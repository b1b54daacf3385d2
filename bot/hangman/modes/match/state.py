"""What a match and its rounds keep."""

from hangman.model.state import State


class MatchState(State):
    untouched: int = 0
    """How many rounds in a row nobody has played."""


class MatchRound(State):
    rounds: int
    words: int = 0
    """On the first round, how many different puzzles there were to draw."""
    next_at: int = 0
    """When the next round starts by itself."""
