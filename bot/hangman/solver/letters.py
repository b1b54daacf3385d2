"""The alphabet as array indices, and what a source of words makes of a pattern."""

from __future__ import annotations

from string import ascii_lowercase
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ALPHABET = ascii_lowercase
HIDDEN = "_"
INDEX = {letter: index for index, letter in enumerate(ALPHABET)}

Floats: TypeAlias = "NDArray[np.floating]"
Integers: TypeAlias = "NDArray[np.integer]"
