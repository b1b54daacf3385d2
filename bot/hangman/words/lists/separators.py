"""Dividing lines into cells, and how well a separator fits a list."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from hangman.words.lists.recipe import COMMA_OR_SEMICOLON, WHOLE_LINES, WIDE_GAP
from hangman.words.lists.tables import Row, share

# Each separator's pattern, and its doubt: how usual it is inside an entry. It must divide a larger
# share of the lines than that to beat whole lines, so one with more than 1 is only ever on offer.
_SEPARATORS = {
    WHOLE_LINES: (r"(?!)", 0),
    "\t": (r"\t", 0),
    "|": (r"\|", 0.1),
    ";": (";", 0.2),
    "--": (r"-{2,}(?![->])", 0.25),
    " - ": (r"(?<=[^,]\s)-(?=\s)|(?<!\d)[–—]", 0.32),
    "- ": (r"-(?=\s)", 0.45),
    ",": (",", 0.5),
    ": ": (r"(?<!:):(?!:)", 0.52),
    WIDE_GAP: (r"(?<=\S) {2,}(?=\S)", 0.55),
    COMMA_OR_SEMICOLON: ("[,;]", 0.7),
    "/": ("/", 1.3),
    "-": ("-", 1.3),
    " ": (r"(?<=\S) +", 1.6),
}
_DOUBT_OF_OTHER_SIGNS = 0.3
_SIGN = re.compile(r"(?<=.)-*[^\w\s'\"’‘“”«».,;()\[\]?!¿¡&…\u0300-\u036f-]+(?=.)")
CSV_MARKS, _MOST_LINES_IN_A_CELL = ("\t", "|", ";", ","), 30
_QUOTED = r"""(?:"(?:[^"]|""){0,400}+"|'(?:[^']|''|'(?=\w)){0,400}+')"""
_QUOTED_CELL = re.compile(_QUOTED)
_NEVER_DIVIDED = re.compile(
    rf"(?<![^\s,;|]){_QUOTED}(?![^\s,;|:])|\([^()\t]{{1,200}}\)|&#?\w{{2,8}};|https?://[^\s,;|]*"
)
_AS_IN_DATA, _AS_IN_PROSE = re.compile(r"\t|\||[,;:][^\s\d]"), re.compile(r"[,;:=] | [-–—] ")


def likely_separators(lines: Sequence[Row]) -> list[str]:
    """The usual ones, and the signs that many of these lines share."""
    found = Counter(sign for line in lines for sign in {*_SIGN.findall(_masked(line.text))})
    shared = [sign[-12:] for sign, count in found.most_common(3) if count > len(lines) / 4]
    return [*_SEPARATORS, *(sign for sign in shared if sign not in (":", "–", "—"))]


def fit(rows: Sequence[Row], mark: str) -> float:
    """The share of rows that a separator divides, less its doubt and the separators it leaves."""
    doubt = _SEPARATORS[mark][1] if mark in _SEPARATORS else _DOUBT_OF_OTHER_SIGNS
    firsts = [_masked(row.cell(1)) for row in rows if not row.text.startswith('"')]
    left = share(map(_AS_IN_DATA.search, firsts)) + 0.1 * share(map(_AS_IN_PROSE.search, firsts))
    return share(row.cells[1:] for row in rows) - doubt - left


def divide(lines: Sequence[Row], mark: str) -> Iterator[Row]:
    """The rows of some lines. A quoted cell may take up several lines."""
    pattern = re.compile(_SEPARATORS[mark][0] if mark in _SEPARATORS else re.escape(mark))
    place = 0
    while place < len(lines):
        row, used = _csv_row(lines, place, mark) or (_typed_row(lines[place], pattern), 1)
        place += used
        if row.filled():
            yield row


def _csv_row(lines: Sequence[Row], place: int, mark: str) -> tuple[Row, int] | None:
    """A row that is quoted as a program would quote it, and how many lines it takes."""
    line = lines[place]
    if mark in CSV_MARKS and (line.text.startswith('"') or f'{mark}"' in line.text):
        following = (x.text + "\n" for x in lines[place : place + _MOST_LINES_IN_A_CELL])
        reader = csv.reader(following, delimiter=mark, strict=True)
        with suppress(csv.Error):
            cells = next(reader)
            if not any(cell.startswith(' "') for cell in cells):
                return line._replace(cells=cells), reader.line_num
    return None


def _typed_row(line: Row, pattern: re.Pattern[str]) -> Row:
    cuts = list(pattern.finditer(_masked(line.text)))
    cuts = [cut for cut in cuts if cut[0].strip() == cuts[0][0].strip()]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), None]
    cells = [line.text[start:end] for start, end in zip(starts, ends, strict=True)]
    if '"' in line.text or line.text.startswith("'"):
        cells = [*map(unquoted, cells)]
    joint = cuts[0][0].strip("\t|") if cuts else ""
    return Row(line.number, cells, line.text, joint, line.marked)


def unquoted(cell: str) -> str:
    if not _QUOTED_CELL.fullmatch(text := cell.strip()):
        return cell
    return text[1:-1].replace(2 * text[0], text[0])


def _masked(text: str) -> str:
    """The text at its own length, with x for quoted cells, brackets, entities and addresses."""
    return _NEVER_DIVIDED.sub(lambda found: "x" * len(found[0]), text)
