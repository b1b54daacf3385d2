"""How hard a puzzle is for a player who knows everyday words. See docs/words.md."""

import tomllib
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from hangman.engine.alphabet import Alphabet
from hangman.engine.puzzle import DIFFICULTIES
from hangman.languages import ALPHABETS, LANGUAGES


class Model(NamedTuple):
    """Terms that add up to a score, which rises with the simulated player's misses."""

    by_key_held: dict[str, float]
    by_key_share: dict[str, float]
    by_letters: list[float]
    by_different_letters: list[float]
    by_spaces: list[float]

    def score(self, answer: str, alphabet: Alphabet) -> float:
        keys = alphabet.fold(answer)
        different = dict.fromkeys(keys)  # a set's order, and so the sum's rounding, would vary
        return (
            sum(map(self.by_key_held.__getitem__, different))
            + sum(map(self.by_key_share.__getitem__, keys)) / len(keys)
            + _term(self.by_letters, len(keys))
            + _term(self.by_different_letters, len(different))
            + _term(self.by_spaces, answer.count(" "))
        )


def grade(answer: str, language: str) -> str:
    """The difficulty of a tidy answer that has at least one letter."""
    model, cuts = _fitted(language)
    return DIFFICULTIES[bisect_left(cuts, model.score(answer, ALPHABETS[language]))]


@cache
def _fitted(language: str) -> tuple[Model, list[float]]:
    """The model, and the highest scores of an easy and a medium puzzle."""
    told = tomllib.loads((LANGUAGES[language].folder / "grading.toml").read_text("utf-8-sig"))
    return Model(**told["model"]), told["cuts"]


def _term(by_count: list[float], count: int) -> float:
    return by_count[count] if count < len(by_count) else by_count[-1]
