"""A letter n-gram model of a language's spelling, for words that are not in the dictionary."""

from collections.abc import Iterator, Set
from typing import IO, NamedTuple, Self

import numpy as np

from hangman.solver.letter_sets import weight_by_letter
from hangman.solver.letters import HIDDEN, Floats, Integers

# The symbols are the keys and, last, the boundary before and after a word.
# A context is packed into an integer, newest symbol lowest, each stored as its index plus one.
SYMBOL_BITS = 6
# A probability is stored as one byte, its cost: -log2(probability) in these steps.
COST_STEPS_PER_BIT = 3
PROBABILITY_OF_COST = np.exp2(-np.arange(256) / COST_STEPS_PER_BIT)
# A filling's name has a digit for each blank. The base is odd, so every digit outlasts an overflow.
NAME_BASE = 67


class Estimate(NamedTuple):
    likelihood: float  # the probability that a word fits the pattern, its length included
    chances: Floats  # for each letter, the probability that it is hidden in such a word


class Fillings(NamedTuple):
    """Ways to fill the blanks of a pattern."""

    likelihood: float
    weights: Floats  # these add up to one
    names: Integers
    used: Integers  # a bit for each letter put into a blank


def names_of(pattern: str, words: Integers) -> Integers:
    """The name of the filling that spells each word, from a column of letters a word."""
    names = np.zeros(words.shape[1], np.int64)
    for shown, letters in zip(pattern, words, strict=True):
        if shown == HIDDEN:
            names = names * NAME_BASE + letters
    return names


def newest(contexts: Integers, symbols: int) -> Integers:
    """Each context cut down to its last few symbols."""
    return contexts & ((1 << SYMBOL_BITS * symbols) - 1)


def generations(contexts: Integers) -> Iterator[tuple[slice, Integers]]:
    """The sorted contexts of 1, 2, 3... symbols: where they lie, and where their parents do.

    A context's parent is the same context without its oldest symbol. The empty one comes first.
    """
    start, length = 1, 1
    while start < len(contexts):
        span = slice(start, int(np.searchsorted(contexts, 1 << SYMBOL_BITS * length)))
        yield span, np.searchsorted(contexts, newest(contexts[span], length - 1))
        start, length = span.stop, length + 1


def transitions(contexts: Integers, symbols: int) -> Integers:
    """For each context and symbol, the longest known context that reading the symbol leaves."""
    table = np.zeros((len(contexts), symbols), np.int32)
    for span, parents in generations(contexts):
        before = np.searchsorted(contexts, contexts[span] >> SYMBOL_BITS)
        table[before, newest(contexts[span], 1) - 1] = np.arange(span.start, span.stop)
        # The rows are all in range; unlike the default, "clip" needs no temporary copy.
        table[: span.start].take(parents, axis=0, out=table[span], mode="clip")
    return table


def thin(weights: Floats, limit: int) -> tuple[Integers, Floats]:
    """Choose at most `limit` entries, and weights that let them stand for the rest.

    Heavy entries all stay. Light ones are sampled at even steps, where a plain beam would drop
    them all and so overrate the common letters.
    """
    if len(weights) <= limit:
        return np.arange(len(weights)), weights
    running = weights.cumsum()
    step = running[-1] / limit
    steps_passed = np.zeros(len(weights) + 1, np.int32)
    steps_passed[1:] = running / step + 0.5
    (kept,) = (steps_passed[1:] > steps_passed[:-1]).nonzero()
    return kept, np.maximum(weights.take(kept), step)


class SpellingModel:
    def __init__(self, keys: str, contexts: Integers, costs: Integers) -> None:
        """`contexts` is sorted; `costs` has a row for each and a column for each symbol."""
        self._costs = costs
        self._next = transitions(contexts, len(keys) + 1)
        self._index = {letter: index for index, letter in enumerate(keys)}

    @classmethod
    def read(cls, file: IO[bytes], keys: str) -> Self:
        """Read the two arrays, which are stored as differences because that halves the file."""
        with np.load(file) as arrays:
            contexts, costs = arrays["context_gaps"].cumsum(), arrays["costs_over_parent"]
        for span, parents in generations(contexts):
            costs[span] += costs[parents]
        return cls(keys, contexts, costs)

    def estimate(self, pattern: str, tried: Set[str], spellings: int, listed: Integers) -> Estimate:
        """Leaves out the `listed` words, which fit the pattern: a column of letters each."""
        likelihood, weights, names, used = self.fill(pattern, tried, spellings)
        if listed.size:
            theirs = np.sort(names_of(pattern, listed))
            weights = weights * (theirs.take(theirs.searchsorted(names), mode="clip") != names)
        unlisted = float(weights.sum())
        chances = weight_by_letter(used, weights, len(self._index)) / (unlisted or 1)
        return Estimate(likelihood * unlisted, chances)

    def fill(self, pattern: str, tried: Set[str], spellings: int) -> Fillings:
        """Fill in the pattern from the left, keeping up to `spellings` weighted ways to do it."""
        boundary, symbols = len(self._index), len(self._index) + 1
        untried = np.array([index for key, index in self._index.items() if key not in tried])
        states = self._next[:1, boundary]
        weights: Floats = np.ones(1)
        names = used = np.zeros(1, np.int64)
        likelihood = 1.0
        for shown in [*pattern, None]:
            if shown == HIDDEN:
                costs = self._costs.take(states, axis=0).take(untried, axis=1)
                branches = weights[:, None] * PROBABILITY_OF_COST.take(costs)
                kept, weights = thin(branches.ravel(), spellings)
                parents, choices = np.divmod(kept, len(untried))
                letters = untried.take(choices)
                states = self._next.take(states.take(parents) * symbols + letters)
                used = used.take(parents) | 1 << letters
                names = names.take(parents) * NAME_BASE + letters
            else:
                cells = states * symbols + (self._index[shown] if shown else boundary)
                weights = weights * PROBABILITY_OF_COST.take(self._costs.take(cells))
                states = self._next.take(cells)
            total = float(weights.sum())
            likelihood *= total
            weights /= total  # a long run of gibberish would otherwise underflow
        return Fillings(likelihood, weights, names, used)
