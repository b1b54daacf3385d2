"""The shapes of the JSON columns.

A field added later needs only a default. Any other change is a migration.
"""

from typing import Self

import msgspec

from hangman.engine.game import Move, Status
from hangman.engine.puzzle import Puzzle
from hangman.engine.rules import Rules
from hangman.languages import ALPHABETS
from hangman.model.record import BoardFlags, Choice

Pairs = tuple[tuple[int, int], ...]


class Document(msgspec.Struct):
    @classmethod
    def read(cls, text: str) -> Self:
        return msgspec.json.decode(text, type=cls)

    def text(self) -> str:
        return msgspec.json.encode(self).decode()


class StoredPuzzle(Document):
    answer: str
    clue: str
    language: str
    difficulty: str
    theme: str
    alternatives: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        return cls(
            answer=puzzle.answer,
            clue=puzzle.clue,
            language=puzzle.language,
            difficulty=puzzle.difficulty,
            theme=puzzle.theme,
            alternatives=puzzle.alternatives,
            rivals=puzzle.rivals,
        )

    def puzzle(self) -> Puzzle:
        return Puzzle(
            answer=self.answer,
            clue=self.clue,
            alphabet=ALPHABETS[self.language],
            difficulty=self.difficulty,
            theme=self.theme,
            alternatives=self.alternatives,
            rivals=self.rivals,
        )


class GameSetup(Document):
    """The parts of a game that never change."""

    puzzle: StoredPuzzle
    rules: Rules
    choice: Choice
    language: str
    round: int
    owner: int
    company: Pairs


class GameProgress(Document):
    starter: int
    status: Status
    moves: tuple[Move, ...]
    repeats: tuple[tuple[str, int], ...]
    hints: tuple[int, ...]
    clue_open: bool
    lives_spent: int
    visits: Pairs
    flags: BoardFlags
    state: msgspec.Raw


class SeriesSetup(Document):
    language: str
    choice: Choice
    rules: Rules
    puzzles: list[StoredPuzzle]
