"""Builds the one shared solver from the shipped data, on first use."""

import os
from functools import cache
from threading import Lock

from hangman.languages import LANGUAGES
from hangman.solver.solver import Solver

_loading = Lock()


def load() -> Solver:
    """The shared solver. The first call blocks while it reads the data."""
    with _loading:
        return _read()


@cache
def _read() -> Solver:
    # Importing numpy would otherwise start a thread a core, which arrays this small never repay.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported here so that a process that never solves never pays for numpy.
    from hangman.solver.dictionary import Dictionary
    from hangman.solver.spelling import SpellingModel

    data = LANGUAGES["en"].folder / "solver"
    with (data / "dictionary.txt.gz").open("rb") as file:
        dictionary = Dictionary.read(file)
    with (data / "spelling.npz").open("rb") as file:
        spelling = SpellingModel.read(file)
    moves = (line.split("\t") for line in (data / "book.tsv").read_text("ascii").splitlines())
    return Solver(dictionary, spelling, {(mask, misses): letter for mask, misses, letter in moves})
