"""SCOWL's English words, and their split into dictionary, training and held-out words.

Held-out words come from levels 55 to 70, and share no base form with any dictionary or training
word, by regular, irregular or classical inflection. A hash of each word sets aside 4,328 for the
benchmark and 4,200 for tuning. Derived relatives stay in training (joyless for joylessly).
"""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")

AMERICAN = ("english-words", "american-words")
OTHER_SPELLINGS = ("british-words", "british_z-words", "canadian-words", "variant_1-words")
CAPITALISED = ("english-upper", "american-upper", "english-proper-names", "american-proper-names")
CONTRACTIONS = ("english-contractions",)

DICTIONARY_LEVEL = 50
OBSCURE_LEVEL = 70
HELD_OUT_LEVEL = 70
TRAINING_LEVEL = 95

# An inflected ending, and the endings that its base form may have. Generous on purpose: a false
# relative costs one training word, while a missed one flatters the benchmark.
INFLECTIONS = {
    **dict.fromkeys(("ed", "ing", "ings", "er", "ers", "est", "eth"), ("", "e")),
    **dict.fromkeys(("ies", "ied", "ier", "iers", "iest"), ("y", "ey")),
    "s": ("",),
    "es": ("", "is"),
    "ying": ("ie",),
    "ves": ("f", "fe"),
    "men": ("man",),
    "ae": ("a",),
    "i": ("us", "o", "e"),
    "a": ("um", "on"),
    "ata": ("a",),
    "ices": ("ex", "ix"),
    "ides": ("is",),
    "aux": ("au",),
    "im": ("",),
}


@dataclass(frozen=True)
class Split:
    """No word in `tuning` or `test` shares a base form with one in `dictionary` or `training`."""

    dictionary: dict[str, int]  # word -> SCOWL level
    training: dict[str, int]
    tuning: list[str]
    test: list[str]


def scowl_entries(lists: Iterable[str], max_level: int) -> dict[str, int]:
    """Each entry of the named lists, as written, with the lowest level that holds it."""
    files = [(int(path.suffix[1:]), path) for name in lists for path in SCOWL.glob(f"{name}.*")]
    if not files:
        raise SystemExit(f"No word lists in {SCOWL}: install Debian's scowl package.")
    levels: dict[str, int] = {}
    for level, path in sorted(files):
        if level <= max_level:
            for entry in path.read_text(encoding="utf-8").split():
                levels.setdefault(entry, level)
    return levels


def scowl_words(lists: Iterable[str], max_level: int) -> dict[str, int]:
    """The entries that are plain lower-case a-z."""
    entries = scowl_entries(lists, max_level)
    return {word: level for word, level in entries.items() if re.fullmatch("[a-z]+", word)}


def dictionary_words() -> dict[str, int]:
    """Words as a mask shows them: lower case, unaccented, and split at apostrophes."""
    lists = AMERICAN + OTHER_SPELLINGS + CAPITALISED + CONTRACTIONS
    levels: dict[str, int] = {}
    for entry, level in scowl_entries(lists, DICTIONARY_LEVEL).items():
        plain = unicodedata.normalize("NFKD", entry).encode("ascii", "ignore").decode()
        for word in re.findall("[a-z]+", plain.lower()):
            levels.setdefault(word, level)
    return levels


def obscure_words() -> set[str]:
    """The rarer words and names that are worth listing. Some are held out."""
    entries = scowl_entries(AMERICAN + OTHER_SPELLINGS + CAPITALISED, OBSCURE_LEVEL)
    return {entry.lower() for entry in entries if re.fullmatch("[A-Za-z]+", entry)}


@cache
def irregular_bases() -> dict[str, list[str]]:
    bases: defaultdict[str, list[str]] = defaultdict(list)
    for part in PARTS_OF_SPEECH:
        for line in (WORDNET / f"{part}.exc").read_text(encoding="utf-8").splitlines():
            inflected, *lemmas = line.split()
            bases[inflected] += lemmas
    return dict(bases)


def base_forms(word: str) -> set[str]:
    """The word, and everything that it might be an inflection of."""
    forms = {word, *irregular_bases().get(word, ())}
    for size in range(1, min(4, len(word) - 2) + 1):
        stem, ending = word[:-size], word[-size:]
        if ending in INFLECTIONS:
            forms.update(stem + base_ending for base_ending in INFLECTIONS[ending])
            if size > 1 and (stem[-1] == stem[-2] or stem.endswith("ck")):
                forms.add(stem[:-1])  # stopped, panicked
    return {form for form in forms if len(form) > 2}


def all_base_forms(words: Iterable[str]) -> set[str]:
    return {form for word in words for form in base_forms(word)}


def split() -> Split:
    """Hold out a tenth of the eligible words for tuning and a tenth for the benchmark."""
    dictionary = dictionary_words()
    known = all_base_forms(dictionary)
    eligible = [
        word
        for word in sorted(scowl_words(AMERICAN, HELD_OUT_LEVEL))
        if len(word) >= 4 and known.isdisjoint(base_forms(word))
    ]
    test = [word for word in eligible if zlib.crc32(word.encode()) % 10 == 0]
    tested = all_base_forms(test)
    tuning = [
        word
        for word in eligible
        if zlib.crc32(word.encode()) % 10 == 1 and tested.isdisjoint(base_forms(word))
    ]
    held_out = tested | all_base_forms(tuning)
    training = {
        word: level
        for word, level in (scowl_words(AMERICAN, TRAINING_LEVEL) | dictionary).items()
        if held_out.isdisjoint(base_forms(word))
    }
    return Split(dictionary, training, tuning, test)
