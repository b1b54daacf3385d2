"""The text of the pack form, where each line is read alone and nothing is guessed."""

import re
from collections.abc import Iterable

from hangman.engine.puzzle import Puzzle
from hangman.words.files.rows import Entry, Row

_QUOTED_ANSWER = re.compile(r' *"((?:[^"]|"")*+)" *(?:,|$)')


def form_text(puzzles: Iterable[Puzzle]) -> str:
    return "\n".join(_line(puzzle.answer, puzzle.clue) for puzzle in puzzles)


def _line(answer: str, clue: str) -> str:
    if "," in answer or answer.startswith('"'):
        answer = '"' + answer.replace('"', '""') + '"'
    return f"{answer}, {clue}" if clue else answer


def form_entries(text: str) -> list[Entry]:
    lines = enumerate(text.splitlines(), 1)
    return [Entry(Row(number, [], line), *_halves(line)) for number, line in lines if line.strip()]


def _halves(line: str) -> tuple[str, str]:
    answer, mark, clue = line.partition("\t" if "\t" in line.strip() else ",")
    if mark == "\t":
        quoted = _QUOTED_ANSWER.fullmatch(answer)
    elif quoted := _QUOTED_ANSWER.match(line):
        clue = line[quoted.end() :]
    return quoted[1].replace('""', '"') if quoted else answer, clue
