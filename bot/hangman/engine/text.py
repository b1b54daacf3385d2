"""Typed text, made regular before anything is compared or counted."""

import unicodedata

_ZERO_WIDTH_JOINER = "\u200d"  # holds compound emoji together
_UNSEEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs"})


def tidy(text: str) -> str:
    """Compose accents, spell out the Dutch ĳ, drop invisible characters and collapse spaces."""
    if not text.isprintable():
        text = "".join(
            char
            for char in text
            if char.isspace()
            or char == _ZERO_WIDTH_JOINER
            or unicodedata.category(char) not in _UNSEEN_CATEGORIES
        )
    text = text.replace("ĳ", "ij").replace("Ĳ", "IJ")
    return " ".join(unicodedata.normalize("NFC", text).split())


def split_cells(text: str) -> list[str]:
    """Split tidy text into the places it takes on a board: a character with its marks."""
    if text.isascii():
        return list(text)
    cells: list[str] = []
    for char in text:
        attaches = char == _ZERO_WIDTH_JOINER or unicodedata.category(char).startswith("M")
        if attaches and cells and cells[-1] != " ":
            cells[-1] += char
        else:
            cells.append(char)
    return cells
