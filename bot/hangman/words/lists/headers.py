"""Telling a list's entries from its header, titles and footer."""

from collections.abc import Sequence
from typing import NamedTuple

from hangman.words.lists.names import ANSWERS, CLUES, column_kind, language_named, names, plain_name
from hangman.words.lists.tables import Row, share

_MOST_ROWS_ABOVE, _MOST_TITLES = 8, 3


class Top(NamedTuple):
    """The rows above the entries."""

    size: int = 0
    header: Row | None = None
    """The last of them, if it is a header and not a title."""
    is_named: bool = False
    """The header has names that the reader knows, so it is no guess."""


def find_top(rows: Sequence[Row], has_header: bool | None) -> Top:
    """`has_header` is None unless the owner or the file's format says."""
    if has_header is False or not rows:
        return Top()
    for place, row in enumerate(rows[:_MOST_ROWS_ABOVE]):
        if _names_columns(row, rows[:place]):
            return Top(place + 1, row, is_named=True)
    size = _count_titles(rows)
    if (has_header and not size) or _looks_like_header(rows[size], rows[size + 1 :]):
        return Top(size + 1, rows[size])
    return Top(size)


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """Some of its names are known, or it has a name above a column of numbers."""
    kinds = [column_kind(cell) for cell in row.filled()]
    if not below or row.joint == " ":
        return False
    if len(kinds) == 1:
        return bool(kinds[0]) and _may_be_title(row)
    heads_numbers = row.cell(1).isalpha() and all(x.cell(1).isdigit() for x in below)
    return heads_numbers or all(kinds) or not {"word", *CLUES}.isdisjoint(kinds)


def _names_columns(row: Row, above: Sequence[Row]) -> bool:
    kinds = [column_kind(cell) for cell in row.filled()]
    if len(kinds) == 1:
        stands_apart = not above or above[-1].number < row.number - 1
        return kinds[0] in ("word", "sentence") and stands_apart and len(above) < _MOST_TITLES
    if row.joint == " " and (not all(kinds) or column_kind(row.text) in ANSWERS):
        return False  # "Spanish words" is one name
    known = {*kinds} - {None, "topic", "level"}
    if known & {*ANSWERS}:
        return len(known) > 1 and bool(known - {"word", "answer"})
    return kinds.count("language") + bool(known & {*CLUES, "other"}) > 1


def _count_titles(rows: Sequence[Row]) -> int:
    """Titles have one cell, above the only blank line or above rows that have more cells."""
    size = 0
    while size < min(_MOST_TITLES, len(rows) // 2) and _may_be_title(rows[size]):
        size += 1
    if share(row.filled()[1:] for row in rows[size:]) > 0.85:
        return size
    gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    if len(gaps) == 1 and gaps[0] <= size:
        return gaps[0]
    words = plain_name(rows[0].text).split() if size else []
    return int(len(words) > 1 and not names("title").isdisjoint(words))


def _may_be_title(row: Row) -> bool:
    return len(row.filled()) == 1 and not row.marked and not row.text.islower()


def is_aside(row: Row) -> bool:
    """A section's title such as `Fruit:` or `Week 2`, or a footer such as `Total: 3 words`."""
    text = row.text.strip(' \t,;"')
    if text.endswith(":") and len(row.filled()) == 1:
        return True
    if row.marked or not text[:1].isupper() or not any(map(str.isdigit, text[:60])):
        return False
    return {x for x in plain_name(text).split() if not x.isdigit()} <= names("title", "footer")


def named_columns(header: Row, language: str) -> tuple[list[int], list[int]]:
    """The columns that a header gives for answers, and those for clues, best first."""
    kinds = {at: column_kind(cell) for at, cell in enumerate(header.cells, 1)}

    def of_kind(*wanted: str) -> list[int]:
        return [at for want in wanted for at, kind in kinds.items() if kind == want]

    own = [at for at in kinds if language_named(header.cell(at)) == language]
    answers = sorted(of_kind("word", "answer") or of_kind("sentence"), key=lambda x: x not in own)
    answers = answers or own
    return answers, [at for at in of_kind(*CLUES, "language", "sentence") if at not in answers]
