"""Rule sets. A game keeps its own copy, so a change of settings never alters a live game."""

from typing import Literal, NamedTuple

MIN_LIVES, MAX_LIVES = 3, 10
DRAWINGS = ("gallows", "snowman")


class Rules(NamedTuple):
    """It is stored by position, so a new field goes last and has a default."""

    name: str
    """Which preset's wording tells the game."""
    lives: int
    case: Literal["upper", "lower", "own"]
    word_gap: str
    drawing: str = "gallows"
    miss_cap: bool = True
    hint_cost: int = 0
    """In lives."""
    strict: bool = False
    """Whole answers are judged as in a vocabulary test. See engine/knowing.py."""
    shows_clue: bool = False
    """From the start, to everyone, at the points of a hinted game."""
    ranked: bool = True
    """False where a member wrote the words, so that nobody can earn points from their own."""


PRESETS = {
    rules.name: rules
    for rules in (
        Rules("classic", 7, "upper", "/"),
        Rules("sentence", 10, "own", " "),
        Rules("aussie", 6, "lower", " "),
    )
}
CLASSIC = PRESETS["classic"]
