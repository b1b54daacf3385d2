"""A clue as players see it while the answer is still to be found."""

import re
from functools import lru_cache

from hangman.engine.attempts import with_and_without_article
from hangman.engine.game import Game
from hangman.engine.puzzle import Puzzle

_GAP = "…"
_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")


def clue_of(game: Game) -> str:
    """The clue with a gap wherever whole words of it are a right answer, or one less its article.

    Under strict rules accents count, so "elephant" is still a clue for "éléphant".
    """
    return _with_gaps(game.puzzle, game.rules.strict)


@lru_cache(maxsize=1024)
def _with_gaps(puzzle: Puzzle, accents_count: bool) -> str:
    alphabet, clue = puzzle.alphabet, puzzle.clue

    def spelling(text: str) -> str:
        letters = alphabet.lower("".join(_WORD.findall(text)))
        if not accents_count:
            letters = "".join(alphabet.fold(char) or char * char.isalnum() for char in letters)
        return letters.casefold()

    answers = {
        spelling(form)
        for answer in (puzzle.answer, *puzzle.alternatives)
        for form in with_and_without_article(answer, alphabet)
    }
    words = list(_WORD.finditer(clue))
    spelled = [spelling(word[0]) for word in words]
    pieces, shown_from = [], 0
    for first, word in enumerate(words):
        if word.start() >= shown_from and (count := _longest_answer(spelled[first:], answers)):
            pieces.append(clue[shown_from : word.start()])
            shown_from = words[first + count - 1].end()
    return _GAP.join([*pieces, clue[shown_from:]])


def _longest_answer(words: list[str], answers: set[str]) -> int:
    """How many of the first words spell an answer, or 0."""
    return next((n for n in range(len(words), 0, -1) if "".join(words[:n]) in answers), 0)
