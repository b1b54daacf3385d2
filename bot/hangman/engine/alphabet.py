"""Alphabets: which letters are keys, and which characters each key reveals."""

import unicodedata

# Letters that Unicode does not decompose, for alphabets in which they are not keys.
_SPELLED_OUT = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_EMOJI_LETTER = "ℹ"  # the one emoji that Unicode counts as a letter
_FOREIGN = "?"
_MOST_REMEMBERED = 4096
_LATIN = "abcdefghijklmnopqrstuvwxyz"


class _KeyTable(dict[int, str]):
    """Code point to keys, filled as characters are met, in the form that str.translate takes."""

    def __init__(self, keys: str) -> None:
        self._keys = keys

    def __missing__(self, code: int) -> str:
        keys = self._work_out(chr(code))
        if len(self) < _MOST_REMEMBERED:
            self[code] = keys
        return keys

    def _work_out(self, char: str) -> str:
        # Modifier letters include the apostrophes that some keyboards type.
        if not char.isalpha() or unicodedata.category(char) == "Lm" or char == _EMOJI_LETTER:
            return ""
        if char.lower() in set(self._keys):
            return char.lower()
        bare = filter(str.isalpha, unicodedata.normalize("NFKD", char).lower())
        spelled = "".join(_SPELLED_OUT.get(letter, letter) for letter in bare)
        return spelled if spelled and set(spelled) <= set(self._keys) else _FOREIGN


class Alphabet:
    def __init__(self, code: str, letters: str, keys: str, difficulty_cuts: tuple[int, int]):
        self.code = code
        self.letters = letters
        """What the keyboard shows, in order. One that is not a key presses its base letter."""
        self.keys = keys
        """The letters that can be guessed, most common first."""
        self.difficulty_cuts = difficulty_cuts
        """The most misses that an easy and a medium puzzle draw."""
        self._table = _KeyTable(keys)

    def fold(self, text: str) -> str:
        """The keys that spell tidy text, or reveal a cell. All but this alphabet is left out."""
        return text.translate(self._table).replace(_FOREIGN, "")

    def foreign_letter(self, text: str) -> str | None:
        """The first letter of tidy text that no key reveals."""
        if _FOREIGN not in text.translate(self._table):
            return None
        return next(char for char in text if self._table[ord(char)] == _FOREIGN)


ALPHABETS = {
    alphabet.code: alphabet
    for alphabet in (
        Alphabet("en", _LATIN, "eariotnslcudpmhgbfywkvxzjq", (4, 7)),
        Alphabet("es", "abcdefghijklmnñopqrstuvwxyz", "aeorinlcstdumpbgvfhzjqyñxkw", (3, 6)),
        Alphabet("fr", _LATIN, "eairntoslucmpdgbhfvqxyjzkw", (3, 5)),
        Alphabet("de", _LATIN + "äöüß", "enrasitlhucgmokbdfwzpväüößjyxq", (4, 8)),
        Alphabet("pt", _LATIN, "aoeirctnslmudpbgvfhqzjxkwy", (3, 6)),
        Alphabet(
            "ru", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "аоекритнлсвпумдбьгязышчцйжхфющэъ", (5, 9)
        ),
    )
}
LANGUAGES = tuple(ALPHABETS)
