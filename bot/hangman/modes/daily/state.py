"""What a daily game keeps."""

from datetime import date

from hangman.model.state import State


class DailyState(State):
    day: date
    late_at: int
    """It can be finished after this, but not for the streak."""
    unranked: bool = False
    """The member had played this day before, and was forgotten."""
