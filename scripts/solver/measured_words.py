"""Words to measure on. Nothing that ships is built from them."""

import re
import zlib
from collections import Counter
from functools import lru_cache

from wordfreq import get_frequency_dict, top_n_list

from hangman.languages import ALPHABETS
from hangman.solver.letters import APOSTROPHE, spelled
from scripts.solver import corpus

NAMES_AMONG = 80_000


@lru_cache(1)
def frequencies(language: str) -> Counter[str]:
    """wordfreq's unbroken words, in the language's keys."""
    alphabet, found = ALPHABETS[language], Counter[str]()
    for word, frequency in get_frequency_dict(language).items():
        if word.isalpha() and not alphabet.foreign_letter(word) and (keys := alphabet.fold(word)):
            found[keys] += frequency
    return found


def with_apostrophes(language: str) -> Counter[str]:
    """wordfreq's words that hold an apostrophe, as the solver spells them."""
    alphabet, found = ALPHABETS[language], Counter[str]()
    for word, frequency in get_frequency_dict(language).items():
        if not alphabet.foreign_letter(word) and APOSTROPHE in (keys := spelled(word, alphabet)):
            found[keys] += frequency
    return found


def _scowl_entries() -> set[str]:
    return {entry for path in corpus.SCOWL.iterdir() for entry in path.read_text("utf-8").split()}


def names() -> list[str]:
    """Common words that SCOWL lacks in lower case. Those with an odd hash are kept for tuning."""
    listed = _scowl_entries()
    return [
        word
        for word in top_n_list("en", NAMES_AMONG)
        if re.fullmatch("[a-z]+", word) and word not in listed and not zlib.crc32(word.encode()) % 2
    ]


def wordnet_lemmas() -> list[str]:
    """WordNet's words of four letters or more that SCOWL lacks in any case."""
    lemmas = {
        lemma
        for part in corpus.PARTS_OF_SPEECH
        for lemma in re.findall(
            "^[a-z]{4,}(?= )", (corpus.WORDNET / f"index.{part}").read_text("utf-8"), re.MULTILINE
        )
    }
    return sorted(lemmas - {entry.lower() for entry in _scowl_entries()})
