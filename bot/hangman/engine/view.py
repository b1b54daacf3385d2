"""What players may see of a game. The view of a live game does not hold the answer."""

from typing import NamedTuple

from hangman.engine.alphabet import Alphabet
from hangman.engine.game import Game, Move, Status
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
    """Empty until it is opened or the game ends."""
    answer: Cells
    """Empty until the game ends, and for good if it is withheld."""

    @property
    def over(self) -> bool:
        return self.status is not Status.LIVE


def view_of(game: Game) -> View:
    puzzle, rules, over = game.puzzle, game.rules, game.over
    alphabet = puzzle.alphabet
    places = split_cells(puzzle.answer)
    keys = list(map(alphabet.fold, places))
    in_case = alphabet.upper if rules.case == "upper" else alphabet.lower
    shown: Cells = list(places if rules.case == "own" else map(in_case, places))
    tried = {move.guess for move in game.moves}
    masked = [
        None if revealing and tried.isdisjoint(revealing) else cell
        for cell, revealing in zip(shown, keys, strict=True)
    ]
    last = game.moves[-1] if game.moves else None
    return View(
        rules=rules,
        alphabet=alphabet,
        theme=puzzle.theme,
        difficulty=puzzle.difficulty,
        starter=game.starter,
        status=game.status,
        moves=game.moves,
        misses=game.misses,
        lives_left=game.lives_left,
        cells=shown if game.status is Status.WON else masked,
        occurrences=sum([last.guess in each for each in keys]) if last and last.is_letter else 0,
        has_clue=bool(puzzle.clue),
        hints=game.hints,
        clue=puzzle.clue if over or game.clue_open else "",
        answer=shown if over else [],
    )


def withheld(view: View) -> View:
    """A finished game without its answer, its clue or any letter that was found."""
    return view._replace(
        cells=[" " if cell == " " else None for cell in view.cells],
        moves=(),
        clue="",
        answer=[],
    )
