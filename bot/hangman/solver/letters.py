"""Masks, and the choice of a letter from each key's chance."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, TypeAlias

from hangman.engine.text import split_cells

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from hangman.engine.alphabet import Alphabet

HIDDEN = "_"
APOSTROPHE = "'"
_TYPED_APOSTROPHES = frozenset("'`\u00b4\u2018\u2019\u02bc")
_SPELLED_WORD = re.compile(r"\w+(?:'\w+)*")

Floats: TypeAlias = "NDArray[np.floating]"
Integers: TypeAlias = "NDArray[np.integer]"


def spelled(text: str, alphabet: Alphabet) -> str:
    """Tidy text as keys, the apostrophes inside its words, and a space for everything else."""
    cells = (
        APOSTROPHE if cell in _TYPED_APOSTROPHES else alphabet.fold(cell) or " "
        for cell in split_cells(text)
    )
    return " ".join(_SPELLED_WORD.findall("".join(cells)))


def mask_of(words: str, tried: Set[str]) -> str:
    """What the solver is shown of a secret that is written as `spelled` writes it."""
    return "".join(letter if letter in tried or letter in " '" else HIDDEN for letter in words)


def likeliest(keys: str, chances: Sequence[float], tried: Set[str]) -> str:
    """Ties go to the earlier, commoner key, which is the safer one if the word is unknown."""
    best, best_chance = "", -1.0
    for letter, chance in zip(keys, chances, strict=True):
        if chance > best_chance and letter not in tried:
            best, best_chance = letter, chance
    return best
