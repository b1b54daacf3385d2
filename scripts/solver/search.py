"""Compiles search.c, and asks it how much a letter loses when play goes on at its best."""

import ctypes
import os
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from ctypes import c_int, c_int64, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeAlias

import numpy as np

from hangman.solver.letters import Integers
from scripts.solver.ngrams import indices

LONGEST_WORD = 8  # a word's places are the bits of a byte
WHOLE_WEIGHT = 2**50


class Position(NamedTuple):
    words: Integers  # the indices of those that fit
    tried: frozenset[str]
    lives: int


LossAfter: TypeAlias = Callable[[Position, str, float], float]


class _Search(ctypes.Structure):
    _fields_ = (
        ("keys", c_int),
        ("length", c_int),
        ("weights", c_void_p),
        ("holds", c_void_p),
        ("places", c_void_p),
        ("width", c_int),
        ("least_weight", c_int64),
        ("memo", c_void_p),
    )


@cache
def _library() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        source, compiled = Path(__file__).with_suffix(".c"), Path(folder, "search.so")
        command = [os.environ.get("CC", "cc"), "-O3", "-shared", "-fPIC", source, "-o", compiled]
        subprocess.run(command, check=True)
        library = ctypes.CDLL(str(compiled))
    library.loss_after.argtypes = (c_void_p, c_void_p, c_int, c_uint64, c_int, c_int, c_int64)
    library.loss_after.restype = c_int64
    return library


def places_of(keys: str, words: list[str]) -> Integers:
    """Bit p of [word, key] says that the key is at place p."""
    letters = indices(keys, "".join(words)).reshape(len(words), 1, -1)
    at = letters == np.arange(len(keys))[:, None]
    return np.packbits(at, axis=2, bitorder="little")[:, :, 0].copy()


@contextmanager
def searching(
    keys: str, shares: Mapping[str, float], width: int, least_share: float
) -> Iterator[LossAfter]:
    """Gives the share lost after a letter, which is exact only below the limit that is passed.

    The words have one length, and their shares add up to one. Each position tries its `width`
    likeliest letters, or just one if it holds less than `least_share`.
    """
    library, length = _library(), len(next(iter(shares)))
    if length > LONGEST_WORD:
        raise ValueError(f"the search takes words of up to {LONGEST_WORD} letters, not {length}")
    weights = np.ceil(np.array(list(shares.values())) * WHOLE_WEIGHT).astype(np.int64)
    places = places_of(keys, list(shares))
    holds = (places > 0) @ (1 << np.arange(len(keys)))
    arrays = (array.ctypes.data for array in (weights, holds, places))
    search = ctypes.pointer(
        _Search(len(keys), length, *arrays, width, int(least_share * WHOLE_WEIGHT))
    )

    def loss_after(position: Position, letter: str, limit: float) -> float:
        words = position.words.astype(np.int32)
        tried = sum(1 << keys.index(key) for key in position.tried)
        move = (tried, position.lives, keys.index(letter), int(limit * WHOLE_WEIGHT) + 1)
        return float(
            library.loss_after(search, words.ctypes.data, len(words), *move) / WHOLE_WEIGHT
        )

    if not library.start(search):
        raise MemoryError
    try:
        yield loss_after
    finally:
        library.finish(search)
