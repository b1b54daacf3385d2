"""What the stages of reading hand to each other."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.words.files.how import How

COMMENT = re.compile(r"\s*(?:#+|//)(?: |$)|\w+ = \($")  # "#hashtag" has no space: an entry
LIST_MARKER = re.compile(
    r"^\s*(?:[-*–—](?: \[[ x]\])?(?:\s+|$)|[•·▪◦●○☐□✓]\s*|\(?\d{1,5}[.)](?!\d)\s*|[a-z]\) +)"
)
SENTENCE_END = (".", "!", "?", "…")


class Rejected(NamedTuple):
    row: int  # the line or sheet row, as the person sees it
    text: str
    why: Refusal


class ReadingChoice(NamedTuple):
    how: str
    count: int  # type: ignore[assignment]  # of the first rows only, unless the owner must choose
    sample: list[tuple[str, str]]


class Reading(NamedTuple):
    puzzles: list[Puzzle]
    rejected: list[Rejected]
    skipped: list[Rejected]  # what was left out on purpose, such as a title or a header
    how: str
    choices: list[ReadingChoice]  # those with different results, best first, this one included
    doubt: Refusal | None = None  # why the owner must choose a reading before any is saved

    def as_choice(self) -> ReadingChoice:
        return ReadingChoice(self.how, len(self.puzzles), [x[:2] for x in self.puzzles[:3]])


class Row(NamedTuple):
    number: int  # blank rows are counted, but not kept
    cells: list[str]
    text: str
    quoted: bool = False
    typed: Sequence[str] = ()  # the cells with their quotes, if they had any

    def cell(self, column: int) -> str:
        """Counted from 1, as people do. Column 0 is empty."""
        return self.cells[column - 1] if 0 < column <= len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    def left_out(self, why: Refusal) -> Rejected:
        return Rejected(self.number, excerpt(self.text), why)


class Table(NamedTuple):
    how: How  # one way to see a file as rows of cells
    rows: Callable[[int], list[Row]]  # those of the first so many lines
    has_header: bool | None = None
    doubt: Refusal | None = None
    skipped: Sequence[Rejected] = ()


def table_of(how: How, rows: list[Row], has_header: bool | None = None) -> Table:
    return Table(how, lambda limit: rows[:limit], has_header)


def excerpt(text: str, length: int = 40) -> str:
    text = tidy(text.strip()[: length * 4])
    return text if len(text) <= length else text[: length - 1] + "…"


def count_words(text: str) -> int:
    """How many words there are, counted no further than any rule needs."""
    return len(text.split(maxsplit=10))


def most(signs: Sequence[object], share: float = 0.5) -> bool:
    return sum(map(bool, signs)) > share * len(signs)
