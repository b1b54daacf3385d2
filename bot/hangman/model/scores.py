"""Results and totals."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

WHOLE_SERVER = 0
SURVIVAL_TABLES = "survival:"
"""Before a period, names the standings whose points are each member's longest run."""


class Contest(StrEnum):
    """Each has a tally of its own."""

    BOT = "bot"
    """Against the bot's word."""
    HOSTED = "hosted"
    HOSTING = "hosting"
    CHALLENGE = "challenge"


class Result(NamedTuple):
    game_id: int
    user_id: int
    guild_id: int
    contest: Contest
    won: int
    misses: int
    points: int
    at: int
    tallied: int = 1
    """0 for points that came with neither a win nor a loss."""


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0


class Standing(NamedTuple):
    rank: int
    user_id: int
    points: int
    name: str = ""


class DailyResult(NamedTuple):
    user_id: int
    won: int
    misses: int
    hinted: int
    name: str = ""


def places(best_first: Iterable[Any], offset: int = 0, top_place: int = 1) -> list[int]:
    """The place of each score, where ties share one: 1, 2, 2, 4."""
    first_at: dict[Any, int] = {}
    return [
        first_at.setdefault(score, place if first_at else top_place)
        for place, score in enumerate(best_first, start=offset + 1)
    ]
