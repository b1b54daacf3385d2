"""The solver, through its public interface and with the data that ships."""

import itertools
import math
import os
import random
import subprocess
import sys
import weakref
from collections.abc import Set
from concurrent.futures import ThreadPoolExecutor
from string import ascii_lowercase

import numpy as np
import pytest

from hangman.languages import ALPHABETS, LANGUAGES
from hangman.solver import Guess, Solver, available, load, spelled
from hangman.solver.loading import MOST_LOADED
from hangman.solver.spelling import SpellingModel, thin
from scripts.solver import ngrams

WITH_SOLVER = list(filter(available, LANGUAGES))


@pytest.fixture(scope="module")
def solver() -> Solver:
    return load("en")


@pytest.fixture(scope="module")
def words(solver: Solver) -> list[str]:
    return [word for word, _, trusted in solver.dictionary.entries() if trusted]


def mask_of(secret: str, tried: Set[str]) -> str:
    return "".join(letter if letter in tried or letter in " '" else "_" for letter in secret)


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
from hangman.solver import available, load
assert available("en") and "numpy" not in sys.modules
with ThreadPoolExecutor(4) as pool:
    assert len(set(pool.map(lambda _: load("en"), range(4)))) == 1
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", program], check=True, env=environment)


def test_a_language_without_data_is_refused_by_name() -> None:
    assert not available("xx")
    with pytest.raises(LookupError, match="'xx'"):
        load("xx")


def test_only_a_few_stay_loaded_and_the_rest_are_freed_at_once() -> None:
    others = [language for language in WITH_SOLVER if language != "en"][: MOST_LOADED + 1]
    loaded = []
    for language in others:
        load(language).chances("____", set())
        loaded.append(weakref.ref(load(language).dictionary))
    assert [each() is not None for each in loaded] == [False] + [True] * MOST_LOADED


@pytest.mark.parametrize("language", WITH_SOLVER)
def test_each_languages_data_fits_its_alphabet_and_wins(language: str) -> None:
    solver, keys = load(language), ALPHABETS[language].keys
    assert sorted(solver.dictionary.keys) == sorted(keys)
    assert solver.one_letter_words <= set(keys)
    assert set(solver.chances("____", set())) == set(keys)
    assert set(solve(solver, keys)) == set(keys)

    rng = random.Random(0)
    words = {word: trusted for word, _, trusted in solver.dictionary.entries() if len(word) == 7}
    secrets = rng.sample([word for word, trusted in words.items() if trusted], 20)
    assert sum(wins(solver, secret) for secret in secrets) >= 15
    for secret in secrets[:3]:
        tried = set(rng.sample(keys, 8)) - {secret[0]}
        mask = mask_of(secret, tried)
        fitting = sum(mask_of(word, tried) == mask for word in words)
        assert solver.guess(mask, tried).candidates == fitting

    book = (LANGUAGES[language].folder / "solver" / "book.tsv").read_text("utf-8").splitlines()
    for mask, misses, letter in (line.split("\t") for line in book[::5]):
        tried = set(mask + misses) - {"_"}
        guess = solver.guess(mask, tried)
        assert guess.letter == letter not in tried
        assert guess.candidates > 1


@pytest.mark.parametrize(
    ("language", "word"),
    [
        ("es", "mañana"),
        ("fr", "Œuvre"),
        ("de", "Straße"),
        ("pt", "coração"),
        ("ru", "объём"),
        ("it", "perché"),
        ("tr", "IRMAK"),
        ("pl", "Żółć"),
        ("uk", "ґудзик"),
        ("nl", "ideeën"),
    ],
)
def test_words_are_spelled_in_the_languages_keys(language: str, word: str) -> None:
    assert load(language).knows(ALPHABETS[language].fold(word))


@pytest.mark.parametrize("apostrophe", ["'", "\u2019", "\u02bc"])
def test_a_ukrainian_word_is_guessed_whole_across_any_apostrophe(apostrophe: str) -> None:
    solver, text = load("uk"), "М'яч, сім'я, пам'ять, здоров'я, п'ятниця, кур'єр"
    secrets = spelled(text.replace("'", apostrophe), ALPHABETS["uk"]).split()
    assert secrets == text.lower().split(", ")
    assert all(wins(solver, secret) for secret in secrets)
    chances = solver.chances("_'__", set())
    assert max(chances, key=chances.__getitem__) in "яює" and min(chances.values()) > 0
    assert set(solve(solver, "щ'ґф")) >= set("щґф")


def test_elsewhere_an_apostrophe_parts_two_words(solver: Solver) -> None:
    assert spelled("'Tis Bob\u2019s X-ray!", ALPHABETS["en"]) == "tis bob's x ray"
    assert solve(solver, "i don't know") == solve(solver, "i don t know")


def test_a_name_helps_it_guess_but_does_not_count_as_a_word(solver: Solver) -> None:
    assert solver.guess("netgea_", set("netga")) == Guess("r", 1)
    assert not solver.knows("netgear")


@pytest.mark.parametrize("word", ["a", "i", "of", "the", "cat", "colour", "monday", "cafe", "isn"])
def test_knows_everyday_words(solver: Solver, word: str) -> None:
    assert solver.knows(word)


@pytest.mark.parametrize("word", ["", "qzxv", "c_t", "Cat", "the cat", "café", "a" * 120])
def test_does_not_know_anything_else(solver: Solver, word: str) -> None:
    assert not solver.knows(word)


def test_a_phrase_counts_the_candidates_of_its_unfinished_words(solver: Solver) -> None:
    tried = set("athe")
    parts = [solver.guess(mask, tried).candidates for mask in ("_at", "_at", "h___e")]
    assert solver.guess("the _at _at h___e", tried).candidates == sum(parts)


def test_wins_most_dictionary_words(solver: Solver, words: list[str]) -> None:
    secrets = random.Random(0).sample([word for word in words if len(word) >= 4], 150)
    assert sum(wins(solver, secret) for secret in secrets) >= 0.88 * len(secrets)


def test_prefers_the_commoner_word(solver: Solver) -> None:
    assert solver.guess("_ith", set("ith")).letter == "w"


@pytest.mark.parametrize("secret", ["unfriendable", "microbloggery", "hyperlocalization"])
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


def test_the_spelling_model_leaves_out_listed_words() -> None:
    contexts, costs = ngrams.train("abt", {"bat": 1, "tat": 1}, [1, 1])
    model, bat = SpellingModel("abt", contexts, costs), np.array([[1], [0], [2]])
    everything = model.estimate("__t", set("t"), 100, bat[:, :0])
    unlisted = model.estimate("__t", set("t"), 100, bat)
    assert 0 < unlisted.likelihood < everything.likelihood / 2
    assert unlisted.chances[1] < everything.chances[1]
    assert not model.estimate("_at", set("at"), 100, bat).likelihood


def test_a_listed_word_is_certain_when_nothing_else_fits(solver: Solver) -> None:
    assert solver.chances("_at", set(ascii_lowercase) - {"c"}) == {"c": 1}
