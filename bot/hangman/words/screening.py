"""Finding blocked and offensive words. Only whole words match, so Scunthorpe is safe."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby

from hangman.engine.puzzle import Puzzle
from hangman.engine.text import split_cells, tidy
from hangman.languages import ALPHABETS, DEFAULT_LANGUAGE, LANGUAGES

Words = tuple[str, ...]
_INNOCENT_MARK = "+"
_JOINERS = " -'’"
_MOST_REMEMBERED = 4096


class Screen:
    """Words and phrases to keep out, compared as one language's keyboard would."""

    def __init__(self, entries: Iterable[str], language: str, innocent: Iterable[str] = ()) -> None:
        self._language = language
        self._caught = _Phrases(entries, language)
        self._innocent = _Phrases(innocent, language)

    def find(self, text: str) -> str | None:
        """The first entry that a text holds, other than inside an innocent phrase."""
        if not self._caught:
            return None
        words = folded_words(text, self._language)
        for reading in (words, _join_spelled_out(words)):
            for found in self._caught.places_in(reading):
                excused = self._innocent.places_in(reading)
                if not any(set(found) <= set(excuse) for excuse in excused):
                    return " ".join(reading[found.start : found.stop])
        return None

    def catches(self, text: str) -> bool:
        return self.find(text) is not None


class _Phrases(dict[str, set[Words]]):
    """By their first word."""

    def __init__(self, entries: Iterable[str], language: str) -> None:
        for entry in entries:
            if words := folded_words(entry, language):
                self.setdefault(words[0], set()).add(words)

    def places_in(self, words: Words) -> Iterator[range]:
        for start, word in enumerate(words):
            for phrase in self.get(word, ()):
                if words[start : start + len(phrase)] == phrase:
                    yield range(start, start + len(phrase))


@lru_cache(maxsize=128)
def blocked(entries: tuple[str, ...], language: str) -> Screen:
    """A server's own blocklist. Blocking "ice cream" also blocks "icecream"."""
    return Screen(
        [*entries, *("".join(folded_words(entry, language)) for entry in entries)], language
    )


def is_blocked(puzzle: Puzzle, entries: tuple[str, ...]) -> bool:
    if not entries:
        return False
    screen = blocked(entries, puzzle.language)
    return screen.catches(puzzle.answer) or screen.catches(puzzle.clue)


@cache
def offensive(language: str) -> Screen:
    """The bundled list of a language, with the English words that are rude there too."""
    own = _read_list(language, "offensive.txt")
    harmless = {folded_words(entry, language) for entry in own if entry.startswith(_INNOCENT_MARK)}
    english = _read_list(DEFAULT_LANGUAGE, "offensive.txt")
    # In capitals too, since a capital I is another letter on some keyboards.
    entries = {*own, *english, *map(str.upper, english)}
    # An entry such as "a$$" would shrink to the word "a".
    spelled = (e for e in entries if all(c.isalnum() or c in _JOINERS for c in e))
    return Screen(
        (
            e
            for e in spelled
            if harmless.isdisjoint(folded_words(c, language) for c in (e, e.lower()))
        ),
        language,
        [*_read_list(language, "innocent.txt"), *_read_list(DEFAULT_LANGUAGE, "innocent.txt")],
    )


def _read_list(language: str, name: str) -> list[str]:
    file = LANGUAGES[language].folder / name
    lines = file.read_text(encoding="utf-8-sig").splitlines() if file.is_file() else []
    return [line for line in lines if line and not line.startswith("#")]


def folded_words(text: str, language: str) -> Words:
    """The words of a text as they are compared: without case, punctuation or shared accents."""
    return tuple(tidy(text).translate(_folding(language)).casefold().split())


class _Folding(dict[int, str]):
    def __init__(self, language: str) -> None:
        self._alphabet = ALPHABETS[language]
        if LANGUAGES[language].apostrophe_joins:
            self.update(dict.fromkeys(map(ord, "'’‘ʼ`´"), ""))

    def __missing__(self, code: int) -> str:
        char = chr(code)
        folded = self._alphabet.fold(char) or (char if char.isalnum() and char != "ʼ" else " ")
        if len(split_cells("a" + char)) == 1:  # a mark belongs to the letter before it
            folded = ""
        if len(self) < _MOST_REMEMBERED:
            self[code] = folded
        return folded


_folding = cache(_Folding)


def _join_spelled_out(words: Words) -> Words:
    """Read "r u d e" and "r.u.d.e" as one word."""
    joined: list[str] = []
    for single, run in groupby(words, key=lambda word: len(word) == 1):
        members = list(run)
        joined += ["".join(members)] if single else members
    return tuple(joined)
