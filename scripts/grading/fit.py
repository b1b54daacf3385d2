"""Rewrites each language's grading.toml from the simulated player's games.

It plays 60 games of each bundled answer and of 1,500 everyday words, and fits the model by ridge
regression. A table of the player's own results for bundled answers predicted other players' misses
no better than the model, so there is none.
"""

import argparse
import statistics
import zlib
from collections.abc import Mapping
from random import Random

import numpy as np

from hangman.engine.alphabet import Alphabet
from hangman.engine.puzzle import DIFFICULTIES
from hangman.languages import ALPHABETS
from hangman.words.bundled import SENTENCES
from hangman.words.grading import Model
from scripts.grading.player import Player, everyday_words
from scripts.solver.sources import FOLDERS, bundled_answers

GAMES = 60
# Packs have few of the short and inflected words that people host.
EVERYDAY_WORDS = 1500
# The greatest count of letters, of different letters and of spaces that has its own term.
MOST_COUNTED = (24, 16, 3)
RIDGE = 0.3
DIGITS = 3


def is_held_out(answer: str, alphabet: Alphabet) -> bool:
    """A fifth of all answers are never fitted to, so that the model can be measured on them."""
    return zlib.crc32(alphabet.fold(answer).encode()) % 5 == 0


def mean_misses(player: Player, answer: str) -> float:
    rng = Random(answer)
    return statistics.fmean(player.misses(answer, rng) for _ in range(GAMES))


def features(answer: str, alphabet: Alphabet) -> list[float]:
    """What each term of a `Model` is multiplied by, in the order of its fields."""
    keys = alphabet.fold(answer)
    counts = (len(keys), len(set(keys)), answer.count(" "))
    return [
        *(float(key in keys) for key in alphabet.keys),
        *(keys.count(key) / len(keys) for key in alphabet.keys),
        *(
            float(min(count, most) == each)
            for count, most in zip(counts, MOST_COUNTED, strict=True)
            for each in range(most + 1)
        ),
    ]


def fit(misses: Mapping[str, float], alphabet: Alphabet) -> Model:
    """Ridge regression on the root of the misses, whose spread is more even than theirs."""
    rows = np.array([features(answer, alphabet) for answer in misses])
    wanted = np.sqrt(list(misses.values()))
    # Fitted around the mean, so that a count that never occurred adds nothing.
    penalty = RIDGE * np.eye(rows.shape[1])
    weights = np.linalg.solve(rows.T @ rows + penalty, rows.T @ (wanted - wanted.mean()))
    terms = iter(weights.round(DIGITS).tolist())
    held, share = ({key: next(terms) for key in alphabet.keys} for _ in range(2))
    return Model(held, share, *([next(terms) for _ in range(most + 1)] for most in MOST_COUNTED))


def as_toml(model: Model, cuts: list[float]) -> str:
    lines = ["# Written by scripts/grading/fit.py. See docs/words.md.", f"cuts = {cuts}"]
    lines += ["", "[model]"]
    for name, terms in model._asdict().items():
        if isinstance(terms, dict):
            pairs = ", ".join(f'"{key}" = {term}' for key, term in terms.items())
            lines.append(f"{name} = {{ {pairs} }}")
        else:
            lines.append(f"{name} = {terms}")
    return "\n".join(lines) + "\n"


def write(language: str) -> None:
    alphabet, player, packs = ALPHABETS[language], Player(language), bundled_answers(language)
    answers = [answer for pack in packs.values() for answer in pack]
    everyday = everyday_words(language)
    answers += Random(0).sample(everyday, min(EVERYDAY_WORDS, len(everyday)))
    fitted = (answer for answer in answers if not is_held_out(answer, alphabet))
    model = fit({answer: mean_misses(player, answer) for answer in fitted}, alphabet)
    drawn = (answer for name, pack in packs.items() if name != SENTENCES for answer in pack)
    scores = [model.score(answer, alphabet) for answer in drawn]
    cuts = [round(cut, DIGITS) for cut in statistics.quantiles(scores, n=len(DIFFICULTIES))]
    (FOLDERS / language / "grading.toml").write_text(as_toml(model, cuts), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", action="append", choices=ALPHABETS, help="default: all")
    for language in parser.parse_args().language or ALPHABETS:
        write(language)


if __name__ == "__main__":
    main()
