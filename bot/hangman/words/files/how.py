"""One way to read a file, and the id that stands for it in a menu."""

import json
import re
from typing import NamedTuple

from hangman.engine.refusal import Refusal

FORM = "form"
WHOLE_LINES, NEXT_LINE, SPACES, EVERY_CELL = "", "\n", "  ", ()
_TEXT = r'"(?:[^"\\\0-\x1f]|\\["\\bfnrt]|\\u[\da-f]{4})*"'
_COLUMNS = r"\[(?:[1-9]\d?(?:,[1-9]\d?)?)?\]"
_FIELDS = (r"0|[1-9]\d?", _TEXT, _TEXT, _COLUMNS, *["true|false"] * 3, _TEXT, "true|false")
_ID = re.compile(",".join(f"(?:{field}|null)" for field in _FIELDS), re.ASCII)


class How(NamedTuple):
    """The first three pick a table out of a file. What is None is left to the reader."""

    sheet: int | None = None
    items: str | None = None  # whether the "first" or "all" of the items under a key are answers
    separator: str | None = None
    columns: tuple[int, ...] | None = None  # the answer's and perhaps the clue's, counted from 1
    header: bool | None = None
    marked_only: bool = False
    keep_notes: bool = False
    encoding: str | None = None
    divide_last: bool = False  # a separator too many is the answer's own, not the clue's

    @property
    def id(self) -> str:
        return json.dumps(self, separators=(",", ":"))[1:-1]


def parse_how(how: str) -> How:
    if not _ID.fullmatch(how):
        raise Refusal("file.no_such_reading")
    return How._make(tuple(x) if isinstance(x, list) else x for x in json.loads(f"[{how}]"))
