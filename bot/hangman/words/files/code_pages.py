"""Which legacy code page a file is in.

Statistical detectors need running text and tie on a short list, so the usual pages are first
judged by how well they spell. charset-normalizer is asked when none of them does well.
"""

import re
from itertools import islice

from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS

# Most common first, which settles ties.
_WESTERN_PAGES = ("cp1252", "mac_roman", "cp850")
_CYRILLIC_PAGES = ("cp1251", "cp866", "koi8_r", "mac_cyrillic")
_NATIVE_ACCENTS = {
    "en": "é",
    "es": "áéíóúüñ",
    "fr": "àâçéèêëîïôùûœ",
    "de": "äöüß",
    "pt": "áàâãçéêíóôõú",
}
_BORROWED_ACCENTS = "".join(_NATIVE_ACCENTS.values())
_RUSSIAN_BY_FREQUENCY = ALPHABETS["ru"].keys + "ё"
_OPENING_MARKS = "¿¡„‚"
_CLOSING_MARKS = "”®™²³"
_FREE_MARKS = "“‘«»…•€£°©§№½¼¾×·ºª"
_JOINING_MARKS = "’–—\xa0"
_NON_ASCII = re.compile(rb"[\x80-\xff]+")
_SAMPLE_RUNS = 300
_SAMPLE_BYTES = 8192
_CP1252_HEAD_START = 0.04
_TRUE_RUSSIAN, _CONVINCING, _CREDIBLE = 0.8, 0.7, 0.45


def guess_code_page(data: bytes, language: str) -> str:
    # Each run of accented bytes, between the two plain characters around it.
    padded = b" " + data + b" "
    runs = [
        padded[run.start() - 1 : min(run.end(), run.start() + 30) + 1]
        for run in islice(_NON_ASCII.finditer(padded), _SAMPLE_RUNS)
    ]
    pages = (
        _CYRILLIC_PAGES + _WESTERN_PAGES if language == "ru" else _WESTERN_PAGES + _CYRILLIC_PAGES
    )
    scores = {page: _page_score(runs, page, language) for page in pages}
    best = max(pages, key=lambda page: scores[page] + (_CP1252_HEAD_START * (page == "cp1252")))
    # Greek or Chinese clues also come out as Cyrillic, only with rarer letters.
    unexpected = best in _CYRILLIC_PAGES and language != "ru"
    if scores[best] >= (_TRUE_RUSSIAN if unexpected else _CONVINCING):
        return best
    if (detected := _detect(data)) and detected not in pages:
        return detected
    if unexpected or scores[best] < _CREDIBLE:
        raise Refusal("file.encoding")
    return best


def _detect(data: bytes) -> str | None:
    """A code page for clues in another script, if the detector finds a language in it."""
    from charset_normalizer import from_bytes

    whole_lines = data[:_SAMPLE_BYTES].rpartition(b"\n")[0]
    others = ["cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gbk", "cp950"]
    match = from_bytes(whole_lines, cp_isolation=["cp1252", "cp1251", *others]).best()
    return match.encoding if match and match.coherence > 0.3 and match.chaos < 0.05 else None


def _page_score(runs: list[bytes], page: str, language: str) -> float:
    scores = [
        _character_score(text[place - 1], text[place], text[place + 1], language)
        for text in (run.decode(page, "replace") for run in runs)
        for place in range(1, len(text) - 1)
    ]
    return sum(scores) / len(scores)


def _character_score(before: str, char: str, after: str, language: str) -> float:
    """How likely a character is between its neighbours, from 0 to 1."""
    inside_word = before.isalpha() and after.isalpha()
    if not char.isalpha() and (
        after.lower() in _RUSSIAN_BY_FREQUENCY or before in _RUSSIAN_BY_FREQUENCY
    ):
        # One Cyrillic page has its punctuation where another has capitals and я.
        return 0.4 if char in "«»“”„…–—\xa0" else 0
    if char in _JOINING_MARKS:
        return 0.9
    if char in _OPENING_MARKS:
        return 0 if before.isalpha() else 0.9
    if char in _CLOSING_MARKS:
        return 0 if after.isalpha() else 0.9
    if char in _FREE_MARKS:
        return 0 if inside_word else 0.9
    if char.isupper() and before.islower():
        return 0
    if char.islower() and char != "ß" and after.isupper():
        return 0
    letter = char.lower()
    neighbours = [other for other in (before, after) if other.isalpha()]
    capital_cost = 0.05 if char.isupper() else 0
    if letter in _RUSSIAN_BY_FREQUENCY:
        if any(other.isascii() for other in neighbours):
            return 0
        if not neighbours and language != "ru":
            return 0.5
        return 1 - _RUSSIAN_BY_FREQUENCY.index(letter) / 80 - capital_cost
    if not letter.isalpha() or (not neighbours and letter not in "àéó"):
        return 0
    if neighbours and not any(other.isascii() for other in neighbours):
        return 0.1  # Cyrillic read as Western is nothing but accents
    if letter in _NATIVE_ACCENTS.get(language, ""):
        return 1 - capital_cost
    return (0.8 if letter in _BORROWED_ACCENTS else 0.5) - capital_cost
