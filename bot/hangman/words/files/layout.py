"""From rows of cells to answers and clues."""

import re
from itertools import pairwise

from hangman.engine.refusal import Refusal
from hangman.words.files.formulas import restore_formula
from hangman.words.files.headers import Header, find_header, is_lone_header
from hangman.words.files.limits import MAX_COLUMNS, MAX_ENTRIES
from hangman.words.files.rows import COMMENT, LIST_MARKER, Entry, Rejected, Row, Table, count_words
from hangman.words.files.titles import count_title_rows

_BARE_NUMBER = re.compile(r"\s*(\d{1,5})\s+(?=\S)")
_NUMBERING = re.compile(r"\s*#?(\d{1,9})[.)]?\s*")
_ROWS_JUDGED = 200


def find_entries(table: Table, language: str) -> tuple[list[Entry], list[Rejected]]:
    """The entries of a table, and the rows around them that are left out on purpose."""
    rows: list[Row] = []
    skipped: list[Rejected] = []
    comment = Refusal("file.comment")
    for row in table.rows:
        if COMMENT.match(row.text):
            skipped.append(row.left_out(comment))
        else:
            rows.append(row)

    if table.may_have_heading and (header := find_header(rows, language)):
        heading, body = rows[header.place], rows[header.place + 1 :]
        repeats = [row for row in body if row.text == heading.text]
        skipped += [row.left_out(Refusal("file.title")) for row in rows[: header.place]]
        skipped += [row.left_out(Refusal("file.header")) for row in [heading, *repeats]]
        body = [row for row in body if row.text != heading.text]
        entries = [_entry_under(header, row, table.punctuation) for row in body]
    else:
        heading_rows = _heading_rows(rows) if table.may_have_heading else []
        entries, notes = _entries_by_position(rows[len(heading_rows) :], table.punctuation)
        skipped += heading_rows + notes
    if len(entries) > MAX_ENTRIES:
        raise Refusal("file.too_many", limit=MAX_ENTRIES)
    return _without_list_markers(entries), skipped


def _entry_under(header: Header, row: Row, punctuation: str) -> Entry:
    cells = row.cells
    if punctuation and len(cells) > header.width:
        # Cells to spare come from separators that nobody quoted.
        cells = _without_empty_tail(cells, header.width)
        start = header.answer if header.clue is None else header.clue
        if _answer_runs_on(header, row):
            start = header.answer
        end = start + len(cells) - header.width + 1
        cells = [*cells[:start], _rejoin(row, cells[start:end], punctuation), *cells[end:]]
    fitted = row if cells is row.cells else row._replace(cells=cells)
    answer, clue = fitted.cell(header.answer), fitted.cell(header.clue)
    return Entry(row, restore_formula(answer), restore_formula(clue))


def _answer_runs_on(header: Header, row: Row) -> bool:
    """As in `Well, I never,Surprise`: only the last separator has no space after it."""
    *middle, last = row.cells[header.answer + 1 :]
    spaced = bool(middle) and all(cell.startswith(" ") for cell in middle)
    return header.answer + 1 == header.clue and spaced and last[:1].isalpha()


def _without_empty_tail(cells: list[str], keep: int) -> list[str]:
    end = len(cells)
    while end > keep and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _rejoin(row: Row, cells: list[str], punctuation: str) -> str:
    # Parsing a quoted row drops the space after each separator.
    return (punctuation + " " if row.quoted else punctuation).join(cells)


def _heading_rows(rows: list[Row]) -> list[Rejected]:
    """A title, the name of a single column, or both."""
    titles = 0 if rows and is_lone_header(rows[0]) else count_title_rows(rows)
    for place in (1, 2):
        if place < len(rows) - 1 and is_lone_header(rows[place]):
            set_apart = rows[place].number > rows[place - 1].number + 1
            if set_apart and rows[place + 1].number == rows[place].number + 1:
                titles = place
    found = [row.left_out(Refusal("file.title")) for row in rows[:titles]]
    if titles < len(rows) and is_lone_header(rows[titles]):
        found.append(rows[titles].left_out(Refusal("file.header")))
    return found


