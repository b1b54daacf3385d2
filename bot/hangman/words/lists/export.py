"""A pack written so that it reads back unchanged: as a CSV file, or as the text of a form."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from hangman.engine.puzzle import Puzzle
from hangman.words.lists.notes import ALTERNATIVE_MARK
from hangman.words.lists.recipe import Recipe
from hangman.words.lists.tables import Entry, Parts, Row, Table

_QUOTED = r'"(?:[^"]|"")*+"'
_EXPORT = re.compile(
    rf"\xef\xbb\xbfword,clue(?:,alternatives)?\r\n(?:{_QUOTED}(?:,{_QUOTED}){{1,2}}\r\n)*+".encode()
)
# Where the list separator is a semicolon, Excel starts a new cell after each one. Text that
# already has the apostrophe gets another, so that removing one always restores it.
_CELL_START = r"(?:^|(?<=;))"
_FORMULA_AHEAD = r"""(?=[ "']*+[-=+@＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA_AHEAD)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA_AHEAD}")


def export_csv(puzzles: Sequence[Puzzle]) -> bytes:
    """A header and quoted cells leave a reader nothing to guess; Excel needs the BOM."""
    width = 3 if any(puzzle.alternatives for puzzle in puzzles) else 2
    rows = ((x.answer, x.clue, ALTERNATIVE_MARK.join(x.alternatives))[:width] for x in puzzles)
    lines = (",".join(_quote(defuse_formula(cell)) for cell in row) for row in rows)
    header = ",".join(("word", "clue", "alternatives")[:width])
    return "\r\n".join([header, *lines, ""]).encode("utf-8-sig")


def export_table(data: bytes) -> Table | None:
    """The rows of a file that export_csv wrote. Their cells are taken exactly as they are."""
    if not _EXPORT.fullmatch(data):
        return None
    text = data.decode("utf-8-sig", "replace")
    csv.field_size_limit(max(len(text), csv.field_size_limit()))

    def rows() -> Iterator[Row]:
        records = enumerate(csv.reader(io.StringIO(text, newline="")), 1)
        return (Row(number, cells, ",".join(cells)) for number, cells in records)

    return Table(Recipe(separator=","), rows, has_header=True, is_export=True)


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def defuse_formula(text: str) -> str:
    return _UNGUARDED.sub("'", text)


def restore_formula(cell: str) -> str:
    return _GUARD.sub("", cell)


def form_text(puzzles: Iterable[Puzzle]) -> str:
    def written(answer: str) -> str:
        return _quote(answer) if re.search(r'^"|,|(?:^| )/(?: |$)', answer) else answer

    rows = ((map(written, (x.answer, *x.alternatives)), x.clue) for x in puzzles)
    return "\n".join(
        ALTERNATIVE_MARK.join(answers) + (f", {clue}" if clue else "") for answers, clue in rows
    )


def form_entries(text: str) -> Iterator[Entry]:
    """Each line is `answer / alternative, clue`, or has a tab for the comma. Nothing is guessed."""
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        mark = "\t" if "\t" in line.strip() else ","
        piece = re.compile(rf"(?: *({_QUOTED}) *?|([^{mark}]*?))({ALTERNATIVE_MARK}|{mark}|$)")
        answers, end = [], 0
        for found in piece.finditer(line):
            answers.append(found[1][1:-1].replace('""', '"') if found[1] else found[2])
            end = found.end()
            if found[3] != ALTERNATIVE_MARK:
                break
        yield Entry(Row(number, [], line), Parts(answers[0], line[end:], tuple(answers[1:])))
