"""From an answer as someone wrote it to a checked and graded puzzle."""

from hangman.engine.puzzle import Puzzle, check_playable
from hangman.engine.text import tidy
from hangman.languages import ALPHABETS
from hangman.words.grading import grade


def make_puzzle(answer: str, language: str, clue: str = "", theme: str = "") -> Puzzle:
    answer, clue, alphabet = tidy(answer), tidy(clue), ALPHABETS[language]
    check_playable(answer, clue, alphabet)
    return Puzzle(answer, clue, alphabet, grade(answer, language), theme)
