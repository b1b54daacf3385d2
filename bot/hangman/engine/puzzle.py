"""A puzzle: an answer that is known to be winnable, and how hard it is."""

from bisect import bisect_left
from typing import NamedTuple

from hangman.engine.alphabet import ALPHABETS, Alphabet
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy

MAX_ANSWER_LENGTH = 120
MAX_CLUE_LENGTH = 200
DIFFICULTIES = ("easy", "medium", "hard")
_RECOGNISABLE_SHARE = 0.75


class Puzzle(NamedTuple):
    answer: str
    clue: str
    language: str
    difficulty: str
    theme: str

    @property
    def alphabet(self) -> Alphabet:
        return ALPHABETS[self.language]


def make_puzzle(answer: str, language: str, clue: str = "", theme: str = "") -> Puzzle:
    """Check and grade an answer, or refuse it with the reason."""
    answer, clue = tidy(answer), tidy(clue)
    if len(answer) > MAX_ANSWER_LENGTH:
        raise Refusal("puzzle.too_long", limit=MAX_ANSWER_LENGTH)
    if len(clue) > MAX_CLUE_LENGTH:
        raise Refusal("puzzle.clue_too_long", limit=MAX_CLUE_LENGTH)
    alphabet = ALPHABETS[language]
    if foreign := alphabet.foreign_letter(answer):
        raise Refusal("puzzle.foreign_letter", letter=foreign, language=language)
    letters = alphabet.fold(answer)
    if not letters:
        raise Refusal("puzzle.no_letters")
    grade = bisect_left(alphabet.difficulty_cuts, misses_drawn(letters, alphabet))
    return Puzzle(answer, clue, language, DIFFICULTIES[grade], theme)


def misses_drawn(letters: str, alphabet: Alphabet) -> int:
    """Misses of a player who calls letters, most common first, until the word is recognisable."""
    needed = _RECOGNISABLE_SHARE * len(letters)
    misses = 0
    for key in alphabet.keys:
        if key not in letters:
            misses += 1
        elif (needed := needed - letters.count(key)) <= 0:
            break
    return misses
