"""One way to read a file, and the short id that stands for it in a menu."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from typing import NamedTuple

from hangman.engine.refusal import Refusal

FORM = "form"
WHOLE_LINES, NEXT_LINE, SPACES, EVERY_CELL = "", "\n", "  ", ()
_ID = r"r(\d*)\.(first|all|)\.(s[\w-]*|)\.(c(?:-?[1-9]\d*)*+|)\.([01]?)(m?)(n?)\.([\w-]*)"


class How(NamedTuple):
    """The first three pick a table out of a file. What is None is left to the reader."""

    sheet: int | None = None
    items: str | None = None
    """Whether the "first" or "all" of the items under a JSON or YAML key are answers."""
    separator: str | None = None
    columns: tuple[int, ...] | None = None  # the answer's and perhaps the clue's, counted from 1
    header: bool | None = None
    marked_only: bool = False
    keep_notes: bool = False
    encoding: str | None = None

    @property
    def id(self) -> str:
        sheet, items, mark, places, header, marked, notes, encoding = self
        divided = "" if mark is None else "s" + urlsafe_b64encode(mark.encode()).decode().strip("=")
        columns = "" if places is None else "c" + "-".join(map(str, places))
        flags = {None: "", False: "0", True: "1"}[header] + "m" * marked + "n" * notes
        return f"r{sheet or ''}.{items or ''}.{divided}.{columns}.{flags}.{encoding or ''}"


def parse_how(how: str) -> How:
    with suppress(ValueError):
        if found := re.fullmatch(_ID, how):
            sheet, items, mark, places, header, marked, notes, encoding = found.groups()
            separator = urlsafe_b64decode(mark[1:] + "==").decode() if mark else None
            columns = tuple(map(int, re.findall(r"\d+", places))) if places else None
            source = int(sheet) if sheet else None, items or None, separator
            headed = header == "1" if header else None
            return How(*source, columns, headed, bool(marked), bool(notes), encoding or None)
    raise Refusal("file.no_such_reading")
