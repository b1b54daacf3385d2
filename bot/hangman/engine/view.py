"""What players may see of a game. The view of a live game does not hold the answer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hangman.engine.alphabet import Alphabet
from hangman.engine.clues import clue_of
from hangman.engine.game import Game, Move, Status, waiting
from hangman.engine.puzzle import Puzzle, keys_of_cells
from hangman.engine.rules import Rules
from hangman.engine.text import split_cells

Cells = list[str | None]
"""A puzzle place by place: None is a blank, " " a gap between words."""


class View(NamedTuple):
    rules: Rules
    alphabet: Alphabet
    theme: str
    difficulty: str
    starter: int
    status: Status
    moves: tuple[Move, ...]
    misses: int
    lives_left: int
    cells: Cells
    occurrences: int
    """How often the last letter guessed is in the puzzle."""
    has_clue: bool
    hints: tuple[int, ...]
    clue: str
    """Empty until it is opened, and without the answer in it until the game ends."""
    answer: Cells
    """Empty until the game ends, and for good if it is withheld."""
    waiting: tuple[int, ...] = ()
    """The players who are at the miss cap."""

    @property
    def over(self) -> bool:
        return self.status is not Status.LIVE


def view_of(game: Game) -> View:
    puzzle, rules, moves, over = game.puzzle, game.rules, game.moves, game.over
    keys, shown = keys_of_cells(puzzle), _in_case(puzzle, rules.case)
    last = moves[-1] if moves else None
    return View(
        rules=rules,
        alphabet=puzzle.alphabet,
        theme=puzzle.theme,
        difficulty=puzzle.difficulty,
        starter=game.starter,
        status=game.status,
        moves=moves,
        misses=game.misses,
        lives_left=game.lives_left,
        cells=list(shown) if game.status is Status.WON else masked(shown, keys, moves),
        occurrences=sum([last.guess in each for each in keys]) if last and last.is_letter else 0,
        has_clue=bool(puzzle.clue),
        hints=game.hints,
        clue=puzzle.clue if over else _open_clue(game),
        answer=list(shown) if over else [],
        waiting=waiting(game),
    )


def masked(cells: Sequence[str | None], keys: Sequence[str], moves: Sequence[Move]) -> Cells:
    tried = {move.guess for move in moves}
    return [
        None if revealing and tried.isdisjoint(revealing) else cell
        for cell, revealing in zip(cells, keys, strict=True)
    ]


@lru_cache(maxsize=1024)
def _in_case(puzzle: Puzzle, case: str) -> tuple[str, ...]:
    alphabet, places = puzzle.alphabet, split_cells(puzzle.answer)
    in_case = alphabet.upper if case == "upper" else alphabet.lower
    return tuple(places if case == "own" else map(in_case, places))


def unanswered(game: Game) -> View:
    """A game that was not solved, showing no more than its player had seen."""
    return view_of(game)._replace(answer=[], clue=_open_clue(game))


def _open_clue(game: Game) -> str:
    return clue_of(game) if game.clue_open else ""


def withheld(view: View) -> View:
    """A finished game without its answer, its clue or any letter that was found."""
    return view._replace(
        cells=[" " if cell == " " else None for cell in view.cells],
        moves=(),
        clue="",
        answer=[],
    )
