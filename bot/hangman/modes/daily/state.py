"""What a daily game keeps."""

from datetime import date

from hangman.model.state import State


class DailyState(State):
    day: date
    late_at: int
    """It can be finished after this, but not for the streak."""
    unranked: bool = False
    """The member had played this day before, and was forgotten."""
    is_past: bool = False
    """Its day was over when it was opened."""
    group_id: int | None = None
    """Where it was finished, if that ranked it there."""
    earned: bool = False
    """It was the member's first of the day, which is the one that earns points."""
