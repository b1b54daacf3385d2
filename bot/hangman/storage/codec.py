"""The JSON columns.

Reading is tolerant both ways: a field that a document lacks takes its default, and one that this
release does not know is passed over. So a new field needs only a default, and goes last in a Move.
A change that cannot be made like that is a migration, and the schema's version is the JSON's too.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import orjson

from hangman.engine.game import Game, Move, Status
from hangman.engine.puzzle import Puzzle
from hangman.engine.rules import Rules
from hangman.languages import ALPHABETS

Document = dict[str, Any]
T = TypeVar("T", bound=NamedTuple)
_MOVE_FIELDS = len(Move._fields)


def dump(value: object) -> str:
    return orjson.dumps(value, default=_plain).decode()


def load(text: str) -> Any:
    return orjson.loads(text)


def build(kind: type[T], fields: Document) -> T:
    make: Any = kind
    built: T
    try:
        built = make(**fields)
    except TypeError:
        built = make(**{name: fields[name] for name in kind._fields if name in fields})
    return built


def puzzle_document(puzzle: Puzzle) -> Document:
    return {
        "answer": puzzle.answer,
        "clue": puzzle.clue,
        "language": puzzle.language,
        "difficulty": puzzle.difficulty,
        "theme": puzzle.theme,
        "alternatives": puzzle.alternatives,
    }


def puzzle_from(fields: Document) -> Puzzle:
    alphabet = ALPHABETS[fields["language"]]
    told = (fields["difficulty"], fields["theme"], tuple(fields.get("alternatives", ())))
    return Puzzle(fields["answer"], fields["clue"], alphabet, *told)


def setup_of(game: Game) -> Document:
    """The parts of a game that never change."""
    return {
        "puzzle": puzzle_document(game.puzzle),
        "rules": game.rules._asdict(),
        "company": game.company,
    }


def progress_of(game: Game) -> Document:
    return {
        "starter": game.starter,
        "status": game.status,
        "moves": list(map(tuple, game.moves)),
        "repeats": game.repeats,
        "hints": game.hints,
        "clue_open": game.clue_open,
        "lives_spent": game.lives_spent,
    }


def game_from(setup: Document, progress: Document) -> Game:
    return Game(
        puzzle_from(setup["puzzle"]),
        build(Rules, setup["rules"]),
        progress["starter"],
        Status(progress["status"]),
        tuple([Move(*move[:_MOVE_FIELDS]) for move in progress["moves"]]),
        tuple(map(tuple, progress["repeats"])),
        tuple(progress.get("hints", ())),
        progress.get("clue_open", False),
        progress.get("lives_spent", 0),
        tuple(map(tuple, setup.get("company", ()))),
    )


def _plain(value: Any) -> object:
    return dict(value) if isinstance(value, Mapping) else list(value)
