"""Measures the solver's win rates, speed, memory and calibration. See docs/solver.md.

Needs Linux, Debian's scowl and wordnet-base, and wordfreq from PyPI.
"""

import argparse
import random
import re
import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from time import perf_counter

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from hangman.solver import Solver, load
from scripts.solver import corpus
from scripts.solver.games import Game, play

SEED = 1
MIN_LETTERS = 4
LONGEST_PUZZLE = 120
CALIBRATION_BANDS = 5


def memory_mb(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith(field))


def load_and_report() -> Solver:
    """Must run before anything else imports numpy or reads a word list."""
    before, start = memory_mb("VmRSS"), perf_counter()
    solver = load("en")
    seconds = perf_counter() - start
    solver.chances("_" * 12, set())
    print(
        f"Loading: {seconds:.2f} s; adds {memory_mb('VmRSS') - before:.0f} MB resident,"
        f" {memory_mb('VmHWM') - before:.0f} MB at the peak"
    )
    return solver


def everyday_words(count: int, min_letters: int) -> list[str]:
    """Drawn as they occur in running text, names, slang and misspellings included."""
    from wordfreq import get_frequency_dict  # late, to keep it out of the memory figure

    frequencies = {
        word: frequency
        for word, frequency in sorted(get_frequency_dict("en").items())
        if len(word) >= min_letters and re.fullmatch("[a-z]+", word)
    }
    return random.Random(SEED).choices(list(frequencies), list(frequencies.values()), k=count)


def sample(words: Sequence[str], count: int) -> list[str]:
    return random.Random(SEED).sample(words, min(count, len(words)))


def longest_phrases(words: Sequence[str], count: int) -> list[str]:
    rng = random.Random(SEED)
    phrases = (" ".join(rng.choices(words, k=LONGEST_PUZZLE)) for _ in range(count))
    return [phrase[: LONGEST_PUZZLE + 1].rpartition(" ")[0] for phrase in phrases]


def gibberish(count: int) -> list[str]:
    """The slowest input: no word fits, and nearly every letter hits, so the game runs long."""
    rng = random.Random(SEED)
    return ["".join(rng.choices(ascii_lowercase, k=LONGEST_PUZZLE)) for _ in range(count)]


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]


def report_games(name: str, games: Sequence[Game]) -> None:
    won = statistics.fmean(game.won for game in games)
    margin = 1.96 * (won * (1 - won) / len(games)) ** 0.5
    misses = statistics.fmean(game.misses for game in games)
    slow = percentile([sum(move.seconds for move in game.moves) for game in games], 99)
    print(f"{name:34}{len(games):6}{won:8.1%} ±{margin:5.1%}{misses:8.2f}{slow * 1000:9.1f}")


def report_moves(name: str, seconds: Sequence[float]) -> None:
    if seconds:
        figures = statistics.fmean(seconds), percentile(seconds, 50), percentile(seconds, 99)
        print(f"{name:34}{len(seconds):6}" + "".join(f"{each * 1000:8.3f}" for each in figures))


def forecasts(solver: Solver, games: Sequence[Game]) -> Iterator[tuple[str, str, dict[str, float]]]:
    """For every move: the secret, the letter guessed, and the chances that a review would show."""
    for game in games:
        for move in game.moves:
            yield game.secret, move.guess.letter, solver.chances(move.mask, move.tried)


def report_calibration(solver: Solver, games: Sequence[Game]) -> None:
    bands: list[list[tuple[float, bool]]] = [[] for _ in range(CALIBRATION_BANDS)]
    gaps = []
    start = perf_counter()
    for secret, guessed, chances in forecasts(solver, games):
        gaps.append(max(chances.values()) - chances[guessed])
        for letter, chance in chances.items():
            band = min(int(chance * CALIBRATION_BANDS), CALIBRATION_BANDS - 1)
            bands[band].append((chance, letter in secret))
    print(f"\nchances(): {(perf_counter() - start) / len(gaps) * 1000:.1f} ms a call")
    for letters in filter(None, bands):
        said, found = (statistics.fmean(column) for column in zip(*letters, strict=True))
        print(f"  said {said:5.1%}, found {found:5.1%} of {len(letters):,} letters")
    print(
        f"  guess() plays its top letter on {statistics.fmean(gap == 0 for gap in gaps):.0%} of"
        f" moves, and one within two points on {statistics.fmean(gap < 0.02 for gap in gaps):.0%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="games a set (default 2000)")
    count: int = parser.parse_args().games
    if count < 1:
        parser.error("--games must be at least 1")
    few = max(1, count // 10)

    solver = load_and_report()
    scowl = corpus.scowl_words(corpus.AMERICAN, max_level=50)
    uniform = sorted(word for word in scowl if len(word) >= MIN_LETTERS)
    unseen = corpus.split().test
    if any(map(solver.knows, unseen)):
        raise SystemExit("The shipped data was built from another split of the words: rebuild it.")
    text = everyday_words(4 * count, min_letters=1)
    targets = {
        "SCOWL 50, uniform (target 92%)": sample(uniform, count),
        "Everyday frequency (target 92%)": everyday_words(count, MIN_LETTERS),
        "Unseen (target 67%)": sample(unseen, count),
    }
    others = {
        "Everyday, short words included": text[:count],
        "Phrases of four everyday words": [" ".join(text[i::count]) for i in range(count)],
        "120 characters of everyday words": longest_phrases(text, few),
        "120 characters of unseen words": longest_phrases(unseen, few),
        "120 random letters": gibberish(few),
    }

    print(f"\n{'Six lives':34}{'games':>6}{'won':>8}{'95%':>7}{'misses':>8}{'p99 ms':>9}")
    target_games: list[list[Game]] = []
    for name, secrets in (targets | others).items():
        games = [play(solver.guess, secret) for secret in secrets]
        report_games(name, games)
        if name in targets:
            target_games.append(games)

    moves = [move for games in target_games for game in games for move in game.moves]
    print(f"\n{'Moves in the first three sets, ms':34}{'moves':>6}{'mean':>8}{'p50':>8}{'p99':>8}")
    report_moves("Dictionary", [move.seconds for move in moves if move.guess.candidates])
    report_moves("Spelling model", [move.seconds for move in moves if not move.guess.candidates])
    report_calibration(solver, [game for games in target_games for game in games[:few]])


if __name__ == "__main__":
    main()
