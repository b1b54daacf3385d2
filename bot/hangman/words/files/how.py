"""One way to read a file, and the short id that stands for it in a menu."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from typing import NamedTuple

from hangman.engine.refusal import Refusal

FORM = "form"
WHOLE_LINES, NEXT_LINE, SPACES = "", "\n", "  "
EVERY_CELL = ()
_ID = re.compile(
    r"r(?:\.t([1-9]\d?))?(?:\.i(first|all))?(?:\.s([\w-]*))?(?:\.c(all|[1-9]\d*(?:-[1-9]\d*)?))?"
    r"(?:\.h([01]))?(\.m)?(\.n)?(?:\.e([\w-]+))?",
    re.ASCII,
)


class How(NamedTuple):
    """The first three pick a table out of a file. What is None is left to the reader."""

    sheet: int | None = None
    items: str | None = None
    """Whether the "first" or "all" of the items under a JSON or YAML key are answers."""
    separator: str | None = None
    columns: tuple[int, ...] | None = None
    """The answer's and perhaps the clue's, counted from 1."""
    header: bool | None = None
    marked_only: bool = False
    keep_notes: bool = False
    encoding: str | None = None

    @property
    def id(self) -> str:
        separator = urlsafe_b64encode((self.separator or "").encode()).decode().rstrip("=")
        parts = (
            self.sheet is not None and f"t{self.sheet}",
            self.items and f"i{self.items}",
            self.separator is not None and f"s{separator}",
            self.columns is not None and "c" + ("-".join(map(str, self.columns)) or "all"),
            self.header is not None and f"h{self.header:d}",
            self.marked_only and "m",
            self.keep_notes and "n",
            self.encoding and f"e{self.encoding}",
        )
        return ".".join(["r", *(part for part in parts if part)])


def parse_how(how: str) -> How:
    with suppress(ValueError):
        if found := _ID.fullmatch(how):
            sheet, items, mark, places, header, marked, notes, encoding = found.groups()
            separator = mark and urlsafe_b64decode(mark + "==").decode()
            columns = tuple(map(int, re.findall(r"\d+", places))) if places else None
            source = int(sheet) if sheet else None, items, separator
            headed = header == "1" if header else None
            return How(*source, columns, headed, bool(marked), bool(notes), encoding)
    raise Refusal("file.no_such_reading")
