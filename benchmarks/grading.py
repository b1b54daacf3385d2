"""Measures how well difficulty grades predict misses, and their cost. See docs/words.md.

Needs wordfreq from PyPI.
"""

import argparse
import statistics
import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from hangman import solver
from hangman.engine.alphabet import Alphabet
from hangman.engine.puzzle import DIFFICULTIES, Puzzle
from hangman.languages import ALPHABETS
from hangman.words import bundled
from hangman.words.grading import grade
from scripts.grading.fit import is_held_out, mean_misses
from scripts.grading.player import Player
from scripts.solver import measured_words
from scripts.solver.sources import bundled_words, words_of

TALLIER_VOCABULARY = 30_000
TALLIER_GAMES = 10
LAPSES = 1 / 3
RESAMPLES = 400
RECOGNISABLE_SHARE = 0.75


class Tallier:
    """Shares no words and no method with the fitted player, and has no sense of phrases.

    It calls the letter most likely among wordfreq's common words that fit. On a third of its
    turns, or when nothing fits, it calls the commonest untried letter instead.
    """

    def __init__(self, language: str, taught: Iterable[str] = ()) -> None:
        """It knows the `taught` words too, as well as it knows its rarest."""
        self._alphabet = ALPHABETS[language]
        common = dict(measured_words.frequencies(language).most_common(TALLIER_VOCABULARY))
        self._weights = dict.fromkeys(taught, min(common.values())) | common
        self._fitting = cache(self._narrow)
        self._shares = cache(self._tally)

    def misses(self, answer: str, rng: Random) -> int:
        words, tried = words_of(answer, self._alphabet), ""
        while masks := [m for word in words if "_" in (m := solver.mask_of(word, set(tried)))]:
            absent = {key: 1.0 for key in self._alphabet.keys if key not in tried}
            for mask in masks if rng.random() > LAPSES else ():
                for key, share in self._shares(mask, tried).items():
                    absent[key] *= 1 - share
            tried += min(absent, key=absent.__getitem__)
        return len(set(tried).difference(*words))

    def _narrow(self, mask: str, tried: str) -> list[str]:
        if not tried:
            return [word for word in self._weights if len(word) == len(mask)]
        last = tried[-1]
        before, places = self._fitting(mask.replace(last, "_"), tried[:-1]), mask.split(last)
        gaps = list(map(len, places))
        return [word for word in before if list(map(len, word.split(last))) == gaps]

    def _tally(self, mask: str, tried: str) -> dict[str, float]:
        weights, total = Counter[str](), 0.0
        for word in self._fitting(mask, tried):
            total += (weight := self._weights[word] ** 0.5)
            for key in set(word).difference(tried):
                weights[key] += weight
        return {key: weight / total for key, weight in weights.items()}


def solver_misses(puzzle: Puzzle) -> int:
    secret, tried = " ".join(words_of(puzzle.answer, puzzle.alphabet)), set[str]()
    while (mask := solver.mask_of(secret, tried)) != secret:
        tried.add(solver.load(puzzle.language).guess(mask, tried).letter)
    return len(tried.difference(secret))


def letter_order_misses(answer: str, alphabet: Alphabet) -> int:
    """The baseline: call letters, most common first, until three quarters of the answer shows."""
    letters = alphabet.fold(answer)
    needed, misses = RECOGNISABLE_SHARE * len(letters), 0
    for key in alphabet.keys:
        misses += key not in letters
        if (needed := needed - letters.count(key)) <= 0:
            break
    return misses


def by_letter_order(puzzles: Sequence[Puzzle], among: Sequence[Puzzle]) -> list[int]:
    """Graded by the whole-number cuts that split `among` most nearly into thirds."""
    everything = [letter_order_misses(puzzle.answer, puzzle.alphabet) for puzzle in among]

    def cut(share: float) -> int:
        wanted = share * len(everything)
        return min(set(everything), key=lambda n: abs(sum(m <= n for m in everything) - wanted))

    cuts = [cut(1 / 3), cut(2 / 3)]
    drawn = (letter_order_misses(puzzle.answer, puzzle.alphabet) for puzzle in puzzles)
    return [bisect_left(cuts, misses) for misses in drawn]


class Outcome(NamedTuple):
    baseline: int
    level: int
    misses: float


def correlations(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    baselines, levels, misses = zip(*outcomes, strict=True)
    return statistics.correlation(baselines, misses), statistics.correlation(levels, misses)


def report_agreement(name: str, outcomes: Sequence[Outcome]) -> None:
    """Both correlations with misses, their gap's 95% bootstrap interval, and misses by grade."""
    rng = Random(1)
    resampled = (correlations(rng.choices(outcomes, k=len(outcomes))) for _ in range(RESAMPLES))
    low, *_, high = statistics.quantiles((ours - base for base, ours in resampled), n=40)
    base, ours = correlations(outcomes)
    means = (statistics.fmean(o.misses for o in outcomes if o.level == n) for n in range(3))
    print(
        f"  {name:22}{len(outcomes):6}  letter order r={base:.2f}  grade r={ours:.2f}"
        f"  gain {low:+.2f} to {high:+.2f}  misses " + " / ".join(f"{mean:.1f}" for mean in means),
        flush=True,
    )


def measure(language: str) -> dict[str, list[Outcome]]:
    """For each player, how it did on the held-out puzzles."""
    start = process_time()
    everything = bundled.puzzles(language)
    loading, start = process_time() - start, process_time()
    shares = Counter(grade(puzzle.answer, language) for puzzle in everything)
    each = (process_time() - start) / len(everything)
    print(
        f"{language}: {len(everything):,} puzzles load in {loading * 1000:.0f} ms, and a grade"
        f" takes {each * 1e6:.1f} µs; "
        + ", ".join(f"{shares[level] / len(everything):.0%} {level}" for level in DIFFICULTIES)
    )
    puzzles = [puzzle for puzzle in everything if is_held_out(puzzle.answer, puzzle.alphabet)]
    player, rng = Player(language), Random(1)
    talliers = {
        "Tallier": Tallier(language),
        "Tallier, taught": Tallier(language, sorted(bundled_words(language))),
    }
    outcomes: defaultdict[str, list[Outcome]] = defaultdict(list)
    for puzzle, baseline in zip(puzzles, by_letter_order(puzzles, everything), strict=True):
        misses = {"Fitted player": mean_misses(player, puzzle.answer)}
        for name, tallier in talliers.items():
            games = (tallier.misses(puzzle.answer, rng) for _ in range(TALLIER_GAMES))
            misses[name] = statistics.fmean(games)
        if solver.available(language):
            misses["Solver"] = solver_misses(puzzle)
        for name, count in misses.items():
            outcomes[name].append(Outcome(baseline, DIFFICULTIES.index(puzzle.difficulty), count))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", action="append", choices=ALPHABETS, help="default: all")
    pooled: defaultdict[str, list[Outcome]] = defaultdict(list)
    for language in parser.parse_args().language or ALPHABETS:
        for name, outcomes in sorted(measure(language).items()):
            report_agreement(name, outcomes)
            pooled[name] += outcomes
    print("Together")
    for name, outcomes in pooled.items():
        report_agreement(name, outcomes)


if __name__ == "__main__":
    main()
