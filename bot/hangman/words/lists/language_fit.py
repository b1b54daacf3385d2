"""Noticing that a list is probably in another language than the one it was read in."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from hangman.engine.text import tidy
from hangman.languages import ALPHABETS, DEFAULT_LANGUAGE, LANGUAGES
from hangman.words import bundled
from hangman.words.lists.names import ANSWERS, CLUES, language_named, names, plain_name
from hangman.words.lists.tables import share

_LOANWORDS = 0.06  # the share of foreign spellings that any list may have
_MOST_JUDGED = 500


def likelier_languages(answers: Sequence[str], header: Sequence[str], language: str) -> list[str]:
    """Best first. `header` holds the name of the answers' column, and then that of the clues'."""
    words = [tidy(answer) for answer in answers[:: len(answers) // _MOST_JUDGED + 1]]
    fits = {code: _fit(words, header, code) for code in LANGUAGES}
    likelier = [code for code in fits if fits[code] - fits[language] > _LOANWORDS]
    return sorted(likelier, key=lambda code: -fits[code])


def _fit(answers: Sequence[str], header: Sequence[str], language: str) -> float:
    alphabet = ALPHABETS[language]
    lowered = [alphabet.lower(answer) for answer in answers]
    odd = [x for text in lowered if (x := {*filter(str.isalpha, text)} - _letters(language))]
    # One "café" says nothing, but one "año" needs a key that this keyboard lacks.
    if len(odd) == 1 and not any(odd[0] & {*other.keys} for other in ALPHABETS.values()):
        odd = []
    articles = share(" " in x and x.partition(" ")[0] in alphabet.articles for x in lowered)
    spelling = -len(odd) / max(1, len(answers)) + 0.2 * (articles > 0.4 and len(answers) > 1)
    return spelling + 0.3 * _is_named_in(header, language)


def _is_named_in(header: Sequence[str], language: str) -> bool:
    if header and (named := language_named(header[0])) is not None:
        return named == language
    # Exports have English names whatever their language, and so do many lists.
    own = names(*ANSWERS, *CLUES, language=language)
    own -= names(*ANSWERS, *CLUES, language=DEFAULT_LANGUAGE)
    return any(plain_name(name) in own for name in header)


@cache
def _letters(language: str) -> set[str]:
    """Those on the keyboard, and the accented ones that the bundled packs often have."""
    alphabet = ALPHABETS[language]
    lines = [line for pack in bundled.packs(language).values() for line in pack.lines]
    counts = Counter(alphabet.lower("".join(lines)))
    usual = (x for x, count in counts.items() if count > len(lines) / 200 and alphabet.fold(x))
    return {*alphabet.letters, *usual}
