"""From a table and a recipe to entries: which rows count, and which columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.words.lists.export import restore_formula
from hangman.words.lists.headers import find_top, is_aside, named_columns
from hangman.words.lists.limits import MAX_COLUMNS
from hangman.words.lists.markup import without_html
from hangman.words.lists.names import column_kind, names, plain_name
from hangman.words.lists.notes import ALTERNATIVE_MARK, Parts, take_apart
from hangman.words.lists.recipe import EVERY_CELL, Recipe
from hangman.words.lists.separators import is_spaced
from hangman.words.lists.tables import LeftOut, Row, Table, first_rows, share

_BOOKKEEPING = re.compile(
    r"[\W\d_]+|[A-Za-z]{0,3}[-_]?\d[\d._-]*|https?://\S+|\S+\.(?:jpg|png|mp3)"
)
_IGNORED = {"other", "level", "alternatives"}
_NUMBERING = re.compile(r"^\d+[.)] +")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_HOPELESS_LENGTH = 2000  # a cell is cut here: it is refused anyway, and tidying it takes time


class Entry(NamedTuple):
    row: Row
    parts: Parts


class Layout:
    """What the first rows of a table show about its header and columns."""

    def __init__(self, table: Table, asked: Recipe, language: str) -> None:
        self.table, self.language = table, language
        rows = first_rows(table.rows())
        self.top = find_top(rows, False if asked.header is False else table.has_header)
        if asked.header and not self.top.size:
            self.top = find_top(rows, has_header=True)
        below = rows[self.top.size :]
        self.marked_only = (
            0 < share(row.marked for row in below) < 1 and asked.marked_only is not False
        )
        self.keeps_asides = asked.header is False or table.has_header is not None or not below[1:]
        self.body = [row for row in below if not self._why_left_out(row)]
        self.spaced = is_spaced([self.top.header] if self.top.header else self.body)
        self.widest = min(max((len(row.cells) for row in rows), default=1), MAX_COLUMNS)
        self.width = self._usual_width()
        self.text_columns = [at for at in range(1, self.widest + 1) if self._holds_text(at)]
        self.named = named_columns(self.top.header, language) if self.top.header else ([], [])

    def _why_left_out(self, row: Row) -> Refusal | None:
        if self.marked_only and not row.marked:
            return Refusal("file.unmarked")
        if self.table.is_export or not row.number:
            return None
        if self.top.header and row.cells[1:] and row.cells == self.top.header.cells:
            return Refusal("file.header")
        return Refusal("file.title") if not self.keeps_asides and is_aside(row) else None

    def _usual_width(self) -> int:
        """How many columns there are, if the other separators are punctuation."""
        if self.top.header:
            return len(self.top.header.cells)
        widths = Counter(len(_rejoined(row)) for row in self.body if row.cells[1:])
        usual = [width for width, count in widths.items() if count > 0.7 * widths.total()]
        return max(2, min(usual or widths, default=1))

    def column(self, at: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(at))]

    def _holds_text(self, at: int) -> bool:
        """It is not empty, and is not numbers, ids, addresses or a last column of levels."""
        cells = self.column(at)[:50]
        levels = at > 2 and share(plain_name(cell) in names("level") for cell in cells) > 0.6
        return bool(cells) and not levels and share(map(_BOOKKEEPING.fullmatch, cells)) < 0.8

    def certain_columns(self) -> tuple[int, ...] | None:
        """The columns, if the header names them and leaves nothing to guess."""
        (answers, clues), header = self.named, self.top.header
        if not (header and answers):
            return None
        if 1 < len(answers) == len(clues) < 9 and len({*map(header.cell, answers)}) == 1:
            return tuple(at for pair in zip(answers, clues, strict=True) for at in pair)
        if clues:
            return answers[0], next(filter(self.column, clues), clues[0])
        others = {column_kind(header.cell(at)) for at in self.text_columns if at != answers[0]}
        return (answers[0],) if others <= _IGNORED else None

    def column_choices(self) -> list[tuple[int, ...]]:
        full = [at for at in self.text_columns if len(self.column(at)) > 0.8 * len(self.body)]
        text = [at for at in self.text_columns if at <= self.width or at in full][:5] or [1]
        named = [columns] if (columns := self.certain_columns()) else []
        numbers = [(text[0], at) for at in range(text[0] + 1, self.widest + 1) if self.column(at)]
        singles = [(at,) for at in text]
        every: list[tuple[int, ...]] = [EVERY_CELL] if self.text_columns[1:] else []
        every += [tuple(text)] if len(text) == 4 else []  # two lists side by side
        return list(dict.fromkeys([*named, *permutations(text, 2), *singles, *every, *numbers[:2]]))

    def read(self, recipe: Recipe) -> Iterator[Entry | LeftOut]:
        """Every row of the table, as its entries or as the reason why it has none."""
        rows = iter(self.table.rows())
        for row in islice(rows, self.top.size):
            if row.number and not self.table.is_export:  # a JSON file's header is on no line
                is_header = row == self.top.header
                yield row.left_out(Refusal("file.header") if is_header else Refusal("file.title"))
        yield from self.entries(rows, recipe)

    def entries(self, rows: Iterator[Row], recipe: Recipe) -> Iterator[Entry | LeftOut]:
        columns = recipe.columns or ()
        width, others = self._width_for(columns), self._alternatives_column()
        for row in rows:
            if why := self._why_left_out(row):
                yield row.left_out(why)
            elif not columns:
                cells = (_NUMBERING.sub("", x) for x in row.filled() if not x.isdigit())
                yield from (self._entry(row, recipe, cell, "", "") for cell in cells)
            else:
                row = _fitted(row, width, self.spaced, recipe.divide_last)
                for answer, clue in zip(columns[::2], [*columns[1::2], 0], strict=False):
                    if row.cell(answer) or answer == columns[0]:
                        yield self._entry(row, recipe, *map(row.cell, (answer, clue, others)))

    def _width_for(self, columns: Sequence[int]) -> int:
        last = max(columns, default=0)
        numbers_follow = last + 1 not in self.text_columns and self.column(last + 1)
        return max(self.width, last + bool(numbers_follow and not self.top.header))

    def _alternatives_column(self) -> int:
        cells = self.top.header.cells if self.top.header else []
        return next((at for at, x in enumerate(cells, 1) if column_kind(x) == "alternatives"), 0)

    def _entry(self, row: Row, recipe: Recipe, *cells: str) -> Entry:
        answer, clue, others = (self._plain(cell, row) for cell in cells)
        if recipe.keep_notes or self.table.is_export:
            parts = Parts(answer, clue)
        else:
            parts = take_apart(answer, clue, self.language, every_bracket=recipe.move_brackets)
        if others:
            parts = parts._replace(alternatives=(*parts[2], *others.split(ALTERNATIVE_MARK)))
        return Entry(row, parts)

    def _plain(self, cell: str, row: Row) -> str:
        if not (cell := cell[:_HOPELESS_LENGTH]) or cell.isalpha():
            return cell
        if row.has_quotes and (quoted := _QUOTED.fullmatch(cell)):
            cell = quoted[1].replace('""', '"')
        cell = restore_formula(cell) if self.top.is_named else cell
        return cell if self.table.is_export else " ".join(without_html(cell).split())

    def has_doubtful_row(self) -> bool:
        """Whether a separator too many could as well be in an answer: `Oh, no, A cry`."""
        surplus = (row for row in self.body if row.joint and len(row.filled()) > self.width)
        return any(
            not row.cell(2)[:1].isupper() and any(x[0].isupper() for x in row.filled()[2:])
            for row in surplus
            if self.spaced or len(_rejoined(row)) != self.width
        )


def _rejoined(row: Row) -> list[str]:
    """The cells, if a separator with a space after it is only punctuation."""
    cells = row.cells[:1]
    for cell in row.cells[1:]:
        if row.joint and cell.startswith(" "):
            cells[-1] += row.joint + cell
        else:
            cells.append(cell)
    return cells


def _fitted(row: Row, width: int, spaced: bool, divide_last: bool) -> Row:
    """A row with its surplus separators put back into the last cell, or into the first."""
    if not row.joint or len(row.cells) <= width:
        return row
    cells = list(row.cells) if spaced or len(tight := _rejoined(row)) < width else tight
    while len(cells) > width and not cells[-1].strip():
        cells.pop()
    surplus = slice(0, len(cells) - width + 1) if divide_last else slice(width - 1, None)
    cells[surplus] = [row.joint.join(cells[surplus])]
    return row._replace(cells=cells)
