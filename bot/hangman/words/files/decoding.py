"""From the bytes of a text file to its text.

Statistical detectors need running text and tie on a short list, so the languages' code pages are
first judged by how well they spell. charset-normalizer is asked when none of them does well.
"""

import re
from functools import cache
from statistics import fmean

from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS
from hangman.words.bundled import packs
from hangman.words.files.vocabulary import hints

_ACCENTED_RUN = re.compile(rb"(?s)(?=([\0-\x7f][\x80-\xff]{1,30}.))")  # with its two neighbours
_IN_CONTEXT = re.compile(r"\w?[^\0-\x7f…]\w?")  # an ellipsis may follow any letter
_OTHER_PAGES = ("cp1250", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gbk", "cp950")
_TRUE_SCRIPT, _CONVINCING, _CREDIBLE, _HEAD_START, _SAMPLE_SIZE = 0.8, 0.7, 0.45, 0.04, 8192
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def encodings(data: bytes, language: str) -> list[str]:
    """The one that the file is in, or those that it may as well be in, best first."""
    # UTF-32 comes first because its little-endian mark starts with that of UTF-16.
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if data.startswith("\ufeff".encode(encoding)):
            return [encoding]
    # In UTF-16 every other byte of Latin text is 0, and of Cyrillic text 4.
    halves = data[0:_SAMPLE_SIZE:2], data[1:_SAMPLE_SIZE:2]
    even, odd = (half.count(0) + half.count(4) for half in halves)
    if max(even, odd) > max(len(halves[0]) / 2, 4 * min(even, odd)):
        return ["utf-16-le" if odd > even else "utf-16-be"]
    if (text := data.decode("utf-8", "replace")).encode() == data:
        return ["utf-8"]
    decode(data, "latin-1")  # refuses what is not text
    sample = text[: (first_fault := text.index("\ufffd")) + _SAMPLE_SIZE]
    faults = sample.count("\ufffd")
    valid = len(sample) - len(sample.encode("ascii", "ignore")) - faults
    if valid >= faults or data.startswith("\ufeff".encode()):
        # Any code page would garble the part that is UTF-8.
        raise Refusal("file.mixed_encoding", row=len(text[: first_fault + 1].splitlines()))
    return _code_pages(data, language)


def decode(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError):
        raise Refusal("file.encoding") from None
    if len(_CONTROL.findall(sample := text[:_SAMPLE_SIZE])) > 2 + len(sample) // 50:
        raise Refusal("file.binary")
    return text.lstrip("\ufeff").rstrip("\x1a")  # DOS ends a file with that


def _code_pages(data: bytes, language: str) -> list[str]:
    runs = _ACCENTED_RUN.findall(b" " + data + b" ")[:300]
    own, script = hints("code_pages", language), "".join(hints("script"))
    texts = {x: [run.decode(x, "replace") for run in runs] for x in (*own, *hints("code_pages"))}
    trios = {x: [y for t in texts[x] for y in zip(t, t[1:], t[2:], strict=False)] for x in texts}
    scores = {page: fmean(_score(*x, language, script) for x in trios[page]) for page in trios}
    latin = [page for page in scores if script[0] not in bytes(range(256)).decode(page, "replace")]
    scores[latin[0]] += _HEAD_START
    best = max(scores, key=scores.__getitem__)
    # Greek or Chinese clues also come out as Cyrillic, only with rarer letters.
    unexpected = best not in (*own, *latin)
    if scores[best] < (_TRUE_SCRIPT if unexpected else _CONVINCING):
        from charset_normalizer import from_bytes

        whole_lines = data[:_SAMPLE_SIZE].rpartition(b"\n")[0]
        found = from_bytes(whole_lines, cp_isolation=[*scores, *_OTHER_PAGES]).best()
        if found and found.coherence > 0.3 and found.chaos < 0.05 and found.encoding not in scores:
            return [found.encoding]
        if unexpected or scores[best] < _CREDIBLE:
            raise Refusal("file.encoding")
    # Between pages that spell about as well, known words decide, and then familiar spellings.
    near = {x: data[:65536].decode(x, "replace").lower() for x in (*latin, best)}
    words = set().union(*(_familiar(code)[0] for code in ALPHABETS))
    known = {x: len(words.intersection(re.findall(r"\w+", near[x]))) for x in near}
    odd = {x: bool({*_IN_CONTEXT.findall(near[x])} - _familiar(language)[1]) for x in near}
    rank = {x: known[x] + scores[x] - 0.1 * odd[x] for x in near if scores[best] - scores[x] < 0.3}
    best = max(rank, key=rank.__getitem__)
    # The usual page wins its ties, and casts doubt on another language's even from behind.
    margins = {x: 0.3 if x == latin[0] and best not in own else 0.01 for x in rank}
    rivals = {near[x]: x for x in rank if best != latin[0] and rank[best] - rank[x] < margins[x]}
    return [best, *(x for text, x in rivals.items() if text != near[best] and "\ufffd" not in text)]


@cache
def _familiar(language: str) -> tuple[set[str], set[str]]:
    """The accented words of a language's packs, and each accent between its neighbours."""
    lines = (line for pack in packs(language).values() for line in pack.lines)
    text = " ".join([*lines, *hints("loanwords", language)]).lower()
    return {x for x in re.findall(r"\w\w+", text) if not x.isascii()}, {*_IN_CONTEXT.findall(text)}


def _score(before: str, char: str, after: str, language: str, script: str) -> float:
    """How likely a character is between its neighbours, from 0 to 1."""
    letter, neighbours = char.lower()[0], [other for other in (before, after) if other.isalpha()]
    if not char.isalpha():
        if after.lower() in script or before in script:
            # One Cyrillic page has its punctuation where another has capitals.
            return 0.4 * (char in "«»“”„…–—\xa0")
        opens = char in "¿¡„‚" and not before.isalpha()
        closes = char in "”®™²³" and not (after.isalpha() or before.isspace())
        free = char in "“‘«»…•€£°©§№½¼¾×·" and len(neighbours) < 2
        return 0.9 * (opens or closes or free or char in "’–—\xa0")
    small = char.islower() and len(char.upper()) == 1  # ß stands among capitals too
    if (char.isupper() and before.islower()) or (small and after.isupper()):
        return 0
    among_ascii, capital_cost = any(map(str.isascii, neighbours)), 0.05 * char.isupper()
    is_key = letter in ALPHABETS[language].keys
    if letter in script:
        likelihood = 1 - script.index(letter) / 80 - capital_cost if neighbours or is_key else 0.5
        return 0 if among_ascii else likelihood
    if not among_ascii and not (is_key if neighbours else letter in hints("accents_alone")):
        return 0.1 * bool(neighbours)  # another script read as Latin is nothing but accents
    native, borrowed = letter in hints("accents", language), letter in hints("accents")
    return (1 if native else 0.8 if borrowed else 0.5) - capital_cost
