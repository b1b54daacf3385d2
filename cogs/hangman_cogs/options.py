"""Descriptions, choices and suggestions that several commands share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str

from hangman import languages
from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.refusal import Refusal
from hangman.engine.rules import PRESETS
from hangman.engine.text import tidy
from hangman.render.catalogue import catalogue, language_of_locale
from hangman.services.caller import Caller
from hangman.services.choosing import suggest_packs
from hangman.storage.database import Database, Unavailable
from hangman_cogs.app import App
from hangman_cogs.exchange import caller_of
from hangman_cogs.responder import DEFER_AFTER_SECONDS

MAX_SUGGESTIONS = 25
_MAX_SUGGESTION_LENGTH = 100


def text(key: str) -> locale_str:
    """A description from the catalogue. Names stay English, so that the help fits everyone."""
    return locale_str(catalogue("en")(key), key=key)


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of_locale(locale.value)
        if language is None or language == "en" or "key" not in string.extras:
            return None
        return catalogue(language)(string.extras["key"])


def named(values: Iterable[str], prefix: str) -> list[Choice[str]]:
    return [Choice(name=text(f"{prefix}.{value}"), value=value) for value in values]


RULES = [Choice(name=name, value=name) for name in PRESETS]
LEVELS = named(DIFFICULTIES, "level")
LANGUAGES = [
    Choice(name=f"{each.name} ({code})", value=code) for code, each in languages.LANGUAGES.items()
]


async def suggest(
    app: App,
    interaction: discord.Interaction,
    typed: str,
    lookup: Callable[[Database, Caller], Awaitable[Mapping[str, str]]],
) -> list[Choice[str]]:
    """The values whose name or label holds what was typed, and none if the lookup fails."""
    try:
        async with asyncio.timeout(DEFER_AFTER_SECONDS):
            labels = await lookup(app.db, caller_of(interaction, app))
    except (TimeoutError, Unavailable, Refusal):
        return []
    wanted = tidy(typed).casefold()
    return [
        Choice(name=label, value=value)
        for value, label in labels.items()
        if wanted in f"{value}\n{label}".casefold() and len(value) <= _MAX_SUGGESTION_LENGTH
    ][:MAX_SUGGESTIONS]


async def packs(app: App, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    language = interaction.namespace.language
    chosen = language if language in languages.LANGUAGES else None
    return await suggest(app, interaction, typed, partial(suggest_packs, language=chosen))
