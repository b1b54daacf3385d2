"""The listed words, indexed to find those that fit a pattern."""

from collections.abc import Iterator, Set
from typing import IO, NamedTuple, Self

import numpy as np

from hangman.solver.letter_sets import LETTER_SET, weight_by_letter
from hangman.solver.letters import HIDDEN, Floats, Integers

# A weight is stored as one byte, its rank: log2(weight) in these steps. Whole numbers add up
# exactly, so ties fall the same way on every processor.
RANKS_PER_DOUBLING = 3
WEIGHT_OF_RANK = np.exp2(np.arange(96) / RANKS_PER_DOUBLING + 3).round()


class Matches(NamedTuple):
    """The words that fit a pattern."""

    letters: Integers  # a row for each position and a column a word
    likelihood: float  # their share of the weight of all words of that length
    chances: Floats  # for each key, the share of their weight in words that hold it

    @property
    def words(self) -> int:
        return int(self.letters.shape[1])


class Shelf:
    """The words of one length."""

    def __init__(self, letters: Integers, ranks: Integers, trusted: Integers) -> None:
        """`letters` holds indices of keys, in a row for each position and a column a word."""
        self.letters = letters
        self.ranks = ranks
        self.trusted = trusted
        self.holds = np.zeros(len(ranks), LETTER_SET)
        for row in letters:
            self.holds |= 1 << row.astype(LETTER_SET)
        self.total = float(WEIGHT_OF_RANK.take(ranks).sum())


class Dictionary:
    def __init__(self, keys: str, shelves: dict[int, Shelf]) -> None:
        self.keys = keys
        self.shelves = shelves
        self._index = {letter: index for index, letter in enumerate(keys)}

    @classmethod
    def read(cls, file: IO[bytes]) -> Self:
        """Read the keys, and an array a length: its letters, then a row of ranks and of trust."""
        with np.load(file) as arrays:
            tables = [arrays[name] for name in arrays if name != "keys"]
            keys = str(arrays["keys"])
        return cls(keys, {len(rows) - 2: Shelf(rows[:-2], rows[-2], rows[-1]) for rows in tables})

    def entries(self) -> Iterator[tuple[str, float, bool]]:
        """Each word, its weight, and whether it is trusted to be a real word."""
        spelled = np.array(list(self.keys))
        for length, shelf in self.shelves.items():
            words = np.ascontiguousarray(spelled[shelf.letters.T]).view(f"U{length}").ravel()
            weights = WEIGHT_OF_RANK.take(shelf.ranks)
            trusted = shelf.trusted.astype(bool)
            yield from zip(words.tolist(), weights.tolist(), trusted.tolist(), strict=True)

    def trusts(self, word: str) -> bool:
        shelf, letters = self.shelves.get(len(word)), set(word)
        if not shelf or not letters <= self._index.keys():
            return False
        return bool(shelf.trusted.take(self._fitting(shelf, word, letters)).any())

    def matches(self, pattern: str, tried: Set[str]) -> Matches:
        """`tried` must include the letters that the pattern shows."""
        shelf = self.shelves.get(len(pattern))
        if not shelf or not len(fitting := self._fitting(shelf, pattern, tried)):
            return Matches(np.zeros((len(pattern), 0), np.uint8), 0.0, np.zeros(len(self.keys)))
        weights = WEIGHT_OF_RANK.take(shelf.ranks.take(fitting))
        total = float(weights.sum())
        by_letter = weight_by_letter(shelf.holds.take(fitting), weights, len(self.keys))
        return Matches(shelf.letters.take(fitting, axis=1), total / shelf.total, by_letter / total)

    def _fitting(self, shelf: Shelf, pattern: str, tried: Set[str]) -> Integers:
        """A word fits when it has every tried letter in just the places shown: none, for a miss."""
        shown = set(pattern) - {HIDDEN}
        fitting = np.flatnonzero(shelf.holds & self._bits(tried) == self._bits(shown))
        if not shown:
            return fitting
        as_shown = np.full(len(self.keys), len(self.keys), np.uint8)
        for letter in shown:
            as_shown[self._index[letter]] = self._index[letter]
        wanted = np.array([self._index.get(cell, len(self.keys)) for cell in pattern], np.uint8)
        patterns = as_shown.take(shelf.letters.take(fitting, axis=1))
        return fitting.compress((patterns == wanted[:, None]).all(axis=0))

    def _bits(self, letters: Set[str]) -> int:
        return sum(1 << self._index[letter] for letter in letters)
