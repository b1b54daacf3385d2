"""What a challenge keeps."""

from hangman.model.state import State


class ChallengeState(State):
    candidates: list[int]
    """How many dictionary words were still possible before each guess."""
    unranked: str
    """Why the game does not count, as the end of a catalogue key. Empty if it does."""
