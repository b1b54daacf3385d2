"""What each language's lists.toml says of word lists."""

import re
import tomllib
import unicodedata
from functools import cache

from hangman.languages import LANGUAGES

WORDS, TOPICS = ("word", "sentence"), ("topic", "level")
CLUES = ("clue", "definition", "maybe_clue")
_FILES = {code: language.folder / "lists.toml" for code, language in LANGUAGES.items()}
_TOLD = {code: tomllib.loads(x.read_text("utf-8-sig")) for code, x in _FILES.items() if x.is_file()}


def plain_name(text: str) -> str:
    """A name without case, accents, punctuation or a remark in brackets."""
    bare = unicodedata.normalize("NFKD", text[:60].upper().casefold()).partition("(")[0]
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", bare)))


@cache
def hints(key: str, language: str | None = None) -> tuple[str, ...]:
    """One language's, or those of all: a list's headings need not be in its own language."""
    told = [_TOLD.get(language, {})] if language else _TOLD.values()
    return tuple(dict.fromkeys(hint for hinted in told for hint in hinted.get(key, ())))


@cache
def names(*keys: str, language: str | None = None) -> frozenset[str]:
    return frozenset(plain_name(name) for key in keys for name in hints(key, language))


def is_level(cell: str) -> bool:
    return (name := plain_name(cell)) in names("level") or bool(re.fullmatch("[abc]?[1-5]", name))


# Each name or code of a language, to its code. That of a language with no folder is "".
LANGUAGE_OF = dict.fromkeys(names("other_languages"), "")
LANGUAGE_OF |= {x: code for code in LANGUAGES for x in {code, *names("called", language=code)}}
