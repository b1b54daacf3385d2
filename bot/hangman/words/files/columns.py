"""Which columns may hold the answer and the clue, and whether the owner must be asked."""

import re
from itertools import permutations

from hangman.engine.refusal import Refusal
from hangman.words.files.how import EVERY_CELL, How
from hangman.words.files.layout import Body, counts_up
from hangman.words.files.limits import MAX_COLUMNS, ROWS_JUDGED
from hangman.words.files.rows import LIST_MARKER, Row, count_words, excerpt, most

_NUMBERING = re.compile(r"#?(\d{1,9})[.)]?")
_ID = re.compile(r"\S*\d\S*")


def find_ways(body: Body, how: How) -> tuple[list[How], Refusal | None]:
    """The ways to fill in what `how` leaves open, best first, and why the first is in doubt."""
    width = min(max((len(row.cells) for row in body.rows), default=1), MAX_COLUMNS)
    if max(how.columns or [0]) > width:
        raise Refusal("file.no_such_reading")
    if how.columns is not None or not (rows := body.rows[:ROWS_JUDGED]):
        return [how], None
    every = {at: [x for row in rows if (x := row.cell(at).strip())] for at in range(1, width + 1)}
    used = {at: cells for at, cells in every.items() if cells} or {1: []}
    while len(used) > 1 and _is_numbering(used[min(used)]):
        del used[min(used)]
    named, top = body.header.columns if body.header else (), excerpt(rows[0].text)
    guess = named or (*used, *range(min(used) + 1, width + 1))[:2]
    rivals = [] if named or len(used) < 2 else _rivals(rows, used)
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
    if short and not labels and all(wide[1:]) and len(wide) * 2 > len(rows):
        return [EVERY_CELL]
    if len(rows) > 2 and (one in ids or (more and labels & {one, two})):
        return [rest] if (rest := tuple(at for at in used if at not in labels)[:2]) else []
    asks = most([x[-1] == "?" and y[-1] != "?" for x, y in zip(first, second, strict=False)], 0.7)
    defines = most([count_words(x) > 4 and x[-1] not in ".!?" for x in first], 0.7)
    answers = most([count_words(x) <= 1 + asks for x in second], 0.6) and two not in labels
    return [(two, one)] if (asks or defines) and answers and len(rows) > 1 else []


def _is_numbering(cells: list[str]) -> bool:
    numbers = [int(match[1]) for cell in cells if (match := _NUMBERING.fullmatch(cell))]
    # Not years or sums, which are answers to be refused rather than replaced by their clues.
    counted = len(numbers) * 2 > len(cells) and (min(numbers) <= 1 or counts_up(numbers))
    return counted or all(map(LIST_MARKER.fullmatch, cells))


def _looks_like_header(rows: list[Row]) -> bool:
    """Whether each cell of the first row is short, and written unlike all those under it."""

    def style(cell: str) -> tuple[bool, ...]:
        return cell[:1].isupper(), cell.isupper(), cell[-1:].isdigit(), "_" in cell

    top, *below = ([style(cell) for cell in row.filled()] for row in rows)
    seen = {placed for row in below for placed in enumerate(row)}
    unlike = all(map(any, top)) and seen.isdisjoint(enumerate(top))
    return len(top) > 1 and unlike and all(count_words(cell) < 3 for cell in rows[0].cells)
