"""Every pack and blocklist that ships."""

import re
from collections import Counter

import pytest

from hangman.languages import ALPHABETS, LANGUAGES
from hangman.words import bundled, screening

AT_LEAST = {"en": 6000} | dict.fromkeys(("es", "fr", "de", "pt", "ru"), 1200)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def everything(language):
    return bundled.puzzles(language) + bundled.puzzles(language, "sentences")


def words_in(text, language):
    return {ALPHABETS[language].fold(word) for word in re.findall(r"\w+", text)}


@each_language
def test_lines_are_well_formed(language):
    for name, pack in bundled.packs(language).items():
        assert re.fullmatch("[a-z]+", name) and 0 < len(pack.title) <= 24
        assert [f"{p.answer}\t{p.clue}" for p in bundled.puzzles(language, name)] == pack.lines
    assert all(puzzle.clue for puzzle in everything(language))


@each_language
def test_no_answer_is_there_twice(language):
    answers = Counter(ALPHABETS[language].fold(puzzle.answer) for puzzle in everything(language))
    assert [answer for answer, count in answers.items() if count > 1] == []


@each_language
def test_no_clue_holds_a_word_of_its_answer(language):
    for puzzle in everything(language):
        shared = words_in(puzzle.answer, language) & words_in(puzzle.clue, language)
        assert all(len(word) < 4 for word in shared), puzzle
        assert ALPHABETS[language].fold(puzzle.answer) not in shared, puzzle


@each_language
def test_nothing_is_offensive(language):
    catches = screening.offensive(language).catches
    assert [p for p in everything(language) if catches(p.answer) or catches(p.clue)] == []


@each_language
def test_there_is_plenty_at_every_difficulty(language):
    puzzles = bundled.puzzles(language)
    assert len(puzzles) >= AT_LEAST.get(language, 600)
    levels = Counter(puzzle.difficulty for puzzle in puzzles)
    assert len(levels) == 3 and min(levels.values()) > len(puzzles) / 5


def test_the_english_presets():
    classic, sentences = (
        [p.answer for p in bundled.puzzles("en", n)] for n in ("classic", "sentences")
    )
    assert len(classic) >= 30 and "seven seas" in classic
    assert len(sentences) >= 150 and "I love Python" in sentences
    animals = "kangaroo capybara wombat koala wallaby quokka platypus dingo kookaburra"
    assert {puzzle.answer for puzzle in bundled.puzzles("en", "aussie")} == set(animals.split())
    assert len({puzzle.theme for puzzle in bundled.puzzles("en")}) >= 15
