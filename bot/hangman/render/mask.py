"""A puzzle's blanks and letters as text."""

from hangman.engine.view import Cells

COLUMNS = 30
_CELLS_PER_LINE = (COLUMNS + 1) // 2
_CONTINUES = "↵"
# A puzzle's own underscore must not pass for a blank, nor its backtick end the code block.
_SHOWN_AS = {None: "_", "_": "‗", "`": "'"}


def unspaced(cells: Cells, word_gap: str) -> str:
    return "".join([word_gap if cell == " " else _SHOWN_AS.get(cell, cell or "") for cell in cells])


def spaced(cells: Cells, word_gap: str) -> list[str]:
    """Lines that fit a phone, with the blanks apart so that they can be counted."""
    words: list[list[str]] = [[]]
    for cell in cells:
        if cell == " ":
            words.append([])
        else:
            words[-1].append(_SHOWN_AS.get(cell, cell or ""))

    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) <= _CELLS_PER_LINE:
            lines[-1] += [word_gap, *word]
        elif word_gap == " ":
            lines.append(word)
        elif len(lines[-1]) != _CELLS_PER_LINE:
            lines[-1].append(word_gap)
            lines.append(word)
        else:
            lines.append([word_gap, *word])
    return [" ".join(piece) for line in lines for piece in _break_long(line)]


def _break_long(line: list[str]) -> list[list[str]]:
    pieces = []
    while len(line) > _CELLS_PER_LINE:
        pieces.append([*line[: _CELLS_PER_LINE - 1], _CONTINUES])
        line = line[_CELLS_PER_LINE - 1 :]
    return [*pieces, line]
