"""Measures the solver's win rates, speed, memory and calibration. See docs/words.md.

Needs Linux, Debian's scowl and wordnet-base, and wordfreq from PyPI.
"""

import argparse
import random
import statistics
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from time import thread_time

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from hangman.languages import LANGUAGES
from hangman.solver import Solver, available, load
from scripts.solver import corpus, costs, measured_words, sources
from scripts.solver.games import Game, play

SEED = 1
MIN_LETTERS = 4
LONGEST_PUZZLE = 120
CALIBRATION_BANDS = 5
EVERYDAY_GAMES_FACTOR = 10
WEIGHTED_GAMES_FACTOR = 25
TAIL_GAMES_FACTOR = 2


def sample(words: Sequence[str], count: int) -> list[str]:
    return random.Random(SEED).sample(words, min(count, len(words)))


def everyday_words(language: str, count: int, min_letters: int) -> list[str]:
    """Drawn as they occur in running text, names, slang and misspellings included."""
    frequencies = measured_words.frequencies(language)
    words = [word for word in frequencies if len(word) >= min_letters]
    return random.Random(SEED).choices(words, [frequencies[word] for word in words], k=count)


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


def interval(share: float, games: int) -> float:
    return 1.96 * (share * (1 - share) / games) ** 0.5


def won(games: Sequence[Game]) -> str:
    if not games:
        return f"{'':15}"
    share = statistics.fmean(game.won for game in games)
    return f"{share:8.1%} ±{interval(share, len(games)):5.1%}"


def report_games(name: str, games: Sequence[Game]) -> None:
    misses = statistics.fmean(game.misses for game in games)
    slow = percentile([sum(move.seconds for move in game.moves) for game in games], 99)
    print(f"{name:34}{len(games):6}{won(games)}{misses:8.2f}{slow * 1000:9.1f}", flush=True)


def is_listed(solver: Solver, word: str) -> bool:
    return solver.dictionary.matches(word, set(word)).words > 0


def report_language(language: str, count: int) -> None:
    solver, cost = load(language), costs.measure_apart(language)
    guess = cache(solver.guess)  # a draw by frequency repeats most of its positions
    games = [play(guess, word) for word in everyday_words(language, count, MIN_LETTERS)]
    unlisted = [game for game in games if not is_listed(solver, game.secret)]
    print(
        f"{language:8}{len(games):6}{won(games)}{len(unlisted) / len(games):10.1%}{won(unlisted)}"
        f"{cost.seconds:8.2f}{cost.resident_mb:6.0f}{cost.peak_mb:6.0f}{cost.lock_ms:9.1f}",
        flush=True,
    )


def report_apostrophes(language: str, count: int) -> None:
    """Everyday words leave these out."""
    frequencies, guess = measured_words.with_apostrophes(language), cache(load(language).guess)
    words = [word for word in frequencies if len(word.replace("'", "")) >= MIN_LETTERS]
    drawn = random.Random(SEED).choices(words, [frequencies[word] for word in words], k=count)
    print(f"{'':8}{count:6}{won([play(guess, word) for word in drawn])}  with an apostrophe")