def _entries_by_position(rows: list[Row], punctuation: str) -> tuple[list[Entry], list[Rejected]]:
    if not rows:
        return [], []
    if len(rows) > MAX_ENTRIES:
        raise Refusal("file.too_many", limit=MAX_ENTRIES)
    if len(rows) == 1 and _is_row_of_words(rows[0]):
        return [Entry(rows[0], word, "") for word in rows[0].filled()[: MAX_ENTRIES + 1]], []
    answer, clue = _first_two_columns(rows)
    wide = [row for row in rows if any(map(str.strip, row.cells[clue + 1 :]))]
    if _is_grid_of_words(wide[:_ROWS_JUDGED], len(rows[:_ROWS_JUDGED]), answer):
        raise Refusal("file.many_columns", row=wide[0].number)
    true_columns = sum(len(row.cells) > clue + 1 and row.cell(clue + 1)[:1] != " " for row in rows)
    if len(punctuation) > 1 or (punctuation and true_columns * 2 <= len(rows)):
        return [_entry_with_rest(row, answer, clue, punctuation) for row in rows], []
    notes = [row.left_out(Refusal("file.extra_columns")) for row in wide[:1]]
    return [Entry(row, row.cell(answer), row.cell(clue)) for row in rows], notes


def _entry_with_rest(row: Row, answer: int, clue: int, punctuation: str) -> Entry:
    rest = _without_empty_tail(row.cells[clue:], 0)
    return Entry(row, row.cell(answer), _rejoin(row, rest, punctuation))


def _is_row_of_words(row: Row) -> bool:
    words = row.filled()
    if len(words) < 3 or _NUMBERING.fullmatch(words[0]):
        return False
    return len(words) > 5 or all(count_words(word) <= 2 for word in words)


def _is_grid_of_words(wide: list[Row], total: int, answer: int) -> bool:
    """Rows such as `cat, dog, owl`, where taking the second word as a clue would lose words."""
    cells = [cell.strip() for row in wide for cell in row.cells[answer:MAX_COLUMNS] if cell.strip()]
    single_words = {cell for cell in cells if cell.isalpha()}
    last_column = {row.filled()[-1] for row in wide}  # repeats there are categories
    return (
        len(wide) * 2 > total
        and len(single_words) >= 0.8 * len(cells)
        and len(last_column) >= 0.9 * len(wide)
    )


def _first_two_columns(rows: list[Row]) -> tuple[int, int]:
    """The columns of the answer and the clue, past any that are empty or number the rows."""
    width = min(max(len(row.cells) for row in rows), MAX_COLUMNS)
    used: list[int] = []
    for column in range(width):
        cells = [cell for row in rows if (cell := row.cell(column)).strip()]
        if cells and (used or column == width - 1 or not _is_numbering(cells[:_ROWS_JUDGED])):
            used.append(column)
        if len(used) == 2:
            return used[0], used[1]
    return (used[0], used[0] + 1) if used else (0, 1)


def _is_numbering(cells: list[str]) -> bool:
    if all(LIST_MARKER.fullmatch(cell) for cell in cells):
        return True
    numbers = [int(match[1]) for cell in cells if (match := _NUMBERING.fullmatch(cell))]
    # Not years or sums, which are answers to be refused rather than replaced by their clues.
    return len(numbers) * 2 > len(cells) and (min(numbers) <= 1 or _mostly_counts_up(numbers))


def _mostly_counts_up(numbers: list[int]) -> bool:
    return sum(after == before + 1 for before, after in pairwise(numbers)) * 2 > len(numbers)


def _without_list_markers(entries: list[Entry]) -> list[Entry]:
    for pattern in (LIST_MARKER, _BARE_NUMBER):
        markers = [None if entry.row.quoted else pattern.match(entry.answer) for entry in entries]
        found = [marker for marker in markers if marker]
        if len(found) * 2 <= len(entries):
            continue
        if pattern is LIST_MARKER or _mostly_counts_up([int(marker[1]) for marker in found]):
            return [_without(pattern, entry) for entry in entries]
    return entries


def _without(pattern: re.Pattern[str], entry: Entry) -> Entry:
    marker = pattern.match(entry.answer)
    return entry._replace(answer=entry.answer[marker.end() :]) if marker else entry
