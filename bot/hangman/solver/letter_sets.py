"""Sets of letters as 64-bit integers, with a bit for each key in order."""

import numpy as np

from hangman.solver.letters import Floats, Integers

LETTER_SET = np.dtype("<i8")
_BITS_OF_BYTE = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(float)


def weight_by_letter(sets: Integers, weights: Floats, keys: int) -> Floats:
    """For each key, the total weight of the sets that hold it.

    Adding up a byte at a time needs no array of a number for every set and key.
    """
    octets = sets.astype(LETTER_SET, copy=False).view(np.uint8).reshape(len(sets), -1)
    totals = [np.bincount(octets[:, place], weights, 256) for place in range((keys + 7) // 8)]
    by_bit: Floats = np.array(totals) @ _BITS_OF_BYTE
    return by_bit.ravel()[:keys]
