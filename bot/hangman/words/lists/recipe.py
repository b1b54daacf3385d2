"""The choices that make one reading of a list, and the id that stands for them in a menu."""

from typing import Annotated, NamedTuple

import msgspec

from hangman.engine.refusal import Refusal

FORM = "form"
"""The id of the pack form's own reading, in which nothing is guessed."""
WHOLE_LINES, NEXT_LINE, WIDE_GAP, COMMA_OR_SEMICOLON = "", "\n", "  ", ",;"
EVERY_CELL = ()
MAX_ID_LENGTH = 66
"""What is left for a recipe in the id of a Save button."""


class Recipe(NamedTuple):
    """What is None is left to the reader. Menus hold these in order, so new fields go last."""

    sheet: int | None = None
    items: str | None = None
    """Which items under the keys are answers: the "first", "all", or those of one key."""
    separator: str | None = None
    columns: tuple[Annotated[int, msgspec.Meta(ge=1)], ...] | None = None
    """The answer's and perhaps the clue's, counted from 1. Lists side by side have a pair each."""
    header: bool | None = None
    marked_only: bool | None = None
    keep_notes: bool = False
    encoding: str | None = None
    divide_last: bool = False
    """A separator too many belongs to the first column, and not to the last."""
    move_brackets: bool = False
    """Every bracket is a note, and every slash divides alternatives."""

    @property
    def id(self) -> str:
        used = max((at for at, field in enumerate(self) if field != Recipe()[at]), default=0)
        return msgspec.json.encode(self[: used + 1]).decode()[1:-1]

    @classmethod
    def from_id(cls, recipe_id: str) -> "Recipe":
        try:
            return msgspec.json.decode(f"[{recipe_id}]", type=cls)
        except (msgspec.DecodeError, UnicodeError):
            raise Refusal("file.no_such_reading") from None
