"""What columns and titles are called, from each language's lists.toml."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache

from hangman.languages import LANGUAGES

ANSWERS, CLUES = ("word", "sentence", "answer"), ("clue", "meaning")
_KINDS = (*ANSWERS, *CLUES, "alternatives", "other", "topic", "level")
_FILES = {code: language.folder / "lists.toml" for code, language in LANGUAGES.items()}
_LISTED = {
    code: tomllib.loads(file.read_text("utf-8-sig"))
    for code, file in _FILES.items()
    if file.is_file()
}


@lru_cache(maxsize=256)  # every record of a JSON file repeats the same names
def plain_name(text: str) -> str:
    """A name without case, accents, punctuation, camelCase or a remark in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.strip()[:60])
    bare = unicodedata.normalize("NFKD", spaced.upper().casefold()).partition("(")[0]
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", bare)))


def as_listed(key: str, language: str) -> list[str]:
    return list(_LISTED.get(language, {}).get(key, ()))


@cache
def names(*keys: str, language: str | None = None) -> frozenset[str]:
    """One language's, or those of all: a list's header need not be in the list's language."""
    codes = [language] if language else _LISTED
    return frozenset(plain_name(x) for code in codes for key in keys for x in as_listed(key, code))


@cache
def _languages_by_name() -> dict[str, str]:
    own = {name: code for code in LANGUAGES for name in (code, *names("called", language=code))}
    return dict.fromkeys(names("other_languages"), "") | own


def language_named(cell: str) -> str | None:
    """The code of the language that a header cell names: "" if the bot lacks it, None if none."""
    words, known = plain_name(cell).split(), _languages_by_name()
    return next((known[word] for word in words if word in known and len(words) < 3), None)


def column_kind(cell: str) -> str | None:
    """The key of lists.toml that holds a column's name, or "language" for a language's name."""
    name = plain_name(cell)
    if cell.strip() in ("#", "№"):
        return "other"
    if exact := next((kind for kind in _KINDS if name in names(kind)), None):
        return exact
    # "Spanish word", "hint_en" and "Clue 1" are named by what is left without the extra.
    rest = " ".join(x for x in name.split() if x not in _languages_by_name() and not x.isdigit())
    if not rest:
        return None if language_named(cell) is None else "language"
    return next((kind for kind in _KINDS if rest in names(kind)), None)
