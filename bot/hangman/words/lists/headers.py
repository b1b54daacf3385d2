"""Telling a list's entries from its header, titles and footer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hangman.words.lists.names import (
    ANSWERS,
    CLUES,
    column_kind,
    language_named,
    names,
    plain_name,
)
from hangman.words.lists.tables import Row, count_words, share

_MOST_TITLE_ROWS = 8
_SECTION = re.compile(r".*:|\[.*\]|[=*~_-]{2,}.*[=*~_-]{2,}|\)")


class Top(NamedTuple):
    """The rows above the entries."""

    size: int = 0
    header: Row | None = None
    """The last of them, if it is a header and not a title."""
    is_named: bool = False
    """The header has names that the reader knows, so it is no guess."""


def find_top(rows: Sequence[Row], has_header: bool | None) -> Top:
    if has_header is False or not rows:
        return Top()
    for place, row in enumerate(rows[: 1 if has_header else _MOST_TITLE_ROWS]):
        if _names_columns(row, rows[:place], rows[place + 1 :]):
            return Top(place + 1, row, is_named=True)
    if has_header:
        return Top(1, rows[0])
    size = _count_titles(rows)
    if rows[size + 1 :] and _looks_like_header(rows[size], rows[size + 1 :]):
        return Top(size + 1, rows[size])
    return Top(size)


def _names_columns(row: Row, above: Sequence[Row], below: Sequence[Row]) -> bool:
    kinds = [column_kind(cell) for cell in row.filled()]
    if len(kinds) == 1:
        return kinds[0] in ("word", "sentence") and _heads_one_column(row, above, below)
    is_among_entries = sum(len(x.filled()) >= len(kinds) for x in above) > 2
    if is_among_entries or (row.joint.isspace() and not all(kinds)):
        return False
    known = {*filter(None, kinds)}
    if known & {*ANSWERS}:
        return len(known) > 1 and bool(known - {"word", "answer"})
    return kinds.count("language") + bool(known & {*CLUES, "other"}) > 1


def _heads_one_column(row: Row, above: Sequence[Row], below: Sequence[Row]) -> bool:
    stands_apart = not above or above[-1].number < row.number - 1 or row.text.istitle()
    return stands_apart and len(above) < 3 and share(x.filled()[1:] for x in below) < 0.5


def _count_titles(rows: Sequence[Row]) -> int:
    """How many rows at the top stand apart from the list."""
    rest = rows[min(3, len(rows) // 2) :]
    divided = share(row.filled()[1:] for row in rest) > 0.85
    gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    lone = [len(row.filled()) == 1 and not row.marked for row in rows[:4]]
    if len(gaps) == 1 and gaps[0] < min(4, len(rows) / 2) and all(lone[: gaps[0]]):
        return 0 if any(row.text.islower() for row in rows[: gaps[0]]) else gaps[0]
    size = 0
    while size < min(4, len(rows) - 1) and lone[size] and _is_title(rows[size], rest, divided):
        size += 1
    return size


def _is_title(row: Row, rest: Sequence[Row], divided: bool) -> bool:
    text = row.filled()[0]
    words = plain_name(text).split()
    if is_aside(row) or (words[1:] and names("title") & {*words} and len(words) < 8):
        return share(names("title") & {*plain_name(x.text).split()} for x in rest) < 0.5
    shouts = text.isupper() and len(text) > 5 and not any(x.text.isupper() for x in rest)
    return shouts or (divided and not text.islower())


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    cells = row.filled()
    kinds = [column_kind(cell) for cell in cells]
    if row.marked or any(count_words(cell) > 3 for cell in cells):
        return False
    if len(cells) == 1:
        return bool(kinds[0]) and cells[0][0].isupper()
    if all(kinds) or {*kinds} & {"word", *CLUES} or all(map(str.isdigit, cells)):
        return True
    return _is_styled_apart(row, below)


def _is_styled_apart(row: Row, below: Sequence[Row]) -> bool:
    """A name above numbers or above long texts, or capitals above small letters."""
    numbers, small, long = [], [], []
    for at, name in enumerate(map(str.strip, row.cells), 1):
        if name:
            under = [cell for x in below if (cell := x.cell(at))]
            numbers.append(name[0].isalpha() and share(map(str.isdigit, under)) == 1)
            small.append(name[0].isupper() and share(x[0].islower() for x in under) > 0.8)
            long.append(" " not in name and share(count_words(x) > 3 for x in under) > 0.9)
    return any(numbers) or all(small) or (any(long) and len(below) > 2)


def is_aside(row: Row) -> bool:
    """A section's title such as `Fruit:` or `Week 2`, or a footer such as `Total: 3 words`."""
    text = row.text.strip(' \t,;"')
    if row.marked or len(text) > 60 or text.isalpha():
        return False
    if _SECTION.fullmatch(text) and len(row.filled()) == 1:
        return True
    if text[:1].islower() or not re.search(r"\d", text):
        return False
    words = {word for word in plain_name(text).split() if not word.isdigit()}
    return bool(words) and words <= names("title", "footer")


def named_columns(header: Row, language: str) -> tuple[list[int], list[int]]:
    """The columns that a header gives for answers, and those for clues, best first."""
    kinds = {at: column_kind(cell) for at, cell in enumerate(header.cells, 1)}

    def of_kind(*wanted: str) -> list[int]:
        return [at for want in wanted for at, kind in kinds.items() if kind == want]

    own = [at for at in kinds if language_named(header.cell(at)) == language]
    answers = sorted(of_kind("word", "answer") or of_kind("sentence"), key=lambda x: x not in own)
    answers = answers or [at for at in of_kind("language") if at in own]
    return answers, [at for at in of_kind(*CLUES, "language", "sentence") if at not in answers]
