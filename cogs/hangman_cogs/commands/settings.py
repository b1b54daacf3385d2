"""/hangman-admin settings, channel, block, unblock and reset-scores."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from hangman.admin import server_settings
from hangman.admin.setting_table import SETTINGS, Kind, Scope, Setting, default_of
from hangman.engine.rules import MAX_LIVES, MIN_LIVES
from hangman.model import calendar
from hangman.model.actor import Actor
from hangman.play.action import Backend
from hangman.play.rights import require_manager
from hangman.render import notices
from hangman.render.components import message
from hangman.render.panels import blocked
from hangman_cogs import configuring
from hangman_cogs.commands import options
from hangman_cogs.commands.groups import AdminGroup
from hangman_cogs.commands.options import described, text
from hangman_cogs.exchange import Exchange

_OPTION_TYPES: dict[Kind, object] = {
    Kind.SWITCH: bool,
    Kind.LIVES: Range[int, MIN_LIVES, MAX_LIVES],
    Kind.ROLE: discord.Role,
}
"""Every other kind is text."""


def _with_options(scope: Scope) -> Callable[[Any], Any]:
    """Give a command an option for each setting in the table, and `reset` and `default`."""
    rows = [row for row in SETTINGS[scope].values() if row.is_option]
    types = {row.name: _OPTION_TYPES.get(row.kind, str) for row in rows}
    types |= {"reset": bool, "default": str}
    choices = {row.name: listed for row in rows if (listed := _choices(row))}
    choices["default"] = options.named([row.name for row in rows], "name")

    def decorate(callback: Any) -> Any:
        # discord.py reads a command's options from its signature.
        first = [Parameter(name, Parameter.POSITIONAL_ONLY) for name in ("self", "interaction")]
        optional = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in types.items()
        ]
        callback.__signature__ = Signature([*first, *optional])
        return app_commands.choices(**choices)(described(*types)(callback))

    return decorate


def _choices(setting: Setting) -> list[Choice[str]]:
    if setting.kind is Kind.LANGUAGE:
        return options.LANGUAGES
    return [Choice(name=text(key), value=value) for value, key in setting.choices.items()]


async def _configure(exchange: Exchange, scope: Scope, filled: dict[str, Any]) -> None:
    reset, default = filled.pop("reset"), filled.pop("default")
    given = {default: default_of(scope, default)} if default else {}
    for name, value in options.given(**filled).items():
        given[name] = value.id if isinstance(value, discord.Role) else value
    await configuring.change_and_show(exchange, scope, given, reset=bool(reset))


class SettingsCommands(AdminGroup):
    @AdminGroup.group.command(name="settings", description=text("command.settings"))
    @_with_options(Scope.SERVER)
    async def server_settings(self, interaction: Interaction, **filled: Any) -> None:
        async with self._privately(interaction) as exchange:
            await _configure(exchange, Scope.SERVER, filled)

    @AdminGroup.group.command(description=text("command.channel"))
    @_with_options(Scope.CHANNEL)
    async def channel(self, interaction: Interaction, **filled: Any) -> None:
        async with self._privately(interaction) as exchange:
            await _configure(exchange, Scope.CHANNEL, filled)

    @AdminGroup.group.command(name="reset-scores", description=text("command.reset_scores"))
    @described(player="option.reset_player")
    async def reset_scores(
        self, interaction: Interaction, player: discord.User | None = None
    ) -> None:
        async with self._privately(interaction) as exchange:
            require_manager(exchange.actor)
            user_id = player.id if player else None
            await exchange.responder.send(
                notices.confirm_reset(exchange.actor.guild_id, user_id, await exchange.say())
            )

    @AdminGroup.group.command(description=text("command.block"))
    @described("word")
    async def block(self, interaction: Interaction, word: str) -> None:
        async with self._privately(interaction) as exchange:
            words = await exchange.run(server_settings.block, word)
            await exchange.responder.send(message(blocked.now_blocked(words, await exchange.say())))

    @AdminGroup.group.command(description=text("command.unblock"))
    @described("word")
    async def unblock(self, interaction: Interaction, word: str) -> None:
        async with self._privately(interaction) as exchange:
            words = await exchange.run(server_settings.unblock, word)
            await exchange.responder.send(
                message(blocked.now_unblocked(words, await exchange.say()))
            )

    @server_settings.autocomplete("pack")
    @channel.autocomplete("pack")
    async def suggest_pack(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await options.packs(self.runtime, interaction, typed)

    @server_settings.autocomplete("timezone")
    async def suggest_zone(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        zones = calendar.suggest_zones(typed)[: options.MAX_SUGGESTIONS]
        return [Choice(name=calendar.zone_label(zone), value=zone) for zone in zones]

    @unblock.autocomplete("word")
    async def suggest_blocked(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def words(backend: Backend, actor: Actor) -> dict[str, str]:
            return {word: word for word in await server_settings.blocked_words(backend, actor)}

        return await options.suggest(self.runtime, interaction, typed, words)
