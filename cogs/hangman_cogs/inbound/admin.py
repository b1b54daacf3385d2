"""/hangman-admin. The services check who may use it, since a server can override who sees it."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from hangman.engine.refusal import Refusal
from hangman.engine.rules import DRAWINGS, MAX_LIVES, MIN_LIVES
from hangman.model import calendar, record
from hangman.model.actor import Actor
from hangman.model.settings import ChannelSettings, ServerSettings
from hangman.modes import ASSIGNMENT, assignment
from hangman.render import forms, notices, packs
from hangman.render import reports as render_reports
from hangman.render import settings as render_settings
from hangman.services import channel_settings, importing, own_packs, reports, settings, start
from hangman.steps.drawing import Request
from hangman.steps.rights import require_manager
from hangman.steps.step import World
from hangman_cogs.app import Runtime
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply
from hangman_cogs.inbound import actors, chat, options
from hangman_cogs.inbound.actors import event_of
from hangman_cogs.inbound.admin_buttons import report_import
from hangman_cogs.inbound.exchange import Exchange
from hangman_cogs.inbound.options import LANGUAGES, described, text

_Lives = Range[int, MIN_LIVES, MAX_LIVES]
_Days = Range[int, 1, assignment.MAX_DAYS]
_Words = Range[int, 1, assignment.MAX_WORDS]


class AdminCog(commands.Cog):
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

    @group.command(name="settings", description=text("command.settings"))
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
        async with self._privately(interaction) as x:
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
            summary = await x.do(settings.change, given, reset=reset)
            await x.responder.send(render_settings.of_server(summary))

    @group.command(description=text("command.channel"))
    @described(*ChannelSettings._fields, "reset", "default")
    @app_commands.choices(
        language=LANGUAGES,
        difficulty=options.LEVELS,
        default=options.named(ChannelSettings._fields, "name"),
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
        async with self._privately(interaction) as x:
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
            powers = actors.powers(self.runtime, x.event)
            try:
                summary = await x.do(channel_settings.change, given, powers, reset=reset)
            finally:  # also when another process got there first
                await chat.refresh(self.runtime, x.actor)
            await x.responder.send(render_settings.of_channel(summary))

    @group.command(description=text("command.assign"))
    @described("pack", "days", "words")
    async def assign(
        self,
        interaction: Interaction,
        pack: str,
        days: _Days = assignment.DEFAULT_DAYS,
        words: _Words | None = None,
    ) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PUBLIC) as x:
            choice = record.Choice(pack=pack, rounds=words or 0, seconds=days * calendar.DAY)
            await x.show(await x.do(start.start, ASSIGNMENT, Request(choice)))

    @group.command(description=text("command.report"))
    @described("assignment")
    async def report(self, interaction: Interaction, assignment: str | None = None) -> None:
        async with self._privately(interaction) as x:
            async with self.runtime.world.turn("report", x.actor):
                report = await x.do(reports.report, assignment)
                file = await asyncio.to_thread(render_reports.spreadsheet, report)
            await x.responder.send(render_reports.summary(report, 1, await x.say()), file)

    @group.command(name="reset-scores", description=text("command.reset_scores"))
    @described(player="option.reset_player")
    async def reset_scores(
        self, interaction: Interaction, player: discord.User | None = None
    ) -> None:
        async with self._privately(interaction) as x:
            require_manager(x.actor)
            user_id = player.id if player else None
            await x.responder.send(notices.confirm_reset(x.actor.guild_id, user_id, await x.say()))

    @group.command(description=text("command.block"))
    @described("word")
    async def block(self, interaction: Interaction, word: str) -> None:
        async with self._privately(interaction) as x:
            words = await x.do(settings.block, word)
            await x.responder.send(render_settings.blocked(words, await x.say()))

    @group.command(description=text("command.unblock"))
    @described("word")
    async def unblock(self, interaction: Interaction, word: str) -> None:
        async with self._privately(interaction) as x:
            words = await x.do(settings.unblock, word)
            await x.responder.send(render_settings.unblocked(words, await x.say()))

    @pack_group.command(name="import", description=text("command.pack_import"))
    @described("name", "file", language="option.pack_language")
    @app_commands.choices(language=LANGUAGES)
    async def import_pack(
        self,
        interaction: Interaction,
        name: str,
        file: discord.Attachment,
        language: str | None = None,
    ) -> None:
        async with self._privately(interaction) as x:
            attachment = importing.Attachment(file.filename, file.size, lambda: _download(file))
            await report_import(x, await x.do(importing.import_file, name, language, attachment))

    @pack_group.command(name="edit", description=text("command.pack_edit"))
    @described("name", language="option.pack_language")
    @app_commands.choices(language=LANGUAGES)
    async def edit_pack(
        self, interaction: Interaction, name: str, language: str | None = None
    ) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.FORM) as x:
            pack, entries = await x.in_time(x.do(own_packs.for_editing, name, language))
            await x.responder.open_form(forms.pack(pack, entries, await x.say()))

    @pack_group.command(name="export", description=text("command.pack_export"))
    @described("name")
    async def export_pack(self, interaction: Interaction, name: str) -> None:
        async with self._privately(interaction) as x:
            pack, data = await x.do(own_packs.export, name)
            await x.responder.send(packs.exported(pack, await x.say()), (f"{pack.name}.csv", data))

    @pack_group.command(name="list", description=text("command.pack_list"))
    async def list_packs(self, interaction: Interaction) -> None:
        async with self._privately(interaction) as x:
            await x.responder.send(packs.pack_list(await x.do(own_packs.listing), await x.say()))

    @pack_group.command(name="delete", description=text("command.pack_delete"))
    @described("name")
    async def delete_pack(self, interaction: Interaction, name: str) -> None:
        async with self._privately(interaction) as x:
            await x.responder.send(packs.deleted(await x.do(own_packs.delete, name), await x.say()))

    @server_settings.autocomplete("pack")
    @channel.autocomplete("pack")
    @assign.autocomplete("pack")
    async def suggest_pack(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await options.packs(self.runtime, interaction, typed)

    @server_settings.autocomplete("timezone")
    async def suggest_zone(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        zones = calendar.find_zones(typed)[: options.MAX_SUGGESTIONS]
        return [Choice(name=calendar.zone_label(zone), value=zone) for zone in zones]

    @report.autocomplete("assignment")
    async def suggest_assignment(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await options.suggest(self.runtime, interaction, typed, reports.suggestions)

    @edit_pack.autocomplete("name")
    @export_pack.autocomplete("name")
    @delete_pack.autocomplete("name")
    async def suggest_own_pack(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def names(world: World, actor: Actor) -> dict[str, str]:
            return {pack.name: pack.name for pack in await own_packs.listing(world, actor)}

        return await options.suggest(self.runtime, interaction, typed, names)

    @unblock.autocomplete("word")
    async def suggest_blocked(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def words(world: World, actor: Actor) -> dict[str, str]:
            return {word: word for word in await settings.blocked_words(world, actor)}

        return await options.suggest(self.runtime, interaction, typed, words)

    def _privately(self, interaction: Interaction) -> Exchange:
        return Exchange(self.runtime, event_of(interaction), Reply.PRIVATE)


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except SEND_ERRORS as error:
        raise Refusal("pack.download_failed") from error
