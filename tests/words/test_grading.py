"""Difficulty grades, and the simulated player that they are fitted to."""

import statistics
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from hangman.engine.puzzle import DIFFICULTIES, MAX_ANSWER_LENGTH
from hangman.languages import ALPHABETS
from hangman.words import bundled
from hangman.words.grading import grade
from scripts.grading.fit import features, fit, is_held_out
from scripts.grading.player import Player


@pytest.fixture(scope="module")
def player():
    return Player("en")


def mean_misses(player, answers, games):
    rng = Random(0)
    return statistics.fmean(player.misses(answer, rng) for answer in answers for _ in range(games))


@pytest.mark.parametrize(
    ("answer", "levels"),
    [
        ("weather vane", {"easy", "medium"}),
        ("retention", {"easy"}),
        ("The early bird catches the worm", {"easy", "medium"}),
        ("fox", {"hard"}),
        ("jazz", {"hard"}),
    ],
)
def test_grades_that_would_jar_if_wrong(answer, levels):
    assert grade(answer, "en") in levels


def test_case_accents_and_punctuation_change_no_grade():
    for puzzle in bundled.puzzles("fr")[::10]:
        plain = " ".join(map(puzzle.alphabet.fold, puzzle.answer.split(" ")))
        assert grade(f"{plain.upper()}!", "fr") == puzzle.difficulty


@pytest.mark.parametrize("language", ALPHABETS)
def test_any_answer_gets_a_grade(language):
    keys = ALPHABETS[language].keys
    for answer in (*keys, keys, " ".join(keys), keys[-1] * MAX_ANSWER_LENGTH):
        assert grade(answer, language) in DIFFICULTIES


def test_grading_loads_neither_numpy_nor_the_solver():
    program = """
import sys
from hangman.words import bundled
assert bundled.puzzles("tr")
assert not {"numpy", "hangman.solver"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_each_level_costs_more_misses_on_held_out_puzzles(player):
    held_out = [p for p in bundled.puzzles("en") if is_held_out(p.answer, p.alphabet)]
    easy, medium, hard = (
        mean_misses(player, [p.answer for p in held_out if p.difficulty == level], games=2)
        for level in DIFFICULTIES
    )
    assert easy + 0.5 < medium < hard - 0.5


def test_a_stronger_player_misses_less(player):
    answers = [puzzle.answer for puzzle in bundled.puzzles("en")[::20]]
    assert mean_misses(Player("en", strength=4), answers, 3) < mean_misses(player, answers, 3)


@pytest.mark.parametrize("answer", ["a", "zxqj", "rock 'n' roll", "Café au lait"])
def test_the_player_finishes_and_never_repeats_a_letter(player, answer):
    called, keys = list(player.letters(answer, Random(0))), ALPHABETS["en"].fold(answer)
    assert len(set(called)) == len(called)
    assert set(called) >= set(keys) and called[-1] in keys


def test_the_score_is_the_sum_that_was_fitted():
    alphabet, rng = ALPHABETS["en"], Random(0)
    answers = [puzzle.answer for puzzle in bundled.puzzles("en", "classic")] + ["a b c d e " * 9]
    model = fit({answer: rng.random() * 9 for answer in answers}, alphabet)
    terms = [n for each in model for n in (each.values() if isinstance(each, dict) else each)]
    for answer in answers:
        expected = np.dot(features(answer, alphabet), terms)
        assert model.score(answer, alphabet) == pytest.approx(expected)
