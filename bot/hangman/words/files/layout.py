"""From rows of cells to answers and clues."""

import re
from itertools import pairwise
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.words.files.export import EXPORT_HEADER, restore_formula
from hangman.words.files.headings import Header, find_header, find_top, is_section_title
from hangman.words.files.how import How
from hangman.words.files.limits import ROWS_JUDGED
from hangman.words.files.notes import without_notes
from hangman.words.files.rows import COMMENT, LIST_MARKER, Entry, Rejected, Row, most

_BARE_NUMBER = re.compile(r"\s*(\d{1,5})\s+(?=\S)")
_CLUE_LEADER = re.compile(r"\s*[-–—=:]+ +")


class Body(NamedTuple):
    """A table's entries, without what stands around them."""

    rows: list[Row]
    header: Header | None
    skipped: list[Rejected]


def find_body(rows: list[Row], how: How, has_header: bool | None, language: str) -> Body:
    skipped: list[Rejected] = []

    def leave_out(unwanted: list[Row], why: Refusal) -> list[Row]:
        skipped.extend(row.left_out(why) for row in unwanted)
        numbers = {row.number for row in unwanted}
        return [row for row in rows if row.number not in numbers]

    rows = leave_out([row for row in rows if COMMENT.match(row.text)], Refusal("file.comment"))
    if how.marked_only:
        unmarked = [row for row in rows if not LIST_MARKER.match(row.text)]
        rows = leave_out(unmarked, Refusal("file.unmarked"))
    headed = has_header if how.header is None else how.header
    header = None if headed is False else find_header(rows, language)
    if rows and not header and headed is not False:
        place, named = (0, True) if has_header else find_top(rows, language)
        header = Header(0, (), 0) if headed or named else None
        rows = leave_out(rows[:place], Refusal("file.title"))
    if header:
        heading = rows[header.place]
        rows = leave_out(rows[: header.place], Refusal("file.title"))
        # Nobody needs telling about the header that we write, or about the keys of a record.
        ours = heading.number == 1 and heading.cells == EXPORT_HEADER.split(",")
        rows = rows[1:] if ours or not heading.number else rows
        rows = leave_out([row for row in rows if row.text == heading.text], Refusal("file.header"))
    rows = leave_out(list(filter(is_section_title, rows)), Refusal("file.title"))
    return Body(rows, header, skipped)


def find_entries(body: Body, how: How, language: str) -> list[Entry]:
    if how.columns:
        entries = _in_columns(body, how.separator or "", *how.columns)
    else:
        entries = [Entry(row, cell, "") for row in body.rows for cell in row.filled()]
    entries = _without_leaders(entries)
    if how.keep_notes:
        return entries
    return [Entry(row, *without_notes(a.strip(), c.strip(), language)) for row, a, c in entries]


def _in_columns(body: Body, mark: str, answer: int, clue: int = 0) -> list[Entry]:
    named = body.header.width if body.header else 0
    width = max(named, answer, clue)
    # Cells to spare come from separators that nobody quoted, unless most rows have them.
    spare = [row.cell(width + 1)[:1].strip() for row in body.rows[:ROWS_JUDGED]]
    rejoins = clue and mark not in ("", "\t", "|") and (named or len(mark) > 1 or not most(spare))
    entries = []
    for row in body.rows:
        fitted = row
        if rejoins and len(row.cells) > width:
            end = clue + len(row.cells) - width
            # Parsing a quoted row drops the space after each separator.
            joined = (mark + " " * row.quoted).join(row.cells[clue - 1 : end]).rstrip(mark + " ")
            fitted = row._replace(cells=[*row.cells[: clue - 1], joined, *row.cells[end:]])
        cells = fitted.cell(answer), fitted.cell(clue)
        entries.append(Entry(row, *(map(restore_formula, cells) if named else cells)))
    return entries


def _without_leaders(entries: list[Entry]) -> list[Entry]:
    """Drop the bullets or numbers before most answers, and the colon or dash before most clues."""
    sample = [entry for entry in entries[:ROWS_JUDGED] if not entry.row.quoted]
    numbers = [int(found[1]) for entry in sample if (found := _BARE_NUMBER.match(entry.answer))]
    marker = _BARE_NUMBER if len(numbers) * 2 > len(sample) and counts_up(numbers) else LIST_MARKER
    if most([not e.row.quoted and marker.match(e.answer) for e in entries[:ROWS_JUDGED]]):
        entries = [entry._replace(answer=_after(marker, entry.answer)) for entry in entries]
    if most([_CLUE_LEADER.match(entry.clue) for entry in sample]):
        entries = [entry._replace(clue=_after(_CLUE_LEADER, entry.clue)) for entry in entries]
    return entries


def counts_up(numbers: list[int]) -> bool:
    return sum(after == before + 1 for before, after in pairwise(numbers)) * 2 > len(numbers)


def _after(leader: re.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := leader.match(text)) else text
