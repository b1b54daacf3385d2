"""The solver, through its public interface and with the data that ships."""

import gzip
import itertools
import math
import os
import random
import re
import subprocess
import sys
from collections.abc import Set
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from string import ascii_lowercase

import numpy as np
import pytest

from hangman.solver import Guess, Solver, load
from hangman.solver.spelling import thin

DATA = files("hangman_data") / "languages" / "en" / "solver"


@pytest.fixture(scope="module")
def solver() -> Solver:
    return load("en")


@pytest.fixture(scope="module")
def words() -> list[str]:
    return gzip.decompress((DATA / "dictionary.txt.gz").read_bytes()).decode().split()[::2]


def mask_of(secret: str, tried: Set[str]) -> str:
    return "".join(letter if letter in tried or letter == " " else "_" for letter in secret)


def solve(solver: Solver, secret: str) -> list[str]:
    """Every letter guessed on the way to the secret, with no limit on lives."""
    guessed: list[str] = []
    while (mask := mask_of(secret, set(guessed))) != secret:
        letter = solver.guess(mask, set(guessed)).letter
        assert letter not in guessed
        guessed.append(letter)
    return guessed


def wins(solver: Solver, secret: str) -> bool:
    return len(set(solve(solver, secret)) - set(secret)) < 6


def test_import_is_cheap_and_racing_loads_share_one_solver() -> None:
    program = """
import sys
from concurrent.futures import ThreadPoolExecutor
from hangman.solver import load
assert "numpy" not in sys.modules
with ThreadPoolExecutor(4) as pool:
    assert len(set(pool.map(lambda _: load("en"), range(4)))) == 1
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", program], check=True, env=environment)


def test_dictionary_is_large_and_plain(words: list[str]) -> None:
    assert len(set(words)) == len(words) >= 60_000
    assert re.fullmatch("[a-z]+", "".join(words))


@pytest.mark.parametrize("word", ["a", "i", "of", "the", "cat", "colour", "monday", "cafe", "isn"])
def test_knows_everyday_words(solver: Solver, word: str) -> None:
    assert solver.knows(word)


@pytest.mark.parametrize("word", ["", "qzxv", "c_t", "Cat", "the cat", "café", "a" * 120])
def test_does_not_know_anything_else(solver: Solver, word: str) -> None:
    assert not solver.knows(word)


def test_candidates_agree_with_a_plain_scan(solver: Solver, words: list[str]) -> None:
    rng = random.Random(0)
    for secret in [*rng.sample(words, 25), max(words, key=len)]:
        tried = set(rng.sample(ascii_lowercase, rng.randrange(10))) - {secret[0]}
        mask = mask_of(secret, tried)
        fitting = [w for w in words if len(w) == len(mask) and mask_of(w, tried) == mask]
        assert solver.guess(mask, tried).candidates == len(fitting)


def test_a_phrase_counts_the_candidates_of_its_unfinished_words(solver: Solver) -> None:
    tried = set("athe")
    parts = [solver.guess(mask, tried).candidates for mask in ("_at", "_at", "h___e")]
    assert solver.guess("the _at _at h___e", tried).candidates == sum(parts)


def test_wins_most_dictionary_words(solver: Solver, words: list[str]) -> None:
    secrets = random.Random(0).sample([word for word in words if len(word) >= 4], 400)
    assert sum(wins(solver, secret) for secret in secrets) >= 0.88 * len(secrets)


def test_prefers_the_commoner_word(solver: Solver) -> None:
    assert solver.guess("_ith", set("ith")).letter == "w"


@pytest.mark.parametrize("secret", ["unfriendable", "microblogging", "hyperlocalization"])
def test_wins_words_it_does_not_know(solver: Solver, secret: str) -> None:
    assert not solver.knows(secret)
    assert wins(solver, secret)


def test_spelling_decides_when_no_word_fits(solver: Solver) -> None:
    assert solver.guess("blorpi_g", set("blorpig")) == Guess("n", 0)


@pytest.mark.parametrize("secret", ["a piece of cake", "i don t know", "the unfriendable cat"])
def test_wins_phrases(solver: Solver, secret: str) -> None:
    assert wins(solver, secret)


@pytest.mark.parametrize("secret", ["q", "zzzz", "qx" * 60, " ".join(ascii_lowercase)])
def test_finishes_any_puzzle(solver: Solver, secret: str) -> None:
    assert set(solve(solver, secret)) >= set(secret) - {" "}


def test_book_moves_are_played_and_legal(solver: Solver) -> None:
    for line in (DATA / "book.tsv").read_text().splitlines():
        mask, misses, letter = line.split("\t")
        tried = set(mask + misses) - {"_"}
        guess = solver.guess(mask, tried)
        assert guess.letter == letter not in tried
        assert guess.candidates > 1


def test_games_on_many_threads_do_not_affect_each_other(solver: Solver) -> None:
    secrets = ["jazz", "blorping", "a piece of cake", "rhythm"] * 3
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(solve, itertools.repeat(solver), secrets))
    assert together == [solve(solver, secret) for secret in secrets]


@pytest.mark.parametrize("mask", ["_", "_a__", "a _a_ ___a_", "_a" * 60, "aaaa_", "a"])
def test_chances_are_probabilities_of_the_untried_letters(solver: Solver, mask: str) -> None:
    chances = solver.chances(mask, set("aez"))
    assert set(chances) == set(ascii_lowercase) - set("aez")
    assert all(0 <= chance <= 1 for chance in chances.values())


@pytest.mark.parametrize("mask", ["_at", "zzz_at"])
def test_chances_for_one_blank_add_up_to_one(solver: Solver, mask: str) -> None:
    assert math.isclose(sum(solver.chances(mask, set("atz")).values()), 1)


def test_chances_leave_room_for_an_unknown_word(solver: Solver) -> None:
    chances = solver.chances("pu_ple", set("pule"))
    assert 0.9 < chances["r"] < 1


def test_a_showing_letter_counts_as_tried_and_foreign_letters_are_ignored(solver: Solver) -> None:
    assert solver.guess("_at", {"é", "7"}) == solver.guess("_at", {"a", "t"})


def test_no_letter_is_left(solver: Solver) -> None:
    assert solver.chances("_", set(ascii_lowercase)) == {}
    with pytest.raises(ValueError, match="every letter"):
        solver.guess("_", set(ascii_lowercase))


@pytest.mark.parametrize("mask", ["C_t", "caf_é", "_-_"])
def test_a_malformed_mask_is_refused(solver: Solver, mask: str) -> None:
    with pytest.raises(ValueError, match="mask"):
        solver.guess(mask, set())


def test_thinning_keeps_heavy_entries_and_the_weight_of_light_ones() -> None:
    kept, weights = thin(np.array([0.0005] * 500 + [0.5] + [0.0005] * 500), limit=20)
    assert len(kept) <= 20
    assert weights[kept == 500] == 0.5
    assert weights.sum() == pytest.approx(1, abs=0.05)
