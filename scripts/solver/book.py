"""Finds the positions where the likeliest letter is not the one that wins most games.

Among _ight or _ill, a letter that tells the candidates apart can be worth more than one that
probably hits. Looking ahead is too slow for a move, so it is done here, once.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hangman.solver import mask_of
from hangman.solver.dictionary import letter_places
from hangman.solver.letters import INDEX, Integers, likeliest
from scripts.solver.games import LIVES

LENGTHS = range(2, 11)  # longer dictionary words are never lost
LETTERS_CONSIDERED = 6
# The gain in winning chance that a move needs. Smaller ones only fit the errors in the weights.
MIN_GAIN = 0.01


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

    def __init__(self, weights: Mapping[str, int]) -> None:
        self._words = list(weights)
        self._weights = np.array(list(weights.values()), float)
        self._places = letter_places([word.encode() for word in weights])
        self._holds = (self._places.T > 0).astype(float, order="C")
        self._losses: dict[tuple[bytes, int], float] = {}

    def moves(self, position: Position) -> Iterator[Entry]:
        """The book from here on: each choice is judged by playing the likeliest letter after it."""
        usual_loss = self._loss(position)
        if not position.lives or not usual_loss:
            return
        scores = self._scores(position)
        letters: list[str] = []
        for _ in range(LETTERS_CONSIDERED):
            letters.append(likeliest(scores, position.tried.union(letters)))
        best = min(letters, key=lambda letter: self._loss_after(position, letter))
        gain = (usual_loss - self._loss_after(position, best)) / self._weight(position)
        if gain > MIN_GAIN:
            word = self._words[position.candidates[0]]
            misses = "".join(sorted(position.tried.difference(word)))
            yield Entry(mask_of(word, position.tried), misses, best)
        else:
            best = letters[0]
        for outcome in self._outcomes(position, best):
            yield from self.moves(outcome)

    def _weight(self, position: Position) -> float:
        return float(self._weights[position.candidates].sum())

    def _scores(self, position: Position) -> list[float]:
        words = position.candidates
        return list((self._weights[words] @ self._holds[words]).tolist())

    def _outcomes(self, position: Position, letter: str) -> Iterator[Position]:
        places = self._places[INDEX[letter]][position.candidates]
        for shown in np.unique(places):
            lives = position.lives if shown else position.lives - 1
            yield Position(position.candidates[places == shown], position.tried | {letter}, lives)

    def _loss(self, position: Position) -> float:
        """The weight of the words lost from here by always playing the likeliest letter."""
        if not position.lives:
            return self._weight(position)
        if len(position.candidates) <= position.lives:
            return 0  # each miss rules out at least one word
        key = (position.candidates.tobytes(), position.lives)
        if key not in self._losses:
            letter = likeliest(self._scores(position), position.tried)
            self._losses[key] = self._loss_after(position, letter)
        return self._losses[key]

    def _loss_after(self, position: Position, letter: str) -> float:
        return sum(self._loss(outcome) for outcome in self._outcomes(position, letter))


def moves(weights: Mapping[str, int]) -> Iterator[Entry]:
    for length in LENGTHS:
        words = {word: weights[word] for word in sorted(weights) if len(word) == length}
        yield from Planner(words).moves(Position(np.arange(len(words)), frozenset(), LIVES))
