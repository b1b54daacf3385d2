"""Chooses letters from a mask and the letters tried, and so cannot see the secret."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hangman.solver.letters import ALPHABET, HIDDEN, INDEX, Floats, likeliest

if TYPE_CHECKING:
    from hangman.solver.dictionary import Dictionary
    from hangman.solver.spelling import SpellingModel

# Before any letter is tried, the chance that a word is not in the dictionary.
UNKNOWN_WORD_PRIOR = 0.05
# The spelling model's time grows with blanks times spellings, so long puzzles get fewer spellings.
MAX_SPELLINGS = 2000
FILLED_BLANKS_PER_MOVE = 8000

VALID_MASK = re.compile("[a-z_ ]*")


@dataclass(frozen=True)
class Guess:
    letter: str
    candidates: int  # dictionary words that still fit, summed over the unfinished words


class Solver:
    """Keeps nothing about a game, so any number of threads may share one.

    A mask has a-z for revealed letters, `_` for hidden ones and a space between words; anything
    else is a ValueError. `tried` holds hits and misses alike.
    """

    def __init__(
        self,
        dictionary: Dictionary,
        spelling: SpellingModel,
        book: Mapping[tuple[str, str], str],
        one_letter_words: str,
    ) -> None:
        """`book` maps a mask and its sorted misses to a better letter than the likeliest."""
        self._dictionary = dictionary
        self._spelling = spelling
        self._book = book
        self.one_letter_words = frozenset(one_letter_words)

    def knows(self, word: str) -> bool:
        """Whether one lower-case word is in the dictionary."""
        return word in self._dictionary

    def guess(self, mask: str, tried: Set[str]) -> Guess:
        """The letter to try next. Each word is taken to be a known one while any still fits."""
        patterns, tried = _parse(mask, tried)
        if len(tried) == len(ALPHABET):
            raise ValueError("every letter has been tried")
        candidates, chances, unknown = 0, [], []
        for pattern in patterns:
            match = self._dictionary.matches(pattern, tried)
            if match.words:
                candidates += match.words
                chances.append(match.chances)
            else:
                unknown.append(pattern)
        if letter := self._book.get((mask, "".join(sorted(tried.difference(mask))))):
            return Guess(letter, candidates)
        if unknown:
            spellings = _affordable_spellings(unknown)
            chances += [self._spelling.estimate(word, tried, spellings).chances for word in unknown]
        return Guess(likeliest(_in_any(chances), tried), candidates)

    def chances(self, mask: str, tried: Set[str]) -> dict[str, float]:
        """For each untried letter, the probability that it is in the puzzle.

        Unlike `guess`, this always allows for words outside the dictionary. That seldom changes
        which letter is best, but it stops a possible letter from being called impossible.
        """
        patterns, tried = _parse(mask, tried)
        if len(tried) == len(ALPHABET):
            return {}
        spellings = _affordable_spellings(patterns)
        chances = _in_any(self._blend(pattern, tried, spellings) for pattern in patterns)
        return {
            letter: min(1.0, chances[INDEX[letter]]) for letter in ALPHABET if letter not in tried
        }

    def _blend(self, pattern: str, tried: Set[str], spellings: int) -> Floats:
        """Weigh the dictionary against the spelling model by how well each explains the pattern."""
        match = self._dictionary.matches(pattern, tried)
        estimate = self._spelling.estimate(pattern, tried, spellings)
        if not match.words:
            return estimate.chances
        of_its_length = self._spelling.length_likelihood(len(pattern))
        known = (1 - UNKNOWN_WORD_PRIOR) * match.likelihood
        unknown = UNKNOWN_WORD_PRIOR * estimate.likelihood / of_its_length
        return (known * match.chances + unknown * estimate.chances) / (known + unknown)


def _parse(mask: str, tried: Set[str]) -> tuple[list[str], set[str]]:
    """The unfinished words, and the letters a-z that are either tried or showing."""
    if not VALID_MASK.fullmatch(mask):
        raise ValueError("a mask may hold only a-z, underscores and spaces")
    return [word for word in mask.split() if HIDDEN in word], INDEX.keys() & {*tried, *mask}


def _affordable_spellings(patterns: Iterable[str]) -> int:
    blanks = "".join(patterns).count(HIDDEN)
    return min(MAX_SPELLINGS, 1 + FILLED_BLANKS_PER_MOVE // max(blanks, 1))


def _in_any(chances_by_word: Iterable[Floats]) -> list[float]:
    """Each letter's chance of being in at least one word, taking the words as independent."""
    words = iter(chances_by_word)
    combined = next(words, None)
    if combined is None:
        return [0.0] * len(ALPHABET)
    for chances in words:
        combined = 1 - (1 - combined) * (1 - chances)
    return list(combined.tolist())
