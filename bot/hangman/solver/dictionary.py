"""The known words, indexed to find those that fit a pattern."""

import gzip
from collections.abc import Sequence, Set
from typing import IO, NamedTuple, Self

import numpy as np

from hangman.solver.letters import ALPHABET, HIDDEN, INDEX, Floats


class Matches(NamedTuple):
    """The words that fit a pattern."""

    words: int
    likelihood: float  # their share of the weight of all words of that length
    chances: Floats  # for each letter, the share of their weight in words that hold it


NO_MATCHES = Matches(0, 0.0, np.zeros(len(ALPHABET)))


class Shelf:
    """The words of one length."""

    def __init__(self, words: Sequence[bytes], weights: Sequence[float]) -> None:
        length = len(words[0])
        letters = np.frombuffer(b"".join(words), np.uint8).reshape(-1, length) - ord("a")
        # Bit p of places[letter, word] says the letter is at position p. A word fits a pattern
        # exactly when the two agree on this number for every tried letter, hit or miss.
        self._places = np.zeros((len(ALPHABET), len(words)), np.min_scalar_type(2**length - 1))
        for position in range(length):
            self._places[letters[:, position], np.arange(len(words))] |= 1 << position
        self._holds = np.ascontiguousarray(self._places.T > 0)
        self._weights = (np.array(weights) / sum(weights)).astype(np.float32)
        self._everything = Matches(len(words), 1.0, self._weights @ self._holds)

    def matches(self, pattern: str, tried: Set[str]) -> Matches:
        if not tried:
            return self._everything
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
        return Matches(len(fitting), total, weights @ holds / total)


class Dictionary:
    def __init__(self, shelves: dict[int, Shelf]) -> None:
        self._shelves = shelves

    @classmethod
    def read(cls, file: IO[bytes]) -> Self:
        """Read gzipped lines, each a word and its weight."""
        words: dict[int, list[bytes]] = {}
        weights: dict[int, list[float]] = {}
        with gzip.open(file) as lines:
            for line in lines:
                word, weight = line.split()
                words.setdefault(len(word), []).append(word)
                weights.setdefault(len(word), []).append(float(weight))
        return cls({length: Shelf(words[length], weights[length]) for length in words})

    def __contains__(self, word: str) -> bool:
        letters = set(word)
        return letters <= INDEX.keys() and self.matches(word, letters).words > 0

    def matches(self, pattern: str, tried: Set[str]) -> Matches:
        """`tried` must include the letters that the pattern shows."""
        shelf = self._shelves.get(len(pattern))
        return shelf.matches(pattern, tried) if shelf else NO_MATCHES
