"""The message catalogue: one gettext PO file a language, with keys as message ids."""

import gettext
import io
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import polib

from hangman.engine.alphabet import LANGUAGES
from hangman.engine.refusal import Refusal


class Catalogue:
    """Call it with a key and the placeholders' values. `count` also picks the plural form."""

    def __init__(self, language: str) -> None:
        source = (files("hangman_data") / "locales" / f"{language}.po").read_text(encoding="utf-8")
        self._messages = gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))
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
    language = locale.partition("-")[0]
    return language if language in LANGUAGES else None
