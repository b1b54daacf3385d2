"""A puzzle's blanks and letters as text."""

import unicodedata

from hangman.engine.view import Cells, View
from hangman.render.catalogue import Catalogue
from hangman.render.markdown import plain

COLUMNS = 25
"""What a code block shows on a narrow phone."""
_UNBROKEN = 18
"""So many wide capitals fit on a line of a phone."""
_CONTINUES = "↵"
# A puzzle's own underscore must not pass for a blank, nor its backtick end the code.
_SAFE = str.maketrans({"_": "‗", "`": "'"})
_MOST_MARKS = 3


def unspaced(cells: Cells, word_gap: str) -> str:
    return "".join([word_gap if cell == " " else _shown(cell) for cell in cells])


def wrapping_gap(view: View) -> str:
    """What stands between words in running text. A phone breaks a long line only at a space."""
    gap = view.rules.word_gap
    return gap if gap == " " or len(view.cells) <= _UNBROKEN else f" {gap} "


def spaced(cells: Cells, word_gap: str) -> list[str]:
    """Lines that fit a phone, with the blanks apart so that they can be counted."""
    words = [[_shown(cell) for cell in word] for word in _words(cells)]
    if None not in cells and not all(map(_fits, words)):
        # With nothing left to count, a long word is better whole.
        whole = ["".join(word) for word in words]
        if max(map(width, whole)) <= COLUMNS:
            return whole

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


def in_words(view: View, say: Catalogue) -> str:
    """For a screen reader, a line for each word: "6 letters: blank, A, blank…"."""
    lines, upper = [], view.alphabet.upper
    for word in _words(view.cells):
        places = ", ".join(plain(upper(cell)) if cell else say("plain.blank") for cell in word)
        letters = sum(cell is None or cell[0].isalpha() for cell in word)
        lines.append(say("plain.word", count=letters, places=places))
    return "\n".join([say("plain.words", count=len(lines))] * (len(lines) > 1) + lines)


def width(text: str) -> int:
    """In columns of a code block, where an emoji takes two and a mark none."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else int(not unicodedata.combining(char))
        for char in text
    )


def _words(cells: Cells) -> list[Cells]:
    words: list[Cells] = [[]]
    for cell in cells:
        if cell == " ":
            words.append([])
        else:
            words[-1].append(cell)
    return words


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
