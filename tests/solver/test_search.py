"""The search behind the book, against trying every letter in plain Python."""

import random
import shutil
from collections import defaultdict
from functools import cache

import numpy as np
import pytest

from hangman.solver import mask_of
from scripts.solver.search import Position, searching

KEYS = "abcdefg"

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


@pytest.mark.parametrize("lives", [1, 2, 3])
def test_at_full_width_it_finds_the_least_loss(lives: int) -> None:
    rng = random.Random(lives)
    weights = {"".join(rng.choices(KEYS, k=3)): rng.random() for _ in range(80)}
    shares = {word: weight / sum(weights.values()) for word, weight in weights.items()}

    @cache
    def least(words: tuple[str, ...], tried: frozenset[str], lives: int) -> float:
        if not lives:
            return sum(shares[word] for word in words)
        return min((after(words, tried, lives, key) for key in set(KEYS) - tried), default=0)

    def after(words: tuple[str, ...], tried: frozenset[str], lives: int, key: str) -> float:
        outcomes = defaultdict(list)
        for word in words:
            outcomes[mask_of(word, {key})].append(word)
        return sum(
            least(tuple(alike), tried | {key}, lives - (key not in mask))
            for mask, alike in outcomes.items()
            if len(alike) > 1 or (lives == 1 and key not in mask)
        )

    start = Position(np.arange(len(shares)), frozenset(), lives)
    with searching(KEYS, shares, width=len(KEYS), least_share=0) as loss_after:
        for key in KEYS:
            expected = after(tuple(shares), frozenset(), lives, key)
            # Cut short first, so that the exact answer must get past a memo full of bounds.
            assert expected / 2 <= loss_after(start, key, expected / 2) <= expected + 1e-9
            assert loss_after(start, key, 1) == pytest.approx(expected)
