"""Games for the engine's tests, with their grade fixed."""

import pytest

from hangman.engine.game import Game, guess
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC
from hangman.languages import ALPHABETS

ANN, BOB, CAT = 101, 102, 103


def new(answer, language="en", clue="", level="easy", **rules):
    puzzle = Puzzle(answer, clue, ALPHABETS[language], level, "Theme")
    return Game(puzzle, CLASSIC._replace(**rules), ANN)


def play(game, guesses, by=ANN, now=0):
    for text in guesses:
        game, _ = guess(game, by, text, now)
    return game


def refusal(function, *args, **kwargs):
    with pytest.raises(Refusal) as raised:
        function(*args, **kwargs)
    assert str(raised.value) == raised.value.reason and raised.value.language is None
    return raised.value.reason, raised.value.fields
