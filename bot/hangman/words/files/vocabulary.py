"""What each language's lists.toml says of word lists."""

import re
import tomllib
import unicodedata
from functools import cache

from hangman.languages import LANGUAGES


def plain_name(text: str) -> str:
    """A name without case, accents, punctuation or a remark in brackets."""
    bare = unicodedata.normalize("NFKD", text[:60].upper().casefold()).partition("(")[0]
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", bare)))


@cache
def _told(language: str) -> dict[str, list[str]]:
    file = LANGUAGES[language].folder / "lists.toml"
    return tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.is_file() else {}


@cache
def hints(key: str, language: str | None = None) -> tuple[str, ...]:
    """One language's, or those of all: a list's headings need not be in its own language."""
    told = map(_told, [language] if language else LANGUAGES)
    return tuple(dict.fromkeys(hint for hinted in told for hint in hinted.get(key, ())))


@cache
def names(*keys: str, language: str | None = None) -> frozenset[str]:
    return frozenset(plain_name(name) for key in keys for name in hints(key, language))


@cache
def language_names() -> dict[str, str]:
    """Each name or code of a language, to its code. That of a language with no folder is ""."""
    own = {name: code for code in LANGUAGES for name in {code, *names("called", language=code)}}
    return dict.fromkeys(names("other_languages"), "") | own
