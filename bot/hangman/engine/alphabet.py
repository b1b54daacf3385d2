"""Alphabets: which letters are keys, and which characters each key reveals."""

import unicodedata
from collections.abc import Mapping, Sequence

# Letters that Unicode does not decompose, for alphabets in which they are not keys.
_SPELLED_OUT = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_EMOJI_LETTER = "ℹ"  # the one emoji that Unicode counts as a letter
_FOREIGN = "?"
_MOST_REMEMBERED = 4096


def without_accents(text: str) -> str:
    """Lower-case text with its letters as plain as Unicode can make them."""
    apart = unicodedata.normalize("NFKD", text).lower()
    return "".join(
        _SPELLED_OUT.get(char, char) for char in apart if not unicodedata.combining(char)
    )


class Alphabet:
    """How one language is spelled."""

    def __init__(
        self,
        code: str,
        letters: str,
        keys: str,
        capitals: Mapping[str, str],
        articles: Sequence[str],
        words_for_and: Sequence[str],
        respellings: Mapping[str, str],
    ) -> None:
        self.code = code
        self.letters = letters
        """What the keyboard shows, in order. One that is not a key presses its base letter."""
        self.keys = keys
        """The letters that can be guessed, most common first."""
        self.articles = articles
        self.words_for_and = words_for_and
        self.respellings = respellings
        """How a key may be written out in a whole answer, such as "ae" for ä."""
        self._raised = {ord(small): capital for small, capital in capitals.items()}
        self._lowered = {ord(capital): small for small, capital in capitals.items()}
        self._table = _KeyTable(self)

    def upper(self, text: str) -> str:
        """Upper case that keeps the length, so ß stays one letter."""
        text = text.translate(self._raised) if self._raised else text
        raised = text.upper()
        if len(raised) == len(text):
            return raised
        return "".join(char.upper() if len(char.upper()) == 1 else char for char in text)

    def lower(self, text: str) -> str:
        return (text.translate(self._lowered) if self._lowered else text).lower()

    def fold(self, text: str) -> str:
        """The keys that spell tidy text, or reveal a cell. All but this alphabet is left out."""
        return text.translate(self._table).replace(_FOREIGN, "")

    def foreign_letter(self, text: str) -> str | None:
        """The first letter of tidy text that no key reveals."""
        if _FOREIGN not in text.translate(self._table):
            return None
        return next(char for char in text if self._table[ord(char)] == _FOREIGN)


class _KeyTable(dict[int, str]):
    """Code point to keys, filled as characters are met, in the form that str.translate takes."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._keys = frozenset(alphabet.keys)
        self._lower = alphabet.lower

    def __missing__(self, code: int) -> str:
        keys = self._work_out(chr(code))
        if len(self) < _MOST_REMEMBERED:
            self[code] = keys
        return keys

    def _work_out(self, char: str) -> str:
        # Modifier letters include the apostrophes that some keyboards type.
        if not char.isalpha() or unicodedata.category(char) == "Lm" or char == _EMOJI_LETTER:
            return ""
        small = self._lower(char)
        if small in self._keys:
            return small
        spelled = "".join(filter(str.isalpha, without_accents(small)))
        return spelled if spelled and set(spelled) <= self._keys else _FOREIGN
