"""Writing puzzles in forms that read back unchanged."""

import csv
import io
from collections.abc import Iterable

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.words.files.formulas import defuse_formula
from hangman.words.files.reader import read_text

_TEXT_HEADER = "word, clue"
_MAX_LINES_REREAD = 1000


def export_csv(puzzles: Iterable[Puzzle]) -> bytes:
    """A header and quoted cells leave a reader nothing to guess; Excel needs the BOM."""
    text = io.StringIO()
    text.write("word,clue\r\n")
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for puzzle in puzzles:
        writer.writerow([defuse_formula(puzzle.answer), defuse_formula(puzzle.clue)])
    return text.getvalue().encode("utf-8-sig")


def export_text(puzzles: Iterable[Puzzle]) -> str:
    """`word, clue` lines, with a header and quotes only if plain lines would be misread."""
    listed = list(puzzles)
    plain = "\n".join(_line(puzzle.answer, puzzle.clue) for puzzle in listed)
    if not listed or (len(listed) <= _MAX_LINES_REREAD and _reads_back(plain, listed)):
        return plain
    lines = (_line(_cell(puzzle.answer), _cell(puzzle.clue)) for puzzle in listed)
    return "\n".join([_TEXT_HEADER, *lines])


def _line(answer: str, clue: str) -> str:
    return f"{answer}, {clue}" if clue else answer


def _reads_back(text: str, puzzles: list[Puzzle]) -> bool:
    try:
        read = read_text(text, puzzles[0].language).puzzles
    except Refusal:
        return False
    return [(p.answer, p.clue) for p in read] == [(p.answer, p.clue) for p in puzzles]


def _cell(text: str) -> str:
    text = defuse_formula(text)
    # An unquoted "word, clue" would pass for the header again.
    if not text or (text[0].isalpha() and text != "word" and not {",", '"'}.intersection(text)):
        return text
    return '"' + text.replace('"', '""') + '"'
