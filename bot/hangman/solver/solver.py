"""Chooses letters from a mask and the letters tried, and so cannot see the secret."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hangman.solver.letters import ALPHABET, HIDDEN, INDEX

if TYPE_CHECKING:
    from hangman.solver.dictionary import Dictionary
    from hangman.solver.spelling import SpellingModel

SPELLINGS = 2000


@dataclass(frozen=True)
class Guess:
    letter: str
    candidates: int  # dictionary words that still fit, summed over the unfinished words


class Solver:
    def __init__(self, dictionary: Dictionary, spelling: SpellingModel) -> None:
        self._dictionary = dictionary
        self._spelling = spelling

    def knows(self, word: str) -> bool:
        return word in self._dictionary

    def guess(self, mask: str, tried: Set[str]) -> Guess:
        chances, candidates = self._assess(mask, tried)
        return Guess(max(chances, key=chances.__getitem__), candidates)

    def chances(self, mask: str, tried: Set[str]) -> dict[str, float]:
        return self._assess(mask, tried)[0]

    def _assess(self, mask: str, tried: Set[str]) -> tuple[dict[str, float], int]:
        patterns = [pattern for pattern in mask.split() if HIDDEN in pattern]
        absent = {letter: 1.0 for letter in ALPHABET if letter not in tried}
        candidates = 0
        for pattern in patterns:
            words, _, chances = self._dictionary.matches(pattern, tried)
            candidates += words
            if not words:
                chances = self._spelling.estimate(pattern, tried, SPELLINGS // len(patterns)).chances
            for letter in absent:
                absent[letter] *= max(0.0, 1 - float(chances[INDEX[letter]]))
        return {letter: 1 - chance for letter, chance in absent.items()}, candidates
