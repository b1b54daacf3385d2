"""Compares spelling models trained on SCOWL, each playing the tuning words alone."""

import re
import statistics
from collections.abc import Iterable, Mapping, Sequence, Set

import numpy as np

from hangman.languages import ALPHABETS
from hangman.solver import Guess, load
from hangman.solver.letters import Floats, likeliest
from hangman.solver.solver import MAX_SPELLINGS
from hangman.solver.spelling import SpellingModel
from scripts.solver import corpus, ngrams, priors, sources
from scripts.solver.games import Guesser, play

KEYS = ALPHABETS["en"].keys
STEM_LETTERS = 5
LONGEST_ENDING = 4
AFFIXED = re.compile(
    "(?:un|non|re|pre|anti|over|under|semi|sub|super|mis|dis)?(.{4,}?)"
    "(?:s|e|y|i|a|ed|ing|er|or|est|ly|ness|less|ful|ish|ism|ist|ic|al|it|ous|iv|abl|abil|iz|at|ion"
    "|ment|an|ant|ent|anc|enc|like)*"
)


def trained(levels: Mapping[str, int], min_occurrences: Sequence[int] = ()) -> SpellingModel:
    minimums = min_occurrences or sources.recipes()["en"].min_occurrences
    return SpellingModel(KEYS, *ngrams.train(KEYS, priors.training_weights(levels), minimums))


def alone(model: SpellingModel, mask: str, tried: Set[str], spellings: int) -> Floats:
    return model.estimate(mask, tried, spellings, listed=np.zeros((len(mask), 0), int)).chances


def one_way(model: SpellingModel, spellings: int = MAX_SPELLINGS) -> Guesser:
    def guess(mask: str, tried: Set[str]) -> Guess:
        return Guess(likeliest(KEYS, alone(model, mask, tried, spellings).tolist(), tried), 0)

    return guess


def both_ways(forward: SpellingModel, backward: SpellingModel) -> Guesser:
    def guess(mask: str, tried: Set[str]) -> Guess:
        ahead = alone(forward, mask, tried, MAX_SPELLINGS)
        behind = alone(backward, mask[::-1], tried, MAX_SPELLINGS)
        return Guess(likeliest(KEYS, (ahead + behind).tolist(), tried), 0)

    return guess


def best_chance(mask: str, tried: Set[str]) -> Guess:
    chances = load("en").chances(mask, tried)
    return Guess(max(chances, key=chances.__getitem__), 0)


def root(word: str) -> str:
    parts = AFFIXED.fullmatch(word)
    return parts[1] if parts else word


def without_roots(training: Mapping[str, int], held_out: Iterable[str]) -> dict[str, int]:
    """Drop the words that differ from a held-out one by common affixes: unkindly for kindness."""
    roots = set(map(root, held_out))
    return {word: level for word, level in training.items() if root(word) not in roots}


def pieces(word: str) -> set[str]:
    starts = range(len(word))
    return {word[i:j] for i in starts for j in range(i + STEM_LETTERS, len(word) + 1)}


def without_stems(training: Mapping[str, int], held_out: Iterable[str]) -> dict[str, int]:
    """Drop every word that holds a held-out word's stem: for joylessly, anything with joyle."""
    stems = {word[: max(STEM_LETTERS, len(word) - LONGEST_ENDING)] for word in held_out}
    return {word: level for word, level in training.items() if stems.isdisjoint(pieces(word))}


def main() -> None:
    words = corpus.split()
    longest = trained(words.training)
    backward = {word[::-1]: level for word, level in words.training.items()}
    no_roots = without_roots(words.training, words.tuning)
    no_stems = without_stems(words.training, words.tuning)
    guessers = {
        "4-gram, dictionary only": one_way(trained(words.dictionary, [1] * 3)),
        "5-gram, dictionary only": one_way(trained(words.dictionary, [1] * 4)),
        "5-gram": one_way(trained(words.training, [1] * 4)),
        "Up to 8-gram": one_way(longest),
        "  with ten times the spellings": one_way(longest, 10 * MAX_SPELLINGS),
        "  averaged with its mirror image": both_ways(longest, trained(backward)),
        "  trained with no derived relatives": one_way(trained(no_roots)),
        "  trained with no shared stems": one_way(trained(no_stems)),
        "Whole solver: guess()": load("en").guess,
        "Whole solver: best of chances()": best_chance,
    }
    print(f"{len(words.tuning):,} tuning words")
    for name, guesser in guessers.items():
        games = [play(guesser, word) for word in words.tuning]
        won = statistics.fmean(game.won for game in games)
        seconds = statistics.fmean(move.seconds for game in games for move in game.moves)
        print(f"{name:48}{won:6.1%} won{seconds * 1000:7.2f} ms a move", flush=True)


if __name__ == "__main__":
    main()
