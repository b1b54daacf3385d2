"""The one measure that puts the readings of a list in order."""

import re
from statistics import fmean

from hangman.engine.puzzle import MAX_ANSWER_LENGTH, MAX_CLUE_LENGTH
from hangman.languages import ALPHABETS
from hangman.words.lists.layout import Layout
from hangman.words.lists.names import column_kind
from hangman.words.lists.recipe import EVERY_CELL
from hangman.words.lists.tables import count_words, share

_NAMED = 2
_STEP_RIGHT = 0.2  # enough that only a far wordier first column loses its place


def score(layout: Layout, columns: tuple[int, ...], answers: list[str], clues: list[str]) -> float:
    """Higher for a fitting separator, named columns and short, playable, different answers."""
    if not answers:
        return 3 * _NAMED if layout.top.is_named and layout.widest > 1 else -_NAMED
    alphabet = ALPHABETS[layout.language]
    playable = {
        answer
        for answer in answers
        if len(answer) <= MAX_ANSWER_LENGTH
        and alphabet.fold(answer)
        and not alphabet.foreign_letter(answer)
    }
    fit = layout.table.merit + len(playable) / len(answers) + _header_fit(layout, columns)
    fit -= 0.1 * share(";" in answer for answer in answers)  # such as a column of tags
    if columns == EVERY_CELL:
        return fit + _grid_fit(layout)
    fit += _place_fit(layout, columns)
    if not columns[1:]:
        return fit - 0.4 * (len(layout.text_columns) > 1)
    return fit + _clue_fit(answers, clues) - 0.3 * _wordiness(layout, columns[0])


def _wordiness(layout: Layout, column: int) -> float:
    """From 0 to 1: how much longer a column's texts are than those of the tersest column."""
    cells = {at: layout.column(at) for at in {column, *layout.text_columns[:5]}}
    terse = {at: fmean(1 / _size(x) for x in cells[at] or "x") for at in cells}
    return max(terse.values()) - terse[column]


def _size(cell: str) -> int:
    """Its words, without any notes and alternatives."""
    return count_words(re.split(r", -|, \w+ [A-Z]|(?<=\S) ?[(/]", cell[:300])[0]) or 1


def _header_fit(layout: Layout, columns: tuple[int, ...]) -> float:
    (answers, clues), header = layout.named, layout.top.header
    if not (header and columns) or (layout.table.merit < 0 and not layout.top.is_named):
        return 0
    if not header.filled()[1:] and column_kind(header.text) != "sentence":
        return 0.2 * layout.top.is_named  # a lone "Words" may be a title above divided lines
    if columns == layout.certain_columns():
        return _NAMED
    return 0.5 * (columns[0] in answers) + 0.3 * any(at in clues for at in columns[1:])


def _grid_fit(layout: Layout) -> float:
    """Every cell is likely a word if there are three columns or more, all of short texts."""
    columns = [layout.column(at) for at in layout.text_columns]
    are_words = all(fmean(map(count_words, x)) <= 2 and len({*x}) > len(x) / 2 for x in columns)
    is_wide = share(row.filled()[2:] for row in layout.body) > 0.8 or layout.width > 2
    is_grid = len(columns) > 2 and are_words and is_wide and not any(layout.named)
    is_one_line = len(layout.body) == 1 and len(columns) > 4
    return 0 if is_grid or is_one_line or layout.table.recipe.columns == EVERY_CELL else -0.6


def _place_fit(layout: Layout, columns: tuple[int, ...]) -> float:
    """The answer usually comes first and its clue next, and there is little else."""
    text = layout.text_columns or [1]
    if not {*columns} <= {*text} or columns[2:]:
        return -0.3
    places = [text.index(at) for at in columns]
    unused = len(text) > len(columns)
    return -_STEP_RIGHT * bool(places[0]) - 0.01 * (places[0] + sum(places)) - 0.05 * unused


def _clue_fit(answers: list[str], clues: list[str]) -> float:
    """A clue differs from row to row, and may be a question."""
    pairs = [(answer, clue) for answer, clue in zip(answers, clues, strict=True) if clue]
    if not pairs:
        return 0
    useful = {clue for _, clue in pairs if clue[0] not in "/[" and len(clue) <= MAX_CLUE_LENGTH}
    asks = share(answer.endswith("?") and not clue.endswith("?") for answer, clue in pairs)
    return -0.15 * (1 - len(useful) / len(pairs)) - 0.3 * asks
