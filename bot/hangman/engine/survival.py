"""How a survival run gets harder. Tuned with benchmarks/survival.py."""

from bisect import bisect_right

from hangman.engine.puzzle import DIFFICULTIES

POOL = 8
"""The lives at the start, and the most that there can be."""
_MEDIUM_AND_HARD_FROM = (3, 25)
_RESTORED = 3


def difficulty_after(solved: int) -> str:
    return DIFFICULTIES[bisect_right(_MEDIUM_AND_HARD_FROM, solved)]


def lives_after_solve(lives_left: int) -> int:
    return min(POOL, lives_left + _RESTORED)
