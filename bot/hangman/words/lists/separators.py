"""Dividing lines into cells, and judging how well a separator fits a list."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hangman.words.lists.notes import ENDING
from hangman.words.lists.recipe import BRACKET, COMMA_OR_SEMICOLON, WHOLE_LINES, WIDE_GAP
from hangman.words.lists.tables import Row, count_words, share


class Sign(NamedTuple):
    worth: float
    """The merit of a separator that divides every line."""
    needs: float
    """The share of lines that it must divide to beat undivided lines."""


class Separator(NamedTuple):
    patterns: tuple[str, ...]
    """A line is divided by the first of these that it has."""
    tight: Sign
    spaced: Sign | None = None
    """If it has a space after it, as in prose."""


_BEFORE_ANOTHER_SCRIPT = r"(?<=[A-Za-z\u00c0-\u024f)]) +(?=[\u0370-\u06ff\u3040-\ud7a3])"
_SEPARATORS = {
    "\t": Separator((r"\t",), Sign(1.6, 0)),
    "|": Separator((r"\|",), Sign(1.2, 0.2)),
    ";": Separator((";",), Sign(1, 0.05), Sign(0.6, 0.4)),
    ",": Separator((r"(?<=[.!?]),(?= [A-ZÀ-ÞĀ-ŽЁ-Я])", ","), Sign(0.95, 0.05), Sign(0.55, 0.3)),
    COMMA_OR_SEMICOLON: Separator((";", ","), Sign(0.8, 0.5), Sign(0.45, 0.6)),
    "--": Separator((r"-{2,}(?![->])",), Sign(0.9, 0.3)),
    " - ": Separator((r"(?<=\s)[-–—](?=\s)", r"[–—]|-(?=\s)|(?<=\s)-"), Sign(0.8, 0.3)),
    ": ": Separator((r"(?<=[.!?]):", r"(?<!:):(?!:)"), Sign(0.85, 0.5), Sign(0.6, 0.55)),
    WIDE_GAP: Separator((r"(?<=\S) {2,}(?=\S)",), Sign(0.7, 0.5)),
    BRACKET: Separator((r"(?<=\S) (?=\([^()]*\)\s*$)",), Sign(0.3, 0.7)),
    "/": Separator(("/",), Sign(0.3, 0.85)),
    "-": Separator(("-",), Sign(0.25, 0.9)),
    " ": Separator((_BEFORE_ANOTHER_SCRIPT, r" (?=[\d.]+$)", " +"), Sign(0.2, 0.9)),
}
_OWN_SIGN = Sign(0.9, 0.3)
_SYMBOLS = re.compile(r"(?<=.)-*[^\w\s'\"’‘“”«».,;()\[\]?!¿¡&…\u0300-\u036f-]+(?=.)")
_CSV_MARKS = ("\t", "|", ";", ",")
_BRACKETS = r"\([^()]{1,200}\)|\[[^\[\]]{1,200}\]"
_QUOTED_CELL = r'(?<![^\s,;|])"(?:[^"]|""){0,400}+"(?![^\s,;|:])'
_NEVER_DIVIDED = re.compile(
    rf"{_QUOTED_CELL}|{_BRACKETS}|&#?\w{{2,8}};|https?://[^\s,;|]*|</?[a-z][^<>]{{0,200}}>"
    rf"|(?<=\d)(?:,000|:\d\d)\b|, {ENDING}(?= *$| *[,;:|\t(]| +[-–—=]|  )"
)
_LEFTOVERS = [
    (1.6, re.compile(r"\t")),
    (0.9, re.compile(r"[;,:]\S|--|[=|]| [-–—] ")),
    (0.6, re.compile(r"[;,:] ")),
]
_SENTENCE_ENDS = (".", "!", "?")
_MOST_LINES_IN_A_CELL, _LONGEST_TYPED_LINE = 30, 500
_LEAST_MERIT = -0.5


def likely_separators(lines: Sequence[Row]) -> list[str]:
    """The usual ones, and the symbols that many of these lines share."""
    found = Counter(run for line in lines for run in {*_SYMBOLS.findall(_masked(line.text))})
    shared = [run[-12:] for run, count in found.most_common(3) if count > len(lines) / 4]
    kinds = {("," in line.text, ";" in line.text) for line in lines}
    are_mixed = kinds >= {(True, False), (False, True)}
    usual = [mark for mark in _SEPARATORS if are_mixed or mark != COMMA_OR_SEMICOLON]
    return [*usual, *(run for run in shared if run not in (*usual, ":", "–", "—"))]


def divide(lines: Sequence[Row], mark: str) -> Iterator[Row]:
    """The rows of some lines. A quoted cell may take up several lines."""
    place = 0
    while place < len(lines):
        row, used = _csv_row(lines, place, mark) or (_typed_row(lines[place], mark), 1)
        place += used
        if row.filled():
            yield row


def _csv_row(lines: Sequence[Row], place: int, mark: str) -> tuple[Row, int] | None:
    """A row that is quoted as a program would quote it, and how many lines it takes."""
    line = lines[place]
    if mark in _CSV_MARKS and (line.text.startswith('"') or f'{mark}"' in line.text):
        following = (x.text + "\n" for x in lines[place : place + _MOST_LINES_IN_A_CELL])
        reader = csv.reader(following, delimiter=mark, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            cells, typed = next(reader), f'"{mark} ' in line.text
            cells[1:] = [" " * typed + cell for cell in cells[1:]]
            row = line._replace(cells=cells, joint=mark * typed, has_quotes=False)
            return row, reader.line_num
    return None


def _typed_row(line: Row, mark: str) -> Row:
    text = line.text
    if mark == WHOLE_LINES:
        return line
    # Only the separators of CSV can put a whole list on one line.
    searched = text if mark in _CSV_MARKS else text[:_LONGEST_TYPED_LINE]
    searched = searched if mark in ("\t", BRACKET) else _masked(searched)
    for pattern in _patterns(mark):
        if found := list(pattern.finditer(searched)):
            cuts = [cut for cut in found if mark != " - " or cut[0] == found[0][0]]
            starts, ends = [0, *(cut.end() for cut in cuts)], [*(x.start() for x in cuts), None]
            cells = [text[start:end] for start, end in zip(starts, ends, strict=True)]
            joint = "" if mark in ("\t", "|") else cuts[0][0]
            return Row(line.number, cells, text, joint, True, line.marked)
    return line


@lru_cache(maxsize=64)
def _patterns(mark: str) -> list[re.Pattern[str]]:
    known = _SEPARATORS.get(mark)
    return [re.compile(pattern) for pattern in (known.patterns if known else [re.escape(mark)])]


def _masked(text: str) -> str:
    """The text at its own length, with x for whatever no separator divides."""
    return _NEVER_DIVIDED.sub(lambda found: "x" * len(found[0]), text)


def is_spaced(rows: Sequence[Row]) -> bool:
    """Whether a space follows each separator of most rows, as when a person types."""
    divided = (row.cells[1:] for row in rows if row.cells[1:])
    return share(all(x.startswith(" ") for x in cells if x) and cells[0] for cells in divided) > 0.5


def merit(rows: Sequence[Row], mark: str) -> float:
    """Above 0 if a separator divides enough rows, and leaves no other in their first cells."""
    sign = _sign(rows, mark)
    in_prose = sign.worth <= _SEPARATORS[" - "].tight.worth and mark not in (BRACKET, WIDE_GAP)
    # A comma at the end of a line shows an empty cell, but a tab there may be unseen litter.
    cells = (row.filled() if mark == "\t" else row.cells for row in rows)
    divided = [_conviction(row, mark) for row in rows] if in_prose else [len(x) > 1 for x in cells]
    fit = (sum(divided) / len(rows) - sign.needs) / (1 - sign.needs)
    leftovers = sum(_leftover(row) for row in rows if row.has_quotes) / len(rows)
    return max(sign.worth * fit - 0.4 * leftovers, _LEAST_MERIT)


def _sign(rows: Sequence[Row], mark: str) -> Sign:
    if known := _SEPARATORS.get(mark):
        return known.spaced if known.spaced and is_spaced(rows) else known.tight
    return _OWN_SIGN


def _conviction(row: Row, mark: str) -> float:
    """From 0 to 1: how far a row looks divided by a mark that titles and sentences also have."""
    before, after = row.cell(1), " ".join(row.cells[1:]).strip()
    if len(row.cells) < 2:
        return 0
    if mark in ("-", "/"):  # neither "mother-in-law" nor "grey / gray"
        return not row.cells[2:] and (mark == "-" or before[:2] != after[:2])
    if mark == " ":
        return bool(re.search(rf"{_BEFORE_ANOTHER_SCRIPT}|^[^\sA-Z]+ [\d.]+$", row.text))
    if mark == " - ":
        return max(0.6, _unlike_a_sentence(before, after))
    words = [word for word in after.split() if len(word) > 3]
    if mark in (": ", ",") and before[:1].isupper() and share(map(str.istitle, words)) == 1:
        return 0.6 if " " not in after else 0.4
    return _unlike_a_sentence(before, after)


def _unlike_a_sentence(before: str, after: str) -> float:
    """A term is short beside its clue, while the halves of a sentence are of a size."""
    size = count_words(before)
    is_term = before.endswith(_SENTENCE_ENDS) or (size < 4 and count_words(after) >= 2 * size)
    if is_term or not after[:1].islower():
        return 1
    if after.endswith(_SENTENCE_ENDS):
        return 0.25
    return 0.6 if size > 2 else 1


def _leftover(row: Row) -> float:
    """The worth of the strongest separator that a row's first cell still holds."""
    first = _masked(row.cell(1))
    return next((worth for worth, pattern in _LEFTOVERS if pattern.search(first)), 0)
