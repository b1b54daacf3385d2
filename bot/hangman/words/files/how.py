"""One way to read a file, and the short id that stands for it in a menu."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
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
    """What is None is left to the reader."""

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
    if not (found := _ID.fullmatch(how)):
        raise Refusal("file.no_such_reading")
    sheet, items, separator, columns, header, marked, notes, encoding = found.groups()
    try:
        return How(
            int(sheet) if sheet else None,
            items,
            separator and urlsafe_b64decode(separator + "==").decode(),
            tuple(map(int, re.findall(r"\d+", columns))) if columns else None,
            header == "1" if header else None,
            bool(marked),
            bool(notes),
            encoding,
        )
    except ValueError:
        raise Refusal("file.no_such_reading") from None
