"""From rows of cells to answers and clues, and whether the owner must say which are which."""

import re
from itertools import pairwise, permutations
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.words.files.export import EXPORT_HEADER, restore_formula
from hangman.words.files.headings import Header, find_header, find_top, is_section_title
from hangman.words.files.how import EVERY_CELL, How
from hangman.words.files.limits import MAX_COLUMNS, ROWS_JUDGED
from hangman.words.files.notes import without_notes
from hangman.words.files.rows import COMMENT, LIST_MARKER, Rejected, Row, count_words, excerpt, most

Entry = tuple[Row, str, str]  # with its answer and clue
_NUMBERING = re.compile(r"#?(\d{1,9})[.)]?")
_ID = re.compile(r"\S*\d\S*")
_BARE_NUMBER = re.compile(r"^\s*(\d{1,5})\s+(?=\S)")
_CLUE_LEADER = re.compile(r"^\s*[-–—=:]+ +")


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


def find_ways(body: Body, how: How) -> tuple[list[How], Refusal | None]:
    """The ways to fill in what `how` leaves open, best first, and why the first is in doubt."""
    if how.columns is not None or not (rows := body.rows[:ROWS_JUDGED]):
        return [how], None
    width = min(max(len(row.cells) for row in body.rows), MAX_COLUMNS)
    every = {at: [x for row in rows if (x := row.cell(at).strip())] for at in range(1, width + 1)}
    used = {at: cells for at, cells in every.items() if cells} or {1: []}
    while len(used) > 1 and _is_numbering(used[min(used)]):
        del used[min(used)]
    named, top = body.header.columns if body.header else (), excerpt(rows[0].text)
    guess = named or (*used, *range(min(used) + 1, width + 1))[:2]
    rivals = [] if named or len(used) < 2 else _rivals(rows, used)
    if body.header and body.header.repeats:  # two lists side by side
        rivals = [guess, (*used,)[len(used) // 2 :][:2]]
    doubt = Refusal("file.doubt_columns", text=top) if rivals else None
    if len(rows) == 1 and not body.header and len(used) > 2 and (len(used) > 5 or rivals):
        rivals, doubt = [EVERY_CELL], None  # "cat, dog, owl"
    others = [guess[::-1], EVERY_CELL, guess[:1], *permutations([*used][:4], 2)]
    ways = [how._replace(columns=columns) for columns in (*rivals, guess, *others)]
    if how.header is None and not body.header and len(rows) > 2 and _looks_like_header(rows):
        ways[:0] = [how._replace(columns=x, header=True) for x in (*rivals, guess, EVERY_CELL)]
        doubt = doubt or Refusal("file.doubt_header", text=top)
    elif how.header is None and (body.skipped or not body.header):
        ways.insert(len(rivals) + 3, ways[0]._replace(header=not body.header))
    marks = "".join("-" if LIST_MARKER.match(row.text) else " " for row in rows)
    if len(marks.split()) > 1 and marks.count("-") * 8 > len(rows):
        return [ways[0]._replace(marked_only=True), *ways], Refusal("file.doubt_marked")
    return ways, doubt


def _rivals(rows: list[Row], used: dict[int, list[str]]) -> list[tuple[int, ...]]:
    """What may be likelier than that the first two columns are answer and clue."""
    (one, first), (two, second), *more = used.items()
    ids = {at for at, cells in used.items() if most([_ID.fullmatch(x) for x in cells], 0.9)}
    # A column that repeats itself holds categories or parts of speech.
    labels = ids | {at for at, cells in used.items() if len(set(cells)) * 3 <= len(cells) * 2}
    words = [count_words(cell) for cells in used.values() for cell in cells]
    short = most([n == 1 for n in words], 0.55) and most([n < 4 for n in words], 0.95)
    wide = [row.filled()[-1][0].isalpha() for row in rows if len(row.filled()) > 2]
    grid = more and short and not labels and all(wide[1:]) and len(wide) * 2 > len(rows)
    if grid or most([LIST_MARKER.match(x) and x[0].isdigit() for x in second]):
        return [EVERY_CELL]
    if len(rows) > 2 and (one in ids or (more and labels & {one, two})):
        return [rest] if (rest := tuple(at for at in used if at not in labels)[:2]) else []
    asks = most([x[-1] == "?" and y[-1] != "?" for x, y in zip(first, second, strict=False)], 0.7)
    defines = most([count_words(x) > 4 and x[-1] not in ".!?" for x in first], 0.7)
    answers = most([count_words(x) <= 1 + asks for x in second], 0.6) and (asks or defines)
    swapped = len(rows) > 1 and two not in labels and (answers or one in labels - ids)
    return [(two, one)] if swapped else []


def _is_numbering(cells: list[str]) -> bool:
    numbers = [int(match[1]) for cell in cells if (match := _NUMBERING.fullmatch(cell))]
    # Not years or sums, which are answers to be refused rather than replaced by their clues.
    counted = len(numbers) * 2 > len(cells) and (min(numbers) <= 1 or _counts_up(numbers))
    return counted or all(map(LIST_MARKER.fullmatch, cells))


def _looks_like_header(rows: list[Row]) -> bool:
    """Whether each cell of the first row is short, and written unlike all those under it."""
    top, *below = (
        [(x[0].isupper(), x.isupper(), x[-1].isdigit(), "_" in x) for x in row.filled()]
        for row in rows
    )
    seen = {placed for row in below for placed in enumerate(row)}
    unlike = all(map(any, top)) and seen.isdisjoint(enumerate(top))
    return len(top) > 1 and unlike and all(count_words(cell) < 3 for cell in rows[0].cells)


def find_entries(body: Body, how: How, language: str) -> list[Entry]:
    if how.columns:
        entries = _in_columns(body, how.separator or "", *how.columns)
    else:
        entries = [(row, cell, "") for row in body.rows for cell in row.filled()]
    entries = _without_leaders(entries)
    if how.keep_notes:
        return entries
    return [(row, *without_notes(a.strip(), c.strip(), language)) for row, a, c in entries]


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
        restore = restore_formula if named else str
        entries.append((row, restore(fitted.cell(answer)), restore(fitted.cell(clue))))
    return entries


def _without_leaders(entries: list[Entry]) -> list[Entry]:
    """Drop the bullets or numbers before most answers, and the colon or dash before most clues."""
    sample = [("", "") if row.quoted else (a, c) for row, a, c in entries[:ROWS_JUDGED]]
    numbers = [int(found[1]) for answer, _ in sample if (found := _BARE_NUMBER.match(answer))]
    marker = _BARE_NUMBER if len(numbers) * 2 > len(sample) and _counts_up(numbers) else LIST_MARKER
    if most([marker.match(answer) for answer, _ in sample]):
        entries = [(row, marker.sub("", answer), clue) for row, answer, clue in entries]
    if most([_CLUE_LEADER.match(clue) for _, clue in sample]):
        entries = [(row, answer, _CLUE_LEADER.sub("", clue)) for row, answer, clue in entries]
    return entries


def _counts_up(numbers: list[int]) -> bool:
    return sum(after == before + 1 for before, after in pairwise(numbers)) * 2 > len(numbers)
