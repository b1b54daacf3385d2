"""Masks, and the choice of a letter from each key's chance."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

HIDDEN = "_"

Floats: TypeAlias = "NDArray[np.floating]"
Integers: TypeAlias = "NDArray[np.integer]"


def mask_of(words: str, tried: Set[str]) -> str:
    """What the solver is shown of a secret that holds only keys and spaces."""
    return "".join(letter if letter in tried or letter == " " else HIDDEN for letter in words)


def likeliest(keys: str, chances: Sequence[float], tried: Set[str]) -> str:
    """Ties go to the earlier, commoner key, which is the safer one if the word is unknown."""
    best, best_chance = "", -1.0
    for letter, chance in zip(keys, chances, strict=True):
        if chance > best_chance and letter not in tried:
            best, best_chance = letter, chance
    return best
