"""The known words, indexed to find those that fit a pattern."""

import gzip
from collections.abc import Sequence, Set
from functools import lru_cache
from typing import IO, NamedTuple, Self

import numpy as np

from hangman.solver.letters import ALPHABET, HIDDEN, INDEX, Floats, Integers

# The first positions of a game have the most candidates to add up, and recur from game to game.
OPENING_LETTERS = 2
OPENINGS_REMEMBERED = 2048


class Matches(NamedTuple):
    """The words that fit a pattern."""

    words: int
    likelihood: float  # their share of the weight of all words of that length
    chances: Floats  # for each letter, the share of their weight in words that hold it


NO_MATCHES = Matches(0, 0.0, np.zeros(len(ALPHABET)))


def letter_places(words: Sequence[bytes]) -> Integers:
    """For words of one length: bit p of [letter, word] says that the letter is at position p."""
    length = len(words[0])
    letters = np.frombuffer(b"".join(words), np.uint8).reshape(-1, length) - ord("a")
    places = np.zeros((len(ALPHABET), len(words)), np.min_scalar_type(2**length - 1))
    for position in range(length):
        places[letters[:, position], np.arange(len(words))] |= 1 << position
    return places


class Shelf:
    """The words of one length."""

    def __init__(self, words: Sequence[bytes], weights: Sequence[int]) -> None:
        self._places = letter_places(words)
        self._holds = np.ascontiguousarray(self._places.T > 0)
        # Whole numbers this small add up exactly, so ties fall the same way on every processor.
        self._weights = np.array(weights, np.float32)
        self._total = float(sum(weights))

    def matches(self, pattern: str, tried: Set[str]) -> Matches:
        # A word fits when it has every tried letter in just the places shown: none, for a miss.
        wanted = dict.fromkeys(tried, 0)
        for position, letter in enumerate(pattern):
            if letter != HIDDEN:
                wanted[letter] |= 1 << position
        rows = self._places.take([INDEX[letter] for letter in wanted], axis=0)
        column = np.array(list(wanted.values()), rows.dtype)[:, None]
        (fitting,) = (rows == column).all(axis=0).nonzero()
        if not len(fitting):
            return NO_MATCHES
        weights = self._weights.take(fitting)
        total = float(weights.sum())
        holds = self._holds.take(fitting, axis=0).astype(np.float32)
        return Matches(len(fitting), total / self._total, (weights @ holds).astype(float) / total)


class Dictionary:
    def __init__(self, shelves: dict[int, Shelf]) -> None:
        self._shelves = shelves
        self._opening = lru_cache(OPENINGS_REMEMBERED)(self._search)

    @classmethod
    def read(cls, file: IO[bytes]) -> Self:
        """Read gzipped lines, each a word and its whole-number weight."""
        words: dict[int, list[bytes]] = {}
        weights: dict[int, list[int]] = {}
        with gzip.open(file) as lines:
            for line in lines:
                word, weight = line.split()
                words.setdefault(len(word), []).append(word)
                weights.setdefault(len(word), []).append(int(weight))
        return cls({length: Shelf(words[length], weights[length]) for length in words})

    def __contains__(self, word: str) -> bool:
        letters = set(word)
        return letters <= INDEX.keys() and self.matches(word, letters).words > 0

    def matches(self, pattern: str, tried: Set[str]) -> Matches:
        """`tried` must include the letters that the pattern shows."""
        if len(tried) <= OPENING_LETTERS:
            return self._opening(pattern, frozenset(tried))
        return self._search(pattern, tried)

    def _search(self, pattern: str, tried: Set[str]) -> Matches:
        shelf = self._shelves.get(len(pattern))
        return shelf.matches(pattern, tried) if shelf else NO_MATCHES