def report_weighted(language: str, count: int) -> None:
    """The everyday figure with little noise: each common word plays once, and counts by frequency.

    Only the tail of rarer words is drawn.
    """
    guess, frequencies = cache(load(language).guess), measured_words.frequencies(language)
    words = [word for word, _ in frequencies.most_common() if len(word) >= MIN_LETTERS]
    head, tail = words[: WEIGHTED_GAMES_FACTOR * count], words[WEIGHTED_GAMES_FACTOR * count :]
    total, tail_weights = sum(map(frequencies.get, words)), list(map(frequencies.get, tail))
    share, margin = sum(frequencies[word] for word in head if play(guess, word).won) / total, 0.0
    if tail:
        drawn = random.Random(SEED).choices(tail, tail_weights, k=TAIL_GAMES_FACTOR * count)
        tail_won = statistics.fmean(play(guess, word).won for word in drawn)
        share += tail_won * sum(tail_weights) / total
        margin = interval(tail_won, len(drawn)) * sum(tail_weights) / total
    print(f"\nEveryday, the commonest {len(head):,} words weighted: {share:.2%} ± {margin:.2%}")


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
    start = thread_time()
    for secret, guessed, chances in forecasts(solver, games):
        gaps.append(max(chances.values()) - chances[guessed])
        for letter, chance in chances.items():
            band = min(int(chance * CALIBRATION_BANDS), CALIBRATION_BANDS - 1)
            bands[band].append((chance, letter in secret))
    print(f"\nchances(): {(thread_time() - start) / len(gaps) * 1000:.1f} ms a call")
    for letters in filter(None, bands):
        said, found = (statistics.fmean(column) for column in zip(*letters, strict=True))
        print(f"  said {said:5.1%}, found {found:5.1%} of {len(letters):,} letters")
    print(
        f"  guess() plays its top letter on {statistics.fmean(gap == 0 for gap in gaps):.0%} of"
        f" moves, and one within two points on {statistics.fmean(gap < 0.02 for gap in gaps):.0%}"
    )


def report_english(count: int) -> None:
    solver, few = load("en"), max(1, count // 10)
    scowl = corpus.scowl_words(corpus.AMERICAN, max_level=50)
    unseen = corpus.split().test
    if any(is_listed(solver, word) for word in unseen):
        raise SystemExit("The shipped data was built from another split of the words: rebuild it.")
    text = everyday_words("en", 4 * count, min_letters=1)
    unlisted = [word for word in measured_words.wordnet_lemmas() if not is_listed(solver, word)]
    main_sets = {
        "SCOWL 50, uniform": sample(sorted(w for w in scowl if len(w) >= MIN_LETTERS), count),
        "Everyday": everyday_words("en", count, MIN_LETTERS),
        "Held-out SCOWL words": sample(unseen, count),
    }
    others = {
        "Names, brands and slang": sample(measured_words.names(), count),
        "WordNet words in none of its lists": sample(unlisted, count),
        "Everyday, short words included": text[:count],
        "Phrases of four everyday words": [" ".join(text[i::count]) for i in range(count)],
        "120 characters of everyday words": longest_phrases(text, few),
        "120 characters of held-out words": longest_phrases(unseen, few),
        "120 random letters": gibberish(few),
    }

    print(f"\n{'English':34}{'games':>6}{'won':>8}{'95%':>7}{'misses':>8}{'p99 ms':>9}")
    main_games: list[list[Game]] = []
    for name, secrets in (main_sets | others).items():
        games = [play(solver.guess, secret) for secret in secrets]
        report_games(name, games)
        if name in main_sets:
            main_games.append(games)

    moves = [move for games in main_games for game in games for move in game.moves]
    print(f"\n{'Moves in the first three sets, ms':34}{'moves':>6}{'mean':>8}{'p50':>8}{'p99':>8}")
    report_moves("Every move", [move.seconds for move in moves])
    report_calibration(solver, [game for games in main_games for game in games[:few]])


def main() -> None:
    languages = list(filter(available, LANGUAGES))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="games a set (default 2000)")
    parser.add_argument("--language", action="append", choices=languages, help="default: all")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    print(
        f"{'Everyday':8}{'games':>6}{'won':>8}{'95%':>7}{'unlisted':>10}{'won':>8}{'95%':>7}"
        f"{'load s':>8}{'MB':>6}{'peak':>6}{'lock ms':>9}"
    )
    for language in args.language or languages:
        report_language(language, EVERYDAY_GAMES_FACTOR * args.games)
        if sources.recipes()[language].whole_apostrophe_words:
            report_apostrophes(language, args.games)
    if "en" in (args.language or languages):
        report_weighted("en", args.games)
        report_english(args.games)


if __name__ == "__main__":
    main()
