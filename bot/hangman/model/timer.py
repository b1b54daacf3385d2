"""Things that are due at a time. Each is a row, so that a restart loses none."""

from enum import StrEnum
from typing import NamedTuple


class Due(StrEnum):
    """What is due. A timer's subject is the game, series or channel that its name suggests."""

    GAME = "game"
    SERIES = "series"
    AUTOPLAY = "autoplay"
    GAME_NIGHT = "game_night"
    RACE_START = "race_start"
    """A game night that has been announced begins."""
    DAILY_POST = "daily_post"
    REDRAW_DAILY = "redraw_daily"
    REMINDER = "reminder"
    """A series is due in a day."""
    REDRAW_BOARD = "redraw_board"
    REDRAW_POST = "redraw_post"
    REMOVE_BOARD = "remove_board"
    """A board is one too many. The subject is the message whose posting made it so."""
    CONFIRM_POST = "confirm_post"
    """A series is taken back if its post never reached the channel."""
    FORGET = "forget"
    RESET_SCORES = "reset_scores"
    """Like FORGET, takes up a deletion that was cut short. The detail is any member's id."""


SCHEDULED = (Due.GAME_NIGHT, Due.DAILY_POST)
"""What a channel can ask for at a time of day."""
IN_BULK = (*SCHEDULED, Due.RACE_START, Due.REDRAW_DAILY, Due.REMINDER)
"""Thousands of these can fall on one minute, so they queue apart from the rest."""
TO_THE_BOTTOM = "bottom"
"""The detail of a redraw whose board has been pushed away by chat."""


class Timer(NamedTuple):
    kind: Due
    subject: int
    guild_id: int
    channel_id: int
    due_at: int
    detail: str = ""
    ready_ms: int = 0
    """When it is next looked at: later than it is due while it is being sent, or is resting."""
    changes: int = 1
    """For a redraw, how many changes its message does not show yet."""
    set_at: int = 0
    """When it was set. If that is in the future, the host's clock has been set back since."""
