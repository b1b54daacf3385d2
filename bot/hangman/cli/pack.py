"""hangman pack check"""

import sys
from argparse import Namespace
from pathlib import Path

from hangman.engine.puzzle import Puzzle
from hangman.errors import SetupError
from hangman.render.admin import rows_left_out
from hangman.render.catalogue import catalogue
from hangman.words.files import MAX_FILE_BYTES, read_file


def main(args: Namespace) -> int:
    for puzzle in load(Path(args.file), args.language):
        print(f"{puzzle.answer}\t{puzzle.clue}")
    return 0


def load(path: Path, language: str) -> list[Puzzle]:
    """A file's entries. The rows that are left out are named on standard error."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from error
    reading = read_file(data, language, path.name)
    for line in rows_left_out(reading, catalogue("en"), str):
        print(line, file=sys.stderr)
    if not reading.puzzles:
        raise SetupError(f"{path} has no entry that can be played with --language {language}.")
    return reading.puzzles
