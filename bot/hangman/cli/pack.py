"""hangman pack check"""

import shlex
import sys
from argparse import Namespace
from pathlib import Path

from hangman.cli.reading_flags import SEPARATOR_NAMES
from hangman.engine.puzzle import Puzzle
from hangman.errors import SetupError
from hangman.render.catalogue import catalogue, explain
from hangman.render.readings import rows_left_out
from hangman.words.files import MAX_FILE_BYTES
from hangman.words.files.how import EVERY_CELL, WHOLE_LINES, How, parse_how
from hangman.words.files.rows import ReadingChoice
from hangman.words.worker import read_apart


def main(args: Namespace) -> int:
    for puzzle in load(Path(args.file), args.language, args):
        print(f"{puzzle.answer}\t{puzzle.clue}")
    return 0


def load(path: Path, language: str, args: Namespace) -> list[Puzzle]:
    """A file's entries. The rows that are left out are named on standard error."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from error
    how = How(*(getattr(args, flag) for flag in How._fields))
    reading = read_apart(data, language, path.name, None if how == How() else how.id)
    say = catalogue("en")
    if reading.doubt:
        cause = f"{path} can be read in more than one way. {explain(reading.doubt, say)}"
        raise SetupError("\n".join([f"{cause} Add one of these:", *map(_offer, reading.choices)]))
    for line in rows_left_out(reading, say, str):
        print(line, file=sys.stderr)
    if not reading.puzzles:
        cause = f"{path} has no entry that can be played with --language {language}."
        offers = [_offer(choice) for choice in reading.choices if choice.count]
        raise SetupError("\n".join([cause + " Try one of these:" * bool(offers), *offers]))
    return reading.puzzles


def _offer(choice: ReadingChoice) -> str:
    sample = " | ".join(f"{word} → {clue}" if clue else word for word, clue in choice.sample)
    return f"  {_flags(parse_how(choice.how))}\n      {sample} ({choice.count} in all)"


def _flags(how: How) -> str:
    names = {mark: f" {name}" for name, mark in SEPARATOR_NAMES.items()}
    mark = how.separator
    flags = (
        how.sheet and f"--sheet {how.sheet}",
        how.items and f"--items {how.items}",
        mark == WHOLE_LINES and "--whole-lines",
        mark and "--separator" + names.get(mark, f"={shlex.quote(mark)}"),
        how.columns == EVERY_CELL and "--every-cell",
        how.columns and "--columns " + ",".join(map(str, how.columns)),
        how.header is not None and ("--header" if how.header else "--no-header"),
        how.divide_last and "--divide-last",
        how.marked_only and "--marked-only",
        how.keep_notes and "--keep-notes",
        how.encoding and f"--encoding {how.encoding}",
    )
    return " ".join(flag for flag in flags if isinstance(flag, str) and flag)
