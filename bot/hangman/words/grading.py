"""How hard a puzzle is."""

import tomllib
from bisect import bisect_left
from functools import cache

from hangman.engine.alphabet import Alphabet
from hangman.engine.puzzle import DIFFICULTIES
from hangman.languages import ALPHABETS, LANGUAGES

_RECOGNISABLE_SHARE = 0.75


def grade(answer: str, language: str) -> str:
    alphabet = ALPHABETS[language]
    return DIFFICULTIES[bisect_left(_cuts(language), misses_drawn(alphabet.fold(answer), alphabet))]


@cache
def _cuts(language: str) -> list[int]:
    """The most misses that an easy and a medium puzzle draw."""
    source = (LANGUAGES[language].folder / "grading.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(source)["cuts"])


def misses_drawn(letters: str, alphabet: Alphabet) -> int:
    """Misses of a player who calls letters, most common first, until the word is recognisable."""
    needed = _RECOGNISABLE_SHARE * len(letters)
    misses = 0
    for key in alphabet.keys:
        if key not in letters:
            misses += 1
        elif (needed := needed - letters.count(key)) <= 0:
            break
    return misses
