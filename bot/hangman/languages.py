"""The languages. Each is one folder of hangman_data/languages; see docs/languages.md."""

import tomllib
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from hangman.engine.alphabet import Alphabet

DEFAULT_LANGUAGE = "en"
_DESCRIPTION = "language.toml"


class Language(NamedTuple):
    name: str
    """In the language itself."""
    discord_locales: list[str]
    weekdays: list[str]
    """From Monday."""
    short_weekdays: list[str]
    """Where the usual abbreviations are not simply the first letters."""
    months: list[str]
    yesterday: str
    hour_marks: list[str]
    """What may follow an hour, such as the h of 20h30."""
    off: list[str]
    """What switches a scheduled post off."""
    apostrophe_joins: bool
    """An apostrophe is part of a word, where in English it ends one."""
    alphabet: Alphabet
    folder: Traversable


def _read(folder: Traversable) -> Language:
    told = tomllib.loads((folder / _DESCRIPTION).read_text(encoding="utf-8-sig"))
    alphabet = Alphabet(
        code=folder.name,
        letters=told["letters"],
        keys=told["keys"],
        capitals=told.get("capitals", {}),
        articles=told["articles"],
        words_for_and=told["and"],
        respellings=told.get("respellings", {}),
    )
    return Language(
        name=told["name"],
        discord_locales=told["discord_locales"],
        weekdays=told["weekdays"],
        short_weekdays=told.get("short_weekdays", []),
        hour_marks=told.get("hour_marks", []),
        off=told["off"],
        apostrophe_joins=told.get("apostrophe_joins", False),
        months=told["months"],
        yesterday=told["yesterday"],
        alphabet=alphabet,
        folder=folder,
    )


LANGUAGES = {
    folder.name: _read(folder)
    for folder in sorted(
        (files("hangman_data") / "languages").iterdir(),
        key=lambda folder: (folder.name != DEFAULT_LANGUAGE, folder.name),
    )
    if (folder / _DESCRIPTION).is_file()
}
ALPHABETS = {code: language.alphabet for code, language in LANGUAGES.items()}
LANGUAGE_OF_LOCALE = {
    locale: code for code, language in LANGUAGES.items() for locale in language.discord_locales
}
