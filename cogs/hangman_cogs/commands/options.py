"""Names, descriptions, choices and suggestions that several commands share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str
from discord.app_commands import TranslationContextLocation as Location

from hangman import languages, solver
from hangman.admin.packs import MAX_NAME_LENGTH
from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.refusal import Refusal
from hangman.engine.rules import PRESETS
from hangman.engine.text import tidy
from hangman.languages import DEFAULT_LANGUAGE, LANGUAGE_OF_LOCALE
from hangman.model.actor import Actor
from hangman.play.action import Backend
from hangman.play.starting import language_for, suggest_packs
from hangman.render.catalogue import catalogue
from hangman.storage.database import Unavailable
from hangman_cogs import actors
from hangman_cogs.app import Runtime
from hangman_cogs.delivery.responder import DEFER_AFTER_SECONDS

T = TypeVar("T")
MAX_SUGGESTIONS = 25
ALL_THEMES = "*" * (MAX_NAME_LENGTH + 1)
"""A value of `pack` that no pack can have as its name."""
_MAX_SUGGESTION_LENGTH = 100
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


def text(key: str) -> locale_str:
    return locale_str(catalogue(DEFAULT_LANGUAGE)(key), key=key)


def described(*names: str, **keys: str) -> Callable[[T], T]:
    """Describe options by `option.<name>` in the catalogue, or by the key that is given."""
    keys = {name: f"option.{name}" for name in names} | keys
    return app_commands.describe(**{name: text(key) for name, key in keys.items()})


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = LANGUAGE_OF_LOCALE.get(locale.value, DEFAULT_LANGUAGE)
        key = f"name.{string.message}" if context.location in _NAMES else string.extras.get("key")
        translated = catalogue(language)(key) if key and language != DEFAULT_LANGUAGE else None
        # Discord may not keep one that equals the default, and it would be sent at every start.
        return None if translated == string.message else translated


def named(values: Iterable[str], prefix: str) -> list[Choice[str]]:
    return [Choice(name=text(f"{prefix}.{value}"), value=value) for value in values]


def given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


RULES = named(PRESETS, "rules")
LEVELS = named(DIFFICULTIES, "level")
LANGUAGES = [Choice(name=each.name, value=code) for code, each in languages.LANGUAGES.items()]
SOLVER_LANGUAGES = [choice for choice in LANGUAGES if solver.available(choice.value)]


async def suggest(
    runtime: Runtime,
    interaction: discord.Interaction,
    typed: str,
    lookup: Callable[[Backend, Actor], Awaitable[Mapping[str, str]]],
) -> list[Choice[str]]:
    """The values whose name or label holds what was typed, and none if the lookup fails."""
    actor = actors.of_interaction(runtime, actors.event_of(interaction))
    try:
        async with asyncio.timeout(DEFER_AFTER_SECONDS):
            labels = await lookup(runtime.backend, actor)
    except (TimeoutError, Unavailable, Refusal):
        return []
    wanted = tidy(typed).casefold()
    return [
        Choice(name=label, value=value)
        for value, label in labels.items()
        if wanted in f"{value}\n{label}".casefold() and len(value) <= _MAX_SUGGESTION_LENGTH
    ][:MAX_SUGGESTIONS]


async def packs(
    runtime: Runtime, interaction: discord.Interaction, typed: str, *, offer_all: bool = False
) -> list[Choice[str]]:
    """With `offer_all`, a list too long for Discord begins with an entry that opens all of it."""
    language = interaction.namespace.language
    chosen = language if language in languages.LANGUAGES else None

    async def lookup(backend: Backend, actor: Actor) -> Mapping[str, str]:
        titles = await suggest_packs(backend, actor, chosen)
        if typed or not offer_all or len(titles) <= MAX_SUGGESTIONS:
            return titles
        say = catalogue(chosen or await language_for(backend, actor))
        return {ALL_THEMES: say("pick.all_themes", themes=len(titles))} | titles

    return await suggest(runtime, interaction, typed, lookup)
