"""The alphabet as array indices, and the choice of a letter from an array of chances."""

from __future__ import annotations

from collections.abc import Sequence, Set
from string import ascii_lowercase
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ALPHABET = ascii_lowercase
HIDDEN = "_"
INDEX = {letter: index for index, letter in enumerate(ALPHABET)}
COMMONEST_FIRST = [(letter, INDEX[letter]) for letter in "esiarntolcdupmghbyfvkwzxqj"]

Floats: TypeAlias = "NDArray[np.floating]"
Integers: TypeAlias = "NDArray[np.integer]"


def mask_of(words: str, tried: Set[str]) -> str:
    """What the solver is shown of a secret that holds only a to z and spaces."""
    return "".join(letter if letter in tried or letter == " " else HIDDEN for letter in words)


def likeliest(chances: Sequence[float], tried: Set[str]) -> str:
    """Ties go to the commoner letter, which is the safer one if the word turns out unknown."""
    best, best_chance = "", -1.0
    for letter, index in COMMONEST_FIRST:
        if chances[index] > best_chance and letter not in tried:
            best, best_chance = letter, chances[index]
    return best
