"""Finding blocked and offensive words. Only whole words match, so Scunthorpe is safe."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

from hangman.engine.text import split_cells, tidy
from hangman.languages import ALPHABETS, LANGUAGES

_INNOCENT_MARK = "+"
_JOINERS = " -'’"


class Screen:
    """A list of words and phrases to keep out, compared as one language's keyboard would."""

    def __init__(self, entries: Iterable[str], language: str) -> None:
        self._language = language
        self._phrases = {folded_words(entry, language) for entry in entries} - {()}
        self._lengths = {len(phrase) for phrase in self._phrases}

    def catches(self, text: str) -> bool:
        if not self._phrases:
            return False
        words = folded_words(text, self._language)
        return self._holds_phrase(words) or self._holds_phrase(_join_spelled_out(words))

    def _holds_phrase(self, words: tuple[str, ...]) -> bool:
        return any(
            words[start : start + length] in self._phrases
            for length in self._lengths
            for start in range(len(words) - length + 1)
        )


@lru_cache(maxsize=128)
def blocked(entries: tuple[str, ...], language: str) -> Screen:
    """A server's own blocklist. Blocking "ice cream" also blocks "icecream"."""
    return Screen(
        [*entries, *("".join(folded_words(entry, language)) for entry in entries)], language
    )


@cache
def offensive(language: str) -> Screen:
    """The bundled list of a language, with the English words that are rude there too."""
    own = _read_list(language)
    innocent = {folded_words(entry, language) for entry in own if entry.startswith(_INNOCENT_MARK)}
    # An entry such as "a$$" would shrink to the word "a".
    spelled = (e for e in {*own, *_read_list("en")} if all(c.isalnum() or c in _JOINERS for c in e))
    return Screen((e for e in spelled if folded_words(e, language) not in innocent), language)


def _read_list(language: str) -> list[str]:
    text = (LANGUAGES[language].folder / "offensive.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def folded_words(text: str, language: str) -> tuple[str, ...]:
    """The words of a text as they are compared: without case, punctuation or shared accents."""
    alphabet = ALPHABETS[language]
    folded = (
        alphabet.fold(cell) or (cell if cell[0].isalnum() and cell[0] != "ʼ" else " ")
        for cell in split_cells(tidy(text))
    )
    return tuple("".join(folded).casefold().split())


def _join_spelled_out(words: tuple[str, ...]) -> tuple[str, ...]:
    """Read "r u d e" and "r.u.d.e" as one word."""
    joined: list[str] = []
    for single, run in groupby(words, key=lambda word: len(word) == 1):
        members = list(run)
        joined += ["".join(members)] if single else members
    return tuple(joined)
