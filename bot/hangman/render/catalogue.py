"""The message catalogue: gettext PO files, with keys as message ids."""

import gettext
import io
from collections.abc import Callable
from functools import cache

import polib

from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGE_OF_LOCALE, LANGUAGES


class Catalogue:
    """Call it with a key and the placeholders' values. `count` also picks the plural form."""

    def __init__(self, language: str) -> None:
        whole = polib.POFile()
        for file in (LANGUAGES[language].folder / "messages").iterdir():
            if file.name.endswith(".po"):
                part = polib.pofile(file.read_text(encoding="utf-8-sig"))
                whole.metadata = part.metadata
                whole.extend(part)
        self._messages = gettext.GNUTranslations(io.BytesIO(whole.to_binary()))
        if language != "en":
            self._messages.add_fallback(catalogue("en")._messages)

    def __call__(self, key: str, /, **fields: object) -> str:
        count = fields.get("count")
        if isinstance(count, int):
            return self._messages.ngettext(key, key, count).format_map(fields)
        return self._messages.gettext(key).format_map(fields)


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)


def explain(refused: Refusal, say: Catalogue, quote: Callable[[str], str] = str) -> str:
    """A refusal in words. Its fields may repeat what a member typed, and pass through `quote`."""
    fields = {
        name: quote(value) if isinstance(value, str) else value
        for name, value in refused.fields.items()
    }
    return say(refused.reason, **fields)


def language_of_locale(locale: str) -> str | None:
    """Our language for a Discord locale such as pt-BR."""
    return LANGUAGE_OF_LOCALE.get(locale)
