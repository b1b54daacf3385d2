"""hangman pack check"""

import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from hangman.cli.reading_flags import SEPARATOR_NAMES
from hangman.engine.puzzle import Puzzle
from hangman.errors import SetupError
from hangman.languages import LANGUAGES
from hangman.render.catalogue import catalogue
from hangman.render.readings import describe, rows_left_out, sample
from hangman.words.lists.limits import MAX_FILE_BYTES
from hangman.words.lists.notes import ALTERNATIVE_MARK
from hangman.words.lists.reading import OtherReading, Reading
from hangman.words.lists.recipe import EVERY_CELL, WHOLE_LINES, Recipe
from hangman.words.worker import read_apart


def main(args: Namespace) -> int:
    for puzzle in load(Path(args.file), args.language, args):
        alternatives = [ALTERNATIVE_MARK.join(puzzle.alternatives)] * bool(puzzle.alternatives)
        print(puzzle.answer, puzzle.clue, *alternatives, sep="\t")
    return 0


def load(path: Path, language: str, args: Namespace) -> list[Puzzle]:
    """A file's entries. What was guessed or left out is said on standard error."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from error
    asked = Recipe(*(getattr(args, flag) for flag in Recipe._fields))
    reading = read_apart(data, language, path.name, asked.id)
    for line in _remarks(reading, is_chosen=asked != Recipe(encoding=asked.encoding)):
        print(line, file=sys.stderr)
    if not reading.puzzles:
        cause = f"{path} has no entry that can be played with --language {language}."
        offers = [*map(_offer, reading.others)]
        raise SetupError("\n".join([cause + " Try one of these:" * bool(offers), *offers]))
    if reading.is_tied:
        first = [puzzle[:2] for puzzle in reading.puzzles[:3]]
        best = OtherReading(reading.recipe_id, first, len(reading.puzzles))
        cause = f"{path} reads equally well in more than one way. Add one of these:"
        raise SetupError("\n".join([cause, *map(_offer, [best, *reading.others])]))
    return reading.puzzles


def _remarks(reading: Reading, is_chosen: bool) -> Iterator[str]:
    say = catalogue("en")
    yield from rows_left_out(reading, say, str)
    if reading.notes_moved:
        yield say("import.notes_moved", count=reading.notes_moved)
    for code in reading.likelier_languages[:1]:
        yield f"The list looks like {LANGUAGES[code].name}. If it is, add --language {code}."
    if reading.puzzles and not (reading.is_certain or reading.is_tied or is_chosen):
        yield f"Read as: {describe(reading.recipe_id, say)} ({_flags(reading.recipe_id)})"
        if reading.others:
            yield "That is a guess. To read it differently, add one of these:"
            yield from map(_offer, reading.others)


def _offer(other: OtherReading) -> str:
    size = f" ({other.size} in all)" if other.size else ""
    return f"  {_flags(other.recipe_id)}\n      {sample(other)}{size}"


def _flags(recipe_id: str) -> str:
    recipe = Recipe.from_id(recipe_id)
    flags = [
        f"--{name}={shlex.quote(str(value))}" if name == "items" else f"--{name} {value}"
        for name in ("sheet", "items", "encoding")
        if (value := getattr(recipe, name)) is not None
    ]
    flags += _division_flags(recipe)
    for name in ("header", "marked_only", "keep_notes", "move_brackets", "divide_last"):
        if (value := getattr(recipe, name)) != getattr(Recipe(), name):
            flags.append(("--" if value else "--no-") + name.replace("_", "-"))
    return " ".join(flags)


def _division_flags(recipe: Recipe) -> Iterator[str]:
    if recipe.separator == WHOLE_LINES:
        yield "--whole-lines"
        return
    if mark := recipe.separator:
        names = {known: f" {name}" for name, known in SEPARATOR_NAMES.items()}
        yield "--separator" + names.get(mark, f"={shlex.quote(mark)}")
    if recipe.columns == EVERY_CELL:
        yield "--every-cell"
    elif recipe.columns:
        yield "--columns " + ",".join(map(str, recipe.columns))
