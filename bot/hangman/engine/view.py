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
    solo: bool
    hosted: bool
    status: Status
    moves: tuple[Move, ...]
    misses: int
    cells: Cells
    occurrences: int
    """How often the last letter guessed is in the puzzle."""
    has_clue: bool
    hinted: bool
    clue: str
    """Empty until the hint is taken or the game ends."""
    answer: Cells
    """Empty until the game ends."""

    @property
    def over(self) -> bool:
        return self.status is not Status.LIVE


def view_of(game: Game) -> View:
    puzzle, rules, over = game.puzzle, game.rules, game.over
    alphabet = puzzle.alphabet
    places = split_cells(puzzle.answer)
    keys = [alphabet.fold(cell) for cell in places]
    shown: Cells = [in_case(cell, rules, alphabet) for cell in places]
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
        solo=game.solo,
        hosted=game.hosted,
        status=game.status,
        moves=game.moves,
        misses=game.misses,
        cells=shown if game.status is Status.WON else masked,
        occurrences=sum([last.guess in each for each in keys]) if last and last.is_letter else 0,
        has_clue=bool(puzzle.clue),
        hinted=game.hinted,
        clue=puzzle.clue if over or game.hinted else "",
        answer=shown if over else [],
    )


def in_case(text: str, rules: Rules, alphabet: Alphabet) -> str:
    if rules.case == "own":
        return text
    return alphabet.upper(text) if rules.case == "upper" else alphabet.lower(text)
