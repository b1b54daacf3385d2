"""Finds the positions where the solver's own letter is not the one that wins most games.

Among _ight or _ill, a letter that tells the candidates apart can be worth more than one that
probably hits. Looking ahead is too slow for a move, so it is done here, once.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from hangman.solver import Solver, mask_of
from hangman.solver.dictionary import Dictionary
from hangman.solver.letters import HIDDEN
from hangman.solver.spelling import NAME_BASE, SpellingModel
from scripts.solver.games import LIVES
from scripts.solver.search import LossAfter, Position, places_of, searching
from scripts.solver.sources import Recipe

# For each length, how many of the likeliest letters are tried. Longer listed words are seldom lost.
WIDTHS = {3: 6, 4: 10, 5: 7, 6: 7, 7: 5, 8: 4}
# These stand for the unlisted words of a length.
MADE_UP_WORDS = 30_000


class Entry(NamedTuple):
    mask: str
    misses: str
    letter: str


class Planner:
    """Plays out every word of one length at once."""

    def __init__(
        self, solver: Solver, shares: Mapping[str, float], loss_after: LossAfter, recipe: Recipe
    ) -> None:
        self._solver, self._keys, self._loss_after = solver, solver.dictionary.keys, loss_after
        self._words, self._shares = list(shares), np.array(list(shares.values()))
        self._places = places_of(self._keys, self._words)
        self._width, self._recipe = WIDTHS[len(self._words[0])], recipe

    def moves(self, position: Position) -> Iterator[Entry]:
        """The book from here on."""
        words, tried, lives = position
        if not lives or self._shares[words].sum() < self._recipe.book_share:
            return
        mask = mask_of(self._words[words[0]], tried)
        if HIDDEN not in mask:
            return
        # With one listed word or none, the search would only learn the made-up words by heart.
        if self._solver.dictionary.matches(mask, tried).words <= 1:
            return
        usual = self._solver.guess(mask, tried).letter
        best = self._best(position, usual)
        if best != usual:
            yield Entry(mask, "".join(sorted(tried.difference(mask))), best)
        places = self._places[words, self._keys.index(best)]
        for shown in sorted(set(places.tolist())):
            outcome = Position(words[places == shown], tried | {best}, lives - (not shown))
            yield from self.moves(outcome)

    def _best(self, position: Position, usual: str) -> str:
        shares = self._shares[position.words]
        by_key = dict(zip(self._keys, shares @ (self._places[position.words] > 0), strict=True))
        possible = [key for key in self._keys if by_key[key] and key not in position.tried]
        # A smaller gain would only fit the errors in the weights.
        least_gain = self._recipe.book_gain * shares.sum()
        best, to_beat = usual, self._loss_after(position, usual, 1) - least_gain
        for letter in sorted(possible, key=lambda key: -by_key[key])[: self._width]:
            if to_beat > 0 and (loss := self._loss_after(position, letter, to_beat)) < to_beat:
                best, to_beat = letter, loss
        return best


def made_up_words(spelling: SpellingModel, keys: str, length: int) -> dict[str, float]:
    """A sample of the spelling model's words of one length, with the probability of each."""
    likelihood, weights, names, _ = spelling.fill(HIDDEN * length, frozenset(), MADE_UP_WORDS)
    letters = names[:, None] // NAME_BASE ** np.arange(length)[::-1] % NAME_BASE
    words = ("".join(keys[letter] for letter in word) for word in letters.tolist())
    return dict(zip(words, (likelihood * weights).tolist(), strict=True))


def moves(dictionary: Dictionary, spelling: SpellingModel, recipe: Recipe) -> Iterator[Entry]:
    keys, solver = dictionary.keys, Solver(dictionary, spelling, book={}, one_letter_words="")
    weights = {word: weight for word, weight, _ in dictionary.entries()}
    scale = (1 - recipe.unlisted_share) / sum(weights.values())
    for length, width in WIDTHS.items():
        made_up = made_up_words(spelling, keys, length)
        shares = {word: recipe.unlisted_share * chance for word, chance in made_up.items()}
        shares |= {word: scale * weight for word, weight in weights.items() if len(word) == length}
        with searching(keys, shares, width, recipe.book_share) as loss_after:
            start = Position(np.arange(len(shares)), frozenset(), LIVES)
            yield from Planner(solver, shares, loss_after, recipe).moves(start)
