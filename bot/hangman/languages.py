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
    months: list[str]
    yesterday: str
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
