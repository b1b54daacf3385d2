"""A puzzle: an answer that is known to be winnable, and how hard it is."""

from functools import lru_cache
from typing import NamedTuple

from hangman.engine.alphabet import Alphabet
from hangman.engine.refusal import Refusal
from hangman.engine.text import split_cells

MAX_ANSWER_LENGTH = 120
MAX_CLUE_LENGTH = 200
DIFFICULTIES = ("easy", "medium", "hard")


class Puzzle(NamedTuple):
    answer: str
    clue: str
    alphabet: Alphabet
    difficulty: str
    theme: str
    alternatives: tuple[str, ...] = ()
    """Other whole answers that win, such as "grey" for "gray"."""
    rivals: tuple[str, ...] = ()
    """Other entries of its list that could pass for its answer, such as "hablo" for "habló"."""

    @property
    def language(self) -> str:
        return self.alphabet.code


@lru_cache(maxsize=1024)
def keys_of_cells(puzzle: Puzzle) -> tuple[str, ...]:
    """For each place on the board, the keys that reveal it. With none, it always shows."""
    return tuple(map(puzzle.alphabet.fold, split_cells(puzzle.answer)))


def check_playable(answer: str, clue: str, alphabet: Alphabet) -> None:
    """Refuse a tidy answer and clue that cannot make a puzzle, with the reason."""
    if len(answer) > MAX_ANSWER_LENGTH:
        raise Refusal("puzzle.too_long", limit=MAX_ANSWER_LENGTH)
    if len(clue) > MAX_CLUE_LENGTH:
        raise Refusal("puzzle.clue_too_long", limit=MAX_CLUE_LENGTH)
    if foreign := alphabet.foreign_letter(answer):
        raise Refusal("puzzle.foreign_letter", letter=foreign, language=alphabet.code)
    if not alphabet.fold(answer):
        raise Refusal("puzzle.no_letters")
