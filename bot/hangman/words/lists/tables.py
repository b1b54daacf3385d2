"""Rows of cells, which is what every kind of file becomes first."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.words.lists.limits import CHARACTERS_JUDGED, ROWS_JUDGED
from hangman.words.lists.recipe import Recipe

_EXCERPT_LENGTH = 40


class LeftOut(NamedTuple):
    row: int
    text: str
    why: Refusal


class Row(NamedTuple):
    number: int
    """The line or sheet row, as its owner sees it."""
    cells: list[str]
    text: str
    joint: str = ""
    """What stood between the cells, if it may also be punctuation inside one."""
    marked: bool = False
    """It had a number or a bullet."""

    def cell(self, column: int) -> str:
        """Counted from 1. A column that the row lacks is empty."""
        return self.cells[column - 1].strip() if 0 < column <= len(self.cells) else ""

    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]

    def left_out(self, why: Refusal) -> LeftOut:
        return LeftOut(self.number, excerpt(self.text), why)


class Parts(NamedTuple):
    answer: str
    clue: str
    alternatives: tuple[str, ...] = ()
    is_rewritten: bool = False
    """More was done than to divide at " / ", so the owner must see it before it is saved."""


class Entry(NamedTuple):
    row: Row
    parts: Parts


class Table(NamedTuple):
    """One way to see a file as rows."""

    recipe: Recipe
    rows: Callable[[], Iterable[Row]]
    merit: float = 0
    """How well the file bears this view out."""
    has_header: bool | None = None
    """None unless the format itself says."""
    is_plain_list: bool = False
    """One column, with nothing in it that could divide an entry from a clue."""
    is_guess: bool = False
    """The file holds other lists too, so even named columns do not settle the reading."""
    is_in_code_page: bool = False
    """The text is not Unicode, so its letters are a guess."""
    is_export: bool = False
    left_out: Sequence[LeftOut] = ()


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """As many as readings are judged by, or fewer if they are long."""
    top, room = [], CHARACTERS_JUDGED
    for row in islice(rows, ROWS_JUDGED):
        top.append(row)
        if (room := room - len(row.text)) < 0:
            break
    return top


def excerpt(text: str) -> str:
    text = tidy(text.strip()[: _EXCERPT_LENGTH * 4])
    return text if len(text) <= _EXCERPT_LENGTH else text[: _EXCERPT_LENGTH - 1] + "…"


def share(signs: Iterable[object]) -> float:
    """The part of them that is true, or 0 of none."""
    truths = [bool(sign) for sign in signs]
    return sum(truths) / len(truths) if truths else 0


def count_words(text: str) -> int:
    return len(text.split(maxsplit=30))
