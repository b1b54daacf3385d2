"""Alphabets: which letters are keys, and which characters each key reveals."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from hangman.engine.text import split_cells

# Letters that Unicode does not decompose, for alphabets in which they are not keys.
_SPELLED_OUT = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_EMOJI_SELECTOR = "\ufe0f"
_LATIN = "abcdefghijklmnopqrstuvwxyz"


@dataclass(frozen=True, slots=True, eq=False)
class Alphabet:
    code: str
    letters: str
    """What the keyboard shows, in order. A letter that is not a key presses its base letter."""
    keys: str
    """The letters that can be guessed, most common first."""
    difficulty_cuts: tuple[int, int]
    """The most misses that an easy and a medium puzzle draw."""

    def keys_of(self, cell: str) -> str | None:
        """The keys that reveal a cell: "" if it is no letter, None if it is a foreign one."""
        return _keys_of(self.keys, cell)

    def fold(self, text: str) -> str:
        """The keys that spell tidy text, with everything but its letters left out."""
        return "".join([self.keys_of(cell) or "" for cell in split_cells(text)])

    def foreign_letter(self, text: str) -> str | None:
        """The first letter of tidy text that no key reveals."""
        return next((cell for cell in split_cells(text) if self.keys_of(cell) is None), None)


@lru_cache(maxsize=4096)
def _keys_of(keys: str, cell: str) -> str | None:
    # Modifier letters include the apostrophes that some keyboards type.
    if not cell[0].isalpha() or unicodedata.category(cell[0]) == "Lm" or _EMOJI_SELECTOR in cell:
        return ""
    letter = cell[0].lower()
    if letter in keys and len(letter) == 1:
        return letter
    bare = [char for char in unicodedata.normalize("NFKD", letter).lower() if char.isalpha()]
    spelled = "".join(_SPELLED_OUT.get(char, char) for char in bare)
    return spelled if spelled and all(char in keys for char in spelled) else None


ALPHABETS = {
    alphabet.code: alphabet
    for alphabet in (
        Alphabet("en", _LATIN, "eariotnslcudpmhgbfywkvxzjq", (8, 11)),
        Alphabet("es", "abcdefghijklmnñopqrstuvwxyz", "aeorinlcstdumpbgvfhzjqyñxkw", (7, 10)),
        Alphabet("fr", _LATIN, "eairntoslucmpdgbhfvqxyjzkw", (7, 10)),
        Alphabet("de", _LATIN + "äöüß", "enrasitlhucgmokbdfwzpväüößjyxq", (7, 10)),
        Alphabet("pt", _LATIN, "aoeirctnslmudpbgvfhqzjxkwy", (7, 10)),
        Alphabet(
            "ru", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "аоекритнлсвпумдбьгязышчцйжхфющэъ", (9, 13)
        ),
    )
}
LANGUAGES = tuple(ALPHABETS)
