"""The bot: which events it asks for, which cogs it has, and registering its commands."""

import logging
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from hangman.engine.refusal import Refusal
from hangman_cogs import internals
from hangman_cogs.actors import event_of
from hangman_cogs.app import App, Runtime
from hangman_cogs.chat import ChatCog
from hangman_cogs.clock import ClockCog
from hangman_cogs.commands.cogs import AdminCog, GameCog
from hangman_cogs.commands.options import CatalogueTranslator
from hangman_cogs.components.router import RouterCog
from hangman_cogs.delivery.responder import SEND_ERRORS
from hangman_cogs.exchange import admit, refuse
from hangman_cogs.upkeep import UpkeepCog

_DEFINING_FIELDS = (
    *("name", "type", "description", "name_localizations", "description_localizations"),
    *("options", "required", "autocomplete", "choices", "value", "min_value", "max_value"),
    *("contexts", "integration_types", "default_member_permissions"),
)

_KEEP_CONNECTIONS_SECONDS = 360
"""So that a tap after a pause needs no new TLS handshake. Cloudflare hangs up after 400."""

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["HangmanBot"]):
    async def interaction_check(self, interaction: discord.Interaction["HangmanBot"]) -> bool:
        typing = interaction.type is discord.InteractionType.autocomplete
        return typing or await admit(self.client.runtime, event_of(interaction))

    async def on_error(
        self, interaction: discord.Interaction["HangmanBot"], error: app_commands.AppCommandError
    ) -> None:
        """Handlers answer their own errors, so this is a command that Discord has out of date."""
        log.warning("A command could not be run: %s", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            await refuse(
                self.client.runtime, event_of(interaction), Refusal("error.unknown_command")
            )


class HangmanBot(commands.AutoShardedBot):
    def __init__(self, app: App, **sharding: Any) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(
                guilds=True, guild_messages=app.chat_guesses, message_content=app.chat_guesses
            ),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=_KEEP_CONNECTIONS_SECONDS),
            **sharding,
        )
        self.app = app
        self.runtime = Runtime(app, self)
        self.clock = ClockCog(self.runtime)
        self.upkeep = UpkeepCog(self.runtime)
        internals.parse_only_what_is_read(self, self.runtime.typed_channels)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(CatalogueTranslator())
        for cog in (GameCog, AdminCog, RouterCog, ChatCog):
            await self.add_cog(cog(self.runtime))
        await self.add_cog(self.clock)
        await self.add_cog(self.upkeep)

    def dead_loop(self) -> str | None:
        """Names the background work that has stopped, if any has."""
        if self.clock.has_died:
            return "the clock has stopped"
        return "housekeeping has stopped" if self.upkeep.tidy_up.failed() else None

    def may_read_chat(self) -> bool:
        """Whether Message Content Intent is on in the Developer Portal. Known after logging in."""
        flags = self.application_flags
        return flags.gateway_message_content or flags.gateway_message_content_limited

    def allows_user_install(self) -> bool:
        info = self.application
        return not (info and info.guild_integration_config and not info.user_integration_config)

    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=discord.Permissions())

    async def fetch_commands(self) -> list[Any]:
        return await internals.registered_commands(self)

    async def commands_are_current(self) -> bool:
        registered = await self.fetch_commands()
        defined = await internals.defined_commands(self.tree)
        if not self.allows_user_install():
            registered, defined = (
                [command | {"integration_types": None} for command in listed]
                for listed in (registered, defined)
            )
        return _definitions(registered) == _definitions(defined)

    async def register_commands(self) -> None:
        """Send Discord the commands, unless it has them already."""
        with suppress(*SEND_ERRORS):
            if await self.commands_are_current():
                return
        try:
            await self.tree.sync()
        except app_commands.CommandSyncFailure:
            if self.allows_user_install():
                raise
            # Commands may offer only the install types that the application has turned on.
            self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
            await self.tree.sync()
        log.info("Registered the slash commands")


def _definitions(commands: list[Any]) -> dict[str, object]:
    return {command["name"]: _defining(command) for command in commands}


def _defining(value: Any) -> object:
    """A command without what Discord adds to it or leaves out as a default."""
    if isinstance(value, list):
        return [_defining(item) for item in value]
    if isinstance(value, dict) and "name" in value:
        return {name: _defining(value[name]) for name in _DEFINING_FIELDS if value.get(name)}
    return value if isinstance(value, dict) else str(value)
