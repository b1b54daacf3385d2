"""From a table and a recipe to entries: which rows count, and which columns."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, permutations

from hangman.engine.refusal import Refusal
from hangman.words.lists.export import restore_formula
from hangman.words.lists.headers import find_top, is_aside, named_columns
from hangman.words.lists.limits import MAX_COLUMNS, MAX_ENTRIES
from hangman.words.lists.markup import without_html
from hangman.words.lists.names import column_kind, names, plain_name
from hangman.words.lists.notes import ALTERNATIVE_MARK, take_apart
from hangman.words.lists.recipe import EVERY_CELL, Recipe
from hangman.words.lists.tables import Entry, LeftOut, Parts, Row, Table, first_rows, share

_NUMBER_OR_ADDRESS = re.compile(r"[\W\d_]+|[A-Za-z]{0,3}[-_]?\d[\d._-]*|https?://\S+")
_HOPELESS_LENGTH = 2000  # a cell is cut here: it is refused anyway, and tidying it takes time


class Layout:
    """What the first rows of a table show about its header and columns."""

    def __init__(self, table: Table, asked: Recipe, language: str) -> None:
        self.table, self.language = table, language
        rows = first_rows(table.rows())
        self.top = find_top(rows, table.has_header if asked.header is None else asked.header)
        self.is_short = not any(islice(table.rows(), len(rows), None))
        below = rows[self.top.size :]
        self.marked_only = asked.marked_only is not False and any(row.marked for row in below)
        self._keeps_asides = asked.header is False or table.has_header is not None
        self.body = [row for row in below if not self._why_left_out(row)]
        self.header = self.top.header or Row(0, [], "")
        self.named = named_columns(self.header, language)
        self.widest = min(max((len(row.cells) for row in rows), default=1), MAX_COLUMNS)
        filled = [at for at in range(1, self.widest + 1) if self.column(at)]
        self.text_columns = [at for at in filled if self._holds_text(at)]
        self._width = len(self.header.cells) if self.header.cells[1:] else self._usual_width(filled)

    def _why_left_out(self, row: Row) -> Refusal | None:
        if self.marked_only and not row.marked:
            return Refusal("file.unmarked")
        is_repeat = self.top.header and row.cells[1:] and row.cells == self.top.header.cells
        if is_repeat and not self.table.is_export:
            return Refusal("file.header")
        return Refusal("file.title") if not self._keeps_asides and is_aside(row) else None

    def column(self, at: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(at))]

    def _holds_text(self, at: int) -> bool:
        """It is not numbers, ids or addresses, nor levels after the clues."""
        cells = self.column(at)[:50]
        are_levels = at > 2 and share(plain_name(x) in names("level") for x in cells) > 0.6
        return not are_levels and share(map(_NUMBER_OR_ADDRESS.fullmatch, cells)) < 0.8

    def _usual_width(self, filled: list[int]) -> int:
        """A separator with a space after it is punctuation, unless numbers or levels follow."""
        widths = [sum(x[:1] != " " for x in row.cells) for row in self.body if row.cells[1:]]
        full = [at for at in filled if len(self.column(at)) > 0.8 * len(self.body)]
        return max(2, min(widths, default=0), *{*full} - {*self.text_columns})

    def named_choice(self) -> tuple[int, ...] | None:
        """The columns, if the header names them and leaves nothing to guess."""
        answers, clues = self.named
        if not answers:
            return None
        if 1 < len(answers) == len(clues) < 9 and len({*map(self.header.cell, answers)}) == 1:
            return tuple(at for pair in zip(answers, clues, strict=True) for at in pair)
        if clues:
            return answers[0], next(filter(self.column, clues), clues[0])
        others = {column_kind(self.header.cell(at)) for at in self.text_columns if at != answers[0]}
        return (answers[0],) if others <= {"other", "alternatives"} else None

    def column_choices(self) -> list[tuple[int, ...]]:
        """The usual choice comes first."""
        text = self.text_columns[:5] or [1]
        choices = [self.named_choice(), *permutations(text, 2), *((at,) for at in text)]
        if text[1:]:
            is_one_line = len(self.body) == 1 and len(text) > 2 and not self.header.cells[1:]
            choices.insert(0 if is_one_line else len(choices), EVERY_CELL)
        if len(text) == 4:  # two lists side by side
            choices.append(tuple(text))
        if text[0] < self.widest:  # a clue may be a number
            choices.append((text[0], text[0] + 1))
        return [choice for choice in dict.fromkeys(choices) if choice is not None]

    def has_too_many_rows(self) -> bool:
        rows = islice(self.table.rows(), self.top.size, None)
        return any(islice((x for x in rows if not self._why_left_out(x)), MAX_ENTRIES, None))

    def is_beyond_doubt(self) -> bool:
        """The header is named, no row above it could be an entry, and every row below fits it."""
        rows = iter(self.table.rows())
        above = [row for row in islice(rows, self.top.size) if row.filled()[1:]]
        return self.top.is_named and len(above) == 1 and all(map(self._fits_header, rows))

    def _fits_header(self, row: Row) -> bool:
        """A separator too many is plainly in the clue of `apple, A red, round fruit` alone."""
        clue, *surplus = row.cells[self._width - 1 :] or [""]
        if not (surplus := [cell for cell in surplus if cell.strip()]):
            return True
        run_on = [cell[:1] == " " and not cell[1:2].isupper() for cell in (clue, *surplus)]
        return bool(row.joint) and not run_on[0] and all(run_on[1:])

    def read(self, recipe: Recipe) -> Iterator[Entry | LeftOut]:
        """Every row of the table, as its entries or as the reason why it has none."""
        rows = iter(self.table.rows())
        for row in islice(rows, self.top.size):
            if row.number and not self.table.is_export:  # a JSON file's header is on no line
                is_header = row == self.header
                yield row.left_out(Refusal("file.header") if is_header else Refusal("file.title"))
        yield from self.entries(rows, recipe)

    def entries(self, rows: Iterable[Row], recipe: Recipe) -> Iterator[Entry | LeftOut]:
        columns, kinds = recipe.columns or (), [*map(column_kind, self.header.cells)]
        others = kinds.index("alternatives") + 1 if "alternatives" in kinds else 0
        for row in rows:
            if why := self._why_left_out(row):
                yield row.left_out(why)
            elif not columns:
                cells = (cell for cell in row.filled() if not cell.isdigit())
                yield from (Entry(row, self._parts(recipe, cell, "", "")) for cell in cells)
            else:
                row = _fitted(row, max(self._width, *columns), recipe.divide_last)
                for answer, clue in zip(columns[::2], [*columns[1::2], 0], strict=False):
                    if row.cell(answer) or answer == columns[0]:
                        yield Entry(
                            row, self._parts(recipe, *map(row.cell, (answer, clue, others)))
                        )

    def _parts(self, recipe: Recipe, *cells: str) -> Parts:
        answer, clue, others = map(self._plain, cells)
        parts = Parts(answer, clue)
        if not (recipe.keep_notes or self.table.is_export):
            parts = take_apart(answer, clue, self.language, every_bracket=recipe.move_brackets)
        if others:
            return parts._replace(
                alternatives=(*parts.alternatives, *others.split(ALTERNATIVE_MARK))
            )
        return parts

    def _plain(self, cell: str) -> str:
        if not (cell := cell[:_HOPELESS_LENGTH]) or cell.isalpha():
            return cell
        cell = restore_formula(cell) if self.top.is_named else cell
        return cell if self.table.is_export else " ".join(without_html(cell).split())


def _fitted(row: Row, width: int, divide_last: bool) -> Row:
    """A row with its surplus separators put back into the last cell, or into the first."""
    if not row.joint or len(row.cells) <= width:
        return row
    cells = list(row.cells)
    while len(cells) > width and not cells[-1].strip():
        cells.pop()
    surplus = slice(0, len(cells) - width + 1) if divide_last else slice(width - 1, None)
    cells[surplus] = [row.joint.join(cells[surplus])]
    return row._replace(cells=cells)
