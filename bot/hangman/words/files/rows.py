"""What the stages of reading hand to each other."""

import re
from typing import NamedTuple

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy

COMMENT = re.compile(r"\s*#+(?: |$)")  # with a space, so that "#hashtag" is an entry
LIST_MARKER = re.compile(r"\s*(?:[-*–—](?:\s+|$)|[•·▪◦●○]\s*|\d{1,5}[.)](?!\d)\s*)")
_EXCERPT_LENGTH = 40


class Rejected(NamedTuple):
    row: int
    """The line or sheet row, as the person sees it."""
    text: str
    why: Refusal


class ReadingChoice(NamedTuple):
    how: str
    count: int  # type: ignore[assignment]
    """Of a long list, the other readings' counts are estimated from its first rows."""
    sample: list[tuple[str, str]]


class Reading(NamedTuple):
    puzzles: list[Puzzle]
    rejected: list[Rejected]
    skipped: list[Rejected]
    """What was left out on purpose, such as a title or a header."""
    how: str = "r"
    choices: list[ReadingChoice] = []  # noqa: RUF012
    """The plausible readings with different results, best first, this one included."""
    doubt: Refusal | None = None
    """Why the owner must choose a reading before this one is saved."""

    @property
    def ambiguous(self) -> bool:
        return self.doubt is not None


class Row(NamedTuple):
    """A row that is not blank."""

    number: int
    cells: list[str]
    text: str
    quoted: bool = False

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    def left_out(self, why: Refusal) -> Rejected:
        return Rejected(self.number, excerpt(self.text), why)


class Table(NamedTuple):
    rows: list[Row]
    punctuation: str = ""
    """The separator, if it is one that an unquoted clue may also contain."""
    may_have_heading: bool = True


class Entry(NamedTuple):
    row: Row
    answer: str
    clue: str


def excerpt(text: str) -> str:
    text = tidy(text.strip()[: _EXCERPT_LENGTH * 4])
    return text if len(text) <= _EXCERPT_LENGTH else text[: _EXCERPT_LENGTH - 1] + "…"


def count_words(text: str) -> int:
    """How many words there are, counted no further than any rule needs."""
    return len(text.split(maxsplit=10))
