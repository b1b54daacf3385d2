"""From an answer as someone wrote it to a checked and graded puzzle."""

from collections.abc import Iterable

from hangman.engine.puzzle import Puzzle, check_playable
from hangman.engine.text import tidy
from hangman.languages import ALPHABETS
from hangman.words.grading import grade


def make_puzzle(
    answer: str, language: str, clue: str = "", theme: str = "", alternatives: Iterable[str] = ()
) -> Puzzle:
    answer, clue, alphabet = tidy(answer), tidy(clue), ALPHABETS[language]
    check_playable(answer, clue, alphabet)
    others = tuple(x for x in dict.fromkeys(map(tidy, alternatives)) if x not in ("", answer))
    for other in others:
        check_playable(other, "", alphabet)
    return Puzzle(answer, clue, alphabet, grade(answer, language), theme, others)
