"""A puzzle's blanks and letters as text."""

import unicodedata

from hangman.engine.view import Cells

COLUMNS = 25
"""What a code block shows on a narrow phone."""
_CONTINUES = "↵"
# A puzzle's own underscore must not pass for a blank, nor its backtick end the code.
_SAFE = str.maketrans({"_": "‗", "`": "'"})
_MOST_MARKS = 3


def unspaced(cells: Cells, word_gap: str) -> str:
    return "".join([word_gap if cell == " " else _shown(cell) for cell in cells])


def spaced(cells: Cells, word_gap: str) -> list[str]:
    """Lines that fit a phone, with the blanks apart so that they can be counted."""
    words: list[list[str]] = [[]]
    for cell in cells:
        if cell == " ":
            words.append([])
        else:
            words[-1].append(_shown(cell))

    lines = [words[0]]
    for word in words[1:]:
        if _fits([*lines[-1], word_gap, *word]):
            lines[-1] += [word_gap, *word]
        elif word_gap == " ":
            lines.append(word)
        elif _fits([*lines[-1], word_gap]) or not _fits(lines[-1]):
            lines[-1].append(word_gap)
            lines.append(word)
        else:
            lines.append([word_gap, *word])
    return [" ".join(piece) for line in lines for piece in _break_long(line)]


def width(text: str) -> int:
    """In columns of a code block, where an emoji takes two and a mark none."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else int(not unicodedata.combining(char))
        for char in text
    )


def _shown(cell: str | None) -> str:
    return "_" if cell is None else cell[: 1 + _MOST_MARKS].translate(_SAFE)


def _fits(cells: list[str]) -> bool:
    return width(" ".join(cells)) <= COLUMNS


def _break_long(line: list[str]) -> list[list[str]]:
    pieces = []
    while not _fits(line):
        cut = max(n for n in range(1, COLUMNS // 2 + 1) if _fits([*line[:n], _CONTINUES]))
        pieces.append([*line[:cut], _CONTINUES])
        line = line[cut:]
    return [*pieces, line]
