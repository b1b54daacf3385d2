"""Trains the spelling model: an interpolated n-gram model that keeps only common contexts."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from hangman.solver.letters import Floats, Integers
from hangman.solver.spelling import (
    COST_STEPS_PER_BIT,
    SYMBOL_BITS,
    generations,
    newest,
)

# Kneser-Ney passes a count of one up to the shorter context; a small power fits words better.
PASSED_UP_POWER = 0.3
DISCOUNT = 0.85
PARENT_PSEUDO_COUNT = 0.5
MAX_COST = 20 * COST_STEPS_PER_BIT


def indices(symbols: str, text: str) -> Integers:
    numbered = text.translate({ord(symbol): index for index, symbol in enumerate(symbols)})
    return np.frombuffer(numbered.encode("ascii"), np.uint8)


def events(keys: str, words: Sequence[str], longest: int) -> tuple[Integers, Integers]:
    """Every letter and word ending in `words`: its packed context, and its symbol."""
    symbols = indices(keys + " ", f" {' '.join(words)} ").astype(np.int64)
    contexts = np.zeros(len(symbols) - 1, np.int64)
    in_word = np.ones(len(contexts), bool)
    for age in range(longest):
        earlier = np.roll(symbols, age)[:-1]
        contexts |= (earlier + 1) * in_word << SYMBOL_BITS * age
        in_word &= earlier != len(keys)
    return contexts, symbols[1:]


def common_contexts(histories: Integers, min_occurrences: Sequence[int]) -> Integers:
    """The minimums must not fall, so that every part of a kept context is kept too."""
    kept: list[Integers] = [np.zeros(1, np.int64)]
    for length, minimum in enumerate(min_occurrences, start=1):
        contexts, occurrences = np.unique(newest(histories, length), return_counts=True)
        full_length = contexts != newest(contexts, length - 1)
        kept.append(contexts[full_length & (occurrences >= minimum)])
    return np.concatenate(kept)


def longest_known(contexts: Integers, histories: Integers, longest: int) -> Integers:
    rows = np.zeros(len(histories), np.int64)
    for length in range(1, longest + 1):
        wanted = newest(histories, length)
        found = np.searchsorted(contexts, wanted).clip(max=len(contexts) - 1)
        rows = np.where(contexts[found] == wanted, found, rows)
    return rows


def smooth(contexts: Integers, counts: Floats) -> Floats:
    """Turn counts, each made in its longest context only, into probabilities."""
    counts = counts.copy()
    passed_up = np.zeros_like(counts)
    for span, parents in reversed(list(generations(contexts))):
        passed_up[span] = np.minimum(counts[span], counts[span] ** PASSED_UP_POWER)
        np.add.at(counts, parents, passed_up[span])
    probabilities = np.empty_like(counts)
    probabilities[0] = (counts[0] + 1) / (counts[0] + 1).sum()
    for span, parents in generations(contexts):
        discounts = DISCOUNT * passed_up[span]
        borrowed = discounts.sum(axis=1, keepdims=True) + PARENT_PSEUDO_COUNT
        mass = counts[span] - discounts + borrowed * probabilities[parents]
        probabilities[span] = mass / mass.sum(axis=1, keepdims=True)
    return probabilities


def train(
    keys: str, training: Mapping[str, float], min_occurrences: Sequence[int]
) -> tuple[Integers, Integers]:
    """The contexts and costs of a `SpellingModel`, from words and how much each counts."""
    words = sorted(training)
    histories, symbols = events(keys, words, len(min_occurrences))
    weights = np.repeat([training[word] for word in words], [len(word) + 1 for word in words])
    width = len(keys) + 1
    contexts = common_contexts(histories, min_occurrences)
    cells = longest_known(contexts, histories, len(min_occurrences)) * width + symbols
    counts = np.bincount(cells, weights, len(contexts) * width).astype(float).reshape(-1, width)
    costs = np.round(-np.log2(smooth(contexts, counts)) * COST_STEPS_PER_BIT)
    return contexts, costs.clip(max=MAX_COST).astype(np.uint8)


def write(path: Path, contexts: Integers, costs: Integers) -> None:
    """The inverse of `SpellingModel.read`."""
    over_parent = costs.copy()
    for span, parents in generations(contexts):
        over_parent[span] -= costs[parents]  # wraps around, and wraps back when read
    np.savez_compressed(
        path, context_gaps=np.diff(contexts, prepend=0), costs_over_parent=over_parent
    )
