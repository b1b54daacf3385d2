"""The two command groups. Their subcommands are in one class for each subject."""

from typing import Any

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from hangman.model.record import Choice
from hangman.play import selection, starting
from hangman.play.drawing import Request
from hangman.play.mode import Mode
from hangman_cogs.actors import event_of
from hangman_cogs.app import Runtime
from hangman_cogs.commands.options import ALL_THEMES, text
from hangman_cogs.components.home import show_themes
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange


class GameGroup(commands.Cog):
    hangman = app_commands.Group(name="hangman", description=text("command.hangman"))

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime

    async def _start(self, interaction: Interaction, mode: Mode[Any], request: Request) -> None:
        picks_theme = request.choice.pack == ALL_THEMES
        in_private = picks_theme or (mode.private and not mode.needs_audience)
        reply = Reply.PRIVATE if in_private else Reply.PUBLIC
        async with Exchange(self.runtime, event_of(interaction), reply) as exchange:
            if picks_theme:
                await show_themes(exchange, mode, request.choice)
            else:
                request = request._replace(choice=signed(request.choice, interaction))
                await exchange.show(await exchange.run(starting.start, mode, request))


class AdminGroup(commands.Cog):
    """The use cases check who may use it, since a server can override who sees it."""

    group = app_commands.Group(
        name="hangman-admin",
        description=text("command.admin"),
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )
    pack_group = app_commands.Group(name="pack", description=text("command.pack"), parent=group)

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime

    def _privately(self, interaction: Interaction) -> Exchange:
        return Exchange(self.runtime, event_of(interaction), Reply.PRIVATE)


def signed(choice: Choice, interaction: Interaction) -> Choice:
    """A name that a member typed may be that of a list of their own."""
    if choice.pack in (None, ALL_THEMES):
        return choice
    return choice._replace(pack=selection.signed(choice.pack, interaction.user.id))
