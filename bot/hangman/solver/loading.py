"""Builds a language's shared solver from the shipped data, on first use."""

import os
import tomllib
from functools import cache, lru_cache
from threading import Lock

from hangman.languages import DEFAULT_LANGUAGE, LANGUAGES
from hangman.solver.solver import Solver

MOST_LOADED = 3

_loading = Lock()


@cache
def available(language: str) -> bool:
    """Whether the language has a solver. Loads nothing."""
    if language not in LANGUAGES:
        return False
    return (LANGUAGES[language].folder / "solver" / "dictionary.npz").is_file()


def load(language: str = DEFAULT_LANGUAGE) -> Solver:
    """The shared solver. Blocks while it reads the data, unless that was used lately."""
    if not available(language):
        raise LookupError(f"there is no solver data for the language {language!r}")
    with _loading:
        return _read(language)


@lru_cache(MOST_LOADED)
def _read(language: str) -> Solver:
    # Importing numpy would otherwise start a thread a core, which arrays this small never repay.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported here so that a process that never solves never pays for numpy.
    from hangman.solver.dictionary import Dictionary
    from hangman.solver.spelling import SpellingModel

    data = LANGUAGES[language].folder / "solver"
    with (data / "dictionary.npz").open("rb") as file:
        dictionary = Dictionary.read(file)
    with (data / "spelling.npz").open("rb") as file:
        spelling = SpellingModel.read(file, dictionary.keys)
    moves = (line.split("\t") for line in (data / "book.tsv").read_text("utf-8").splitlines())
    book = {(mask, misses): letter for mask, misses, letter in moves}
    settings = tomllib.loads((data / "solver.toml").read_text("utf-8-sig"))
    apostrophe_words = None
    if (data / "apostrophes.npz").is_file():
        with (data / "apostrophes.npz").open("rb") as file:
            apostrophe_words = Dictionary.read(file)
    return Solver(dictionary, spelling, book, settings["one_letter_words"], apostrophe_words)
