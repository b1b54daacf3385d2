"""/hangman-admin settings, channel, block, unblock and reset-scores."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from hangman.admin import channel_settings, server_settings
from hangman.engine.rules import DRAWINGS, MAX_LIVES, MIN_LIVES
from hangman.model import calendar
from hangman.model.actor import Actor
from hangman.model.settings import ChannelSettings, ServerSettings
from hangman.play.action import Backend
from hangman.play.rights import require_manager
from hangman.render import notices
from hangman.render import settings as render_settings
from hangman_cogs import actors, chat
from hangman_cogs.commands import options
from hangman_cogs.commands.groups import AdminGroup
from hangman_cogs.commands.options import LANGUAGES, described, text

_Lives = Range[int, MIN_LIVES, MAX_LIVES]


class SettingsCommands(AdminGroup):
    @AdminGroup.group.command(name="settings", description=text("command.settings"))
    @described(*ServerSettings._fields, "reset", "default")
    @app_commands.choices(
        language=LANGUAGES,
        rules=options.RULES,
        drawing=options.named(DRAWINGS, "drawing"),
        default=options.named(ServerSettings._fields, "name"),
    )
    async def server_settings(
        self,
        interaction: Interaction,
        language: str | None = None,
        rules: str | None = None,
        pack: str | None = None,
        lives: _Lives | None = None,
        timezone: str | None = None,
        miss_cap: bool | None = None,
        drawing: str | None = None,
        reset: bool = False,
        teacher_role: discord.Role | None = None,
        default: str | None = None,
    ) -> None:
        async with self._privately(interaction) as exchange:
            given = {default: ServerSettings._field_defaults[default]} if default else {}
            given |= options.given(
                language=language,
                rules=rules,
                pack=pack,
                lives=lives,
                timezone=timezone,
                miss_cap=miss_cap,
                drawing=drawing,
                teacher_role=teacher_role and teacher_role.id,
            )
            summary = await exchange.run(server_settings.change, given, reset=reset)
            await exchange.responder.send(render_settings.of_server(summary))

    @AdminGroup.group.command(description=text("command.channel"))
    @described(*ChannelSettings._fields[:8], "reset", "default")
    @app_commands.choices(
        language=LANGUAGES,
        difficulty=options.LEVELS,
        default=options.named(ChannelSettings._fields[:8], "name"),
    )
    async def channel(
        self,
        interaction: Interaction,
        autoplay: bool | None = None,
        typed: bool | None = None,
        daily_post: str | None = None,
        game_night: str | None = None,
        language: str | None = None,
        pack: str | None = None,
        difficulty: str | None = None,
        lives: _Lives | None = None,
        reset: bool = False,
        default: str | None = None,
    ) -> None:
        async with self._privately(interaction) as exchange:
            given = {default: ChannelSettings._field_defaults[default]} if default else {}
            given |= options.given(
                autoplay=autoplay,
                typed=typed,
                daily_post=daily_post,
                game_night=game_night,
                language=language,
                pack=pack,
                difficulty=difficulty,
                lives=lives,
            )
            powers = actors.powers(self.runtime, exchange.event)
            try:
                summary = await exchange.run(channel_settings.change, given, powers, reset=reset)
            finally:  # also when another process got there first
                await chat.refresh(self.runtime, exchange.actor)
            await exchange.responder.send(render_settings.of_channel(summary))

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
            await exchange.responder.send(render_settings.blocked(words, await exchange.say()))

    @AdminGroup.group.command(description=text("command.unblock"))
    @described("word")
    async def unblock(self, interaction: Interaction, word: str) -> None:
        async with self._privately(interaction) as exchange:
            words = await exchange.run(server_settings.unblock, word)
            await exchange.responder.send(render_settings.unblocked(words, await exchange.say()))

    @server_settings.autocomplete("pack")
    @channel.autocomplete("pack")
    async def suggest_pack(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await options.packs(self.runtime, interaction, typed)

    @server_settings.autocomplete("timezone")
    async def suggest_zone(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        zones = calendar.find_zones(typed)[: options.MAX_SUGGESTIONS]
        return [Choice(name=calendar.zone_label(zone), value=zone) for zone in zones]

    @unblock.autocomplete("word")
    async def suggest_blocked(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def words(backend: Backend, actor: Actor) -> dict[str, str]:
            return {word: word for word in await server_settings.blocked_words(backend, actor)}

        return await options.suggest(self.runtime, interaction, typed, words)
