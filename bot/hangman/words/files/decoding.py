"""From the bytes of a text file to its text.

Statistical detectors need running text and tie on a short list, so the languages' code pages are
first judged by how well they spell. charset-normalizer is asked when none of them does well.
"""

import re
from statistics import mean

from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS
from hangman.words.bundled import packs
from hangman.words.files.vocabulary import hints

_ACCENTED_RUN = re.compile(rb"(?s)(?=([\0-\x7f][\x80-\xff]{1,30}.))")  # with its two neighbours
_IN_CONTEXT = re.compile(r"\w?[^\0-\x7f]\w?")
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
    scores = {page: mean(_score(*x, language, script) for x in trios[page]) for page in trios}
    latin = [page for page in scores if script[0] not in bytes(range(256)).decode(page, "replace")]
    best = max(scores, key=lambda page: scores[page] + _HEAD_START * (page == latin[0]))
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
    # Between pages that spell about as well, the words of the bundled packs decide.
    near = {x: data.decode(x, "replace") for x in (*latin, best) if scores[best] - scores[x] < 0.21}
    bundled = {x: " ".join(y for p in packs(x).values() for y in p.lines) for x in ALPHABETS}
    words = {x for x in re.findall(r"\w\w+", " ".join(bundled.values()).lower()) if not x.isascii()}
    known = {x: len(words & {*re.findall(r"\w+", near[x][:65536].lower())}) for x in near}
    pages = [page for page in near if known[page] == max(known.values())]
    best = max(pages, key=lambda page: scores[page] + _HEAD_START * (page == latin[0]))
    # The usual page wins its ties, and casts doubt on a rare one even from behind.
    usual = latin[0] if best in latin[2:] else best
    close = [page for page in pages if scores[best] - scores[page] < 0.01 or page == usual]
    rivals = {near[x]: x for x in close if best != latin[0] and "\ufffd" not in near[x]}
    # But not if only the best puts its accents between letters as the language's own packs do.
    spelling = {*_IN_CONTEXT.findall(bundled[language].lower().replace("…", " "))}
    odd = {text: bool({*_IN_CONTEXT.findall(text.lower())} - spelling) for text in near.values()}
    return [best, *(x for y, x in rivals.items() if y != near[best] and odd[y] <= odd[near[best]])]


def _score(before: str, char: str, after: str, language: str, script: str) -> float:
    """How likely a character is between its neighbours, from 0 to 1."""
    letter, neighbours = char.lower()[0], [other for other in (before, after) if other.isalpha()]
    if not char.isalpha():
        if after.lower() in script or before in script:
            # One Cyrillic page has its punctuation where another has capitals.
            return 0.4 * (char in "«»“”„…–—\xa0")
        opens = char in "¿¡„‚" and not before.isalpha()
        closes = char in "”®™²³" and not after.isalpha()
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
