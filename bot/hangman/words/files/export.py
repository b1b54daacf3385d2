"""A pack written so that it reads back unchanged: as a CSV file, or as the text of a form."""

import re
from collections.abc import Iterable, Iterator

from hangman.engine.puzzle import Puzzle
from hangman.words.files.rows import Row

EXPORT_HEADER = "word,clue"
EXPORT = re.compile(rb'\xef\xbb\xbfword,clue\r\n(?:"(?:[^"]|"")*+","(?:[^"]|"")*+"\r\n)*+')
# Where the list separator is a semicolon, Excel starts a new cell after each one. Text that
# already has the apostrophe gets another, so that removing one always restores it.
_CELL_START = r"(?:^|(?<=;))"
_FORMULA_AHEAD = r"""(?=[ "']*+[-=+@＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA_AHEAD)
_QUOTED_ANSWER = re.compile(r' *"((?:[^"]|"")*+)" *(?:,|$)')


def export_csv(puzzles: Iterable[Puzzle]) -> bytes:
    """A header and quoted cells leave a reader nothing to guess; Excel needs the BOM."""
    rows = (",".join(_quote(defuse_formula(x)) for x in (p.answer, p.clue)) for p in puzzles)
    return "\r\n".join([EXPORT_HEADER, *rows, ""]).encode("utf-8-sig")


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def defuse_formula(text: str) -> str:
    return _UNGUARDED.sub("'", text)


def restore_formula(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA_AHEAD}", "", cell.lstrip(" ")) if "'" in cell else cell


def form_text(puzzles: Iterable[Puzzle]) -> str:
    rows = ((_quote(x) if "," in x or x.startswith('"') else x, clue) for x, clue, *_ in puzzles)
    return "\n".join(f"{answer}, {clue}" if clue else answer for answer, clue in rows)


def form_entries(text: str) -> Iterator[tuple[Row, str, str]]:
    """Each line is read alone, and nothing is guessed."""
    for number, line in enumerate(text.splitlines(), 1):
        answer, mark, clue = line.partition("\t" if "\t" in line.strip() else ",")
        quoted = _QUOTED_ANSWER.fullmatch(answer) if mark == "\t" else _QUOTED_ANSWER.match(line)
        if quoted and mark != "\t":
            clue = line[quoted.end() :]
        if line.strip():
            yield Row(number, [], line), quoted[1].replace('""', '"') if quoted else answer, clue
