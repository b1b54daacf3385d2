"""Finds the positions where the likeliest letter is not the one that wins most games.

Among _ight or _ill, a letter that tells the candidates apart can be worth more than one that
probably hits. Looking ahead is too slow for a move, so it is done here, once.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hangman.solver import mask_of
from hangman.solver.letters import Integers, likeliest
from scripts.solver.games import LIVES
from scripts.solver.ngrams import indices

LENGTHS = range(3, 8)  # longer dictionary words are hardly ever lost
WORDS_A_LENGTH = 8000
LETTERS_CONSIDERED = 8
DEPTH = 2
# The gain in winning chance that a move needs. Smaller ones only fit the errors in the weights.
MIN_GAIN = 0.002
# Positions that a smaller share of games reach are not worth the time.
MIN_SHARE = 0.001


class Entry(NamedTuple):
    mask: str
    misses: str
    letter: str


@dataclass(frozen=True)
class Position:
    candidates: Integers
    tried: frozenset[str]
    lives: int


class Planner:
    """Plays out every word of one length at once."""

    def __init__(self, keys: str, weights: Mapping[str, float]) -> None:
        self._keys = keys
        self._words = list(weights)
        self._weights = np.array(list(weights.values()), float)
        self._least_weight = MIN_SHARE * self._weights.sum()
        letters = indices(keys, "".join(weights)).reshape(len(weights), -1)
        # Bit p of [letter, word] says that the letter is at position p.
        self._places = (letters == np.arange(len(keys))[:, None, None]) @ (
            1 << np.arange(letters.shape[1])
        )
        self._holds = (self._places.T > 0).astype(float, order="C")
        self._losses: dict[tuple[bytes, int, int], float] = {}

    def moves(self, position: Position) -> Iterator[Entry]:
        """The book from here on."""
        if self._weight(position) < self._least_weight or not position.lives:
            return
        if not self._loss(position, 0):
            return
        best = self._choice(position, DEPTH)
        if best != self._choice(position, 0):
            word = self._words[position.candidates[0]]
            misses = "".join(sorted(position.tried.difference(word)))
            yield Entry(mask_of(word, position.tried), misses, best)
        for outcome in self._outcomes(position, best):
            yield from self.moves(outcome)

    def _choice(self, position: Position, depth: int) -> str:
        """At depth 0 the likeliest letter; deeper, the best if play goes on one level less deep."""
        scores = self._scores(position)
        letters = [likeliest(self._keys, scores, position.tried)]
        if not depth:
            return letters[0]
        for _ in range(LETTERS_CONSIDERED - 1):
            letter = likeliest(self._keys, scores, position.tried.union(letters))
            if not letter or not scores[self._keys.index(letter)]:
                break
            letters.append(letter)
        losses = [self._loss_after(position, letter, depth - 1) for letter in letters]
        if losses[0] - min(losses) > MIN_GAIN * self._weight(position):
            return letters[losses.index(min(losses))]
        return letters[0]

    def _weight(self, position: Position) -> float:
        return float(self._weights[position.candidates].sum())

    def _scores(self, position: Position) -> list[float]:
        words = position.candidates
        return list((self._weights[words] @ self._holds[words]).tolist())

    def _outcomes(self, position: Position, letter: str) -> Iterator[Position]:
        places = self._places[self._keys.index(letter)][position.candidates]
        for shown in sorted(set(places.tolist())):
            lives = position.lives if shown else position.lives - 1
            yield Position(position.candidates[places == shown], position.tried | {letter}, lives)

    def _loss(self, position: Position, depth: int) -> float:
        """The weight of the words lost from here, when every letter is chosen at this depth."""
        if not position.lives:
            return self._weight(position)
        if len(position.candidates) <= position.lives:
            return 0  # each miss rules out at least one word
        if depth and (self._weight(position) < self._least_weight or not self._loss(position, 0)):
            depth = 0
        key = (position.candidates.tobytes(), position.lives, depth)
        if key not in self._losses:
            self._losses[key] = self._loss_after(position, self._choice(position, depth), depth)
        return self._losses[key]

    def _loss_after(self, position: Position, letter: str, depth: int) -> float:
        return sum(self._loss(outcome, depth) for outcome in self._outcomes(position, letter))


def moves(keys: str, weights: Mapping[str, float]) -> Iterator[Entry]:
    heaviest_first = sorted(weights, key=lambda word: (-weights[word], word))
    for length in LENGTHS:
        words = [word for word in heaviest_first if len(word) == length][:WORDS_A_LENGTH]
        if words:
            planner = Planner(keys, {word: weights[word] for word in words})
            yield from planner.moves(Position(np.arange(len(words)), frozenset(), LIVES))
