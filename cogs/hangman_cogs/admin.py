"""/hangman-admin. The services check Manage Server too: a server can override who sees these."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from hangman.engine.refusal import Refusal
from hangman.engine.rules import DRAWINGS, MAX_LIVES, MIN_LIVES
from hangman.render import admin as render
from hangman.render import forms, notices
from hangman.render.catalogue import catalogue
from hangman.render.components import message
from hangman.render.markdown import plain
from hangman.services import admin, calendar, own_packs
from hangman.services.caller import Caller, require_manager
from hangman.services.own_packs import Imported, Upload
from hangman.storage.database import Database
from hangman_cogs import options
from hangman_cogs.app import App
from hangman_cogs.exchange import Exchange
from hangman_cogs.options import text
from hangman_cogs.responder import SEND_ERRORS, Reply

_describe_name = app_commands.describe(name=text("option.name"))
_describe_language = app_commands.describe(language=text("option.pack_language"))
_describe_word = app_commands.describe(word=text("option.word"))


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
    packs = app_commands.Group(name="pack", description=text("command.pack"), parent=group)

    def __init__(self, app: App) -> None:
        self.app = app

    @group.command(description=text("command.settings"))
    @app_commands.describe(
        language=text("option.language"),
        rules=text("option.rules"),
        pack=text("option.pack"),
        lives=text("option.lives"),
        timezone=text("option.timezone"),
        miss_cap=text("option.miss_cap"),
        drawing=text("option.drawing"),
        reset=text("option.reset"),
    )
    @app_commands.choices(
        language=options.LANGUAGES,
        rules=options.RULES,
        drawing=[Choice(name=name, value=name) for name in DRAWINGS],
    )
    async def settings(
        self,
        interaction: Interaction,
        language: str | None = None,
        rules: str | None = None,
        pack: str | None = None,
        lives: app_commands.Range[int, MIN_LIVES, MAX_LIVES] | None = None,
        timezone: str | None = None,
        miss_cap: bool | None = None,
        drawing: str | None = None,
        reset: bool = False,
    ) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            given = {
                "language": language,
                "rules": rules,
                "pack": pack,
                "lives": lives,
                "timezone": timezone,
                "miss_cap": miss_cap,
                "drawing": drawing,
            }
            changes = {name: value for name, value in given.items() if value is not None}
            new = await admin.change_settings(x.db, x.caller, changes, reset=reset)
            await x.responder.send(render.settings(new, catalogue(x.caller.language(new))))

    @group.command(name="reset-scores", description=text("command.reset_scores"))
    async def reset_scores(self, interaction: Interaction) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            require_manager(x.caller)
            await x.responder.send(notices.confirm_reset(x.caller.guild_id, await x.say()))

    @group.command(description=text("command.block"))
    @_describe_word
    async def block(self, interaction: Interaction, word: str) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            word = await admin.block(x.db, x.caller, word)
            await x.responder.send(message((await x.say())("block.done", word=plain(word))))

    @group.command(description=text("command.unblock"))
    @_describe_word
    async def unblock(self, interaction: Interaction, word: str) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            word = await admin.unblock(x.db, x.caller, word)
            await x.responder.send(message((await x.say())("block.undone", word=plain(word))))

    @packs.command(name="import", description=text("command.pack_import"))
    @_describe_name
    @_describe_language
    @app_commands.describe(file=text("option.file"))
    @app_commands.choices(language=options.LANGUAGES)
    async def import_pack(
        self,
        interaction: Interaction,
        name: str,
        file: discord.Attachment,
        language: str | None = None,
    ) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            upload = Upload(file.filename, file.size, lambda: _download(file))
            await report_import(
                x, await own_packs.import_file(x.db, x.caller, name, language, upload)
            )

    @packs.command(name="edit", description=text("command.pack_edit"))
    @_describe_name
    @_describe_language
    @app_commands.choices(language=options.LANGUAGES)
    async def edit_pack(
        self, interaction: Interaction, name: str, language: str | None = None
    ) -> None:
        async with Exchange(self.app, interaction, Reply.FORM) as x:
            pack, entries = await x.in_time(own_packs.for_editing(x.db, x.caller, name, language))
            await x.responder.open_form(forms.pack(pack, entries, await x.say()))

    @packs.command(name="export", description=text("command.pack_export"))
    @_describe_name
    async def export_pack(self, interaction: Interaction, name: str) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            pack, data = await own_packs.export(x.db, x.caller, name)
            await x.responder.send_file(
                render.pack_line(pack, await x.say()), f"{pack.name}.csv", data
            )

    @packs.command(name="list", description=text("command.pack_list"))
    async def list_packs(self, interaction: Interaction) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            found = await own_packs.listing(x.db, x.caller)
            await x.responder.send(render.pack_list(found, await x.say()))

    @packs.command(name="delete", description=text("command.pack_delete"))
    @_describe_name
    async def delete_pack(self, interaction: Interaction, name: str) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            pack = await own_packs.delete(x.db, x.caller, name)
            await x.responder.send(message((await x.say())("pack.deleted", name=plain(pack.name))))

    @settings.autocomplete("pack")
    async def suggest_pack(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await options.packs(self.app, interaction, typed)

    @settings.autocomplete("timezone")
    async def suggest_zone(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        zones = calendar.find_zones(typed)[: options.MAX_SUGGESTIONS]
        return [Choice(name=zone, value=zone) for zone in zones]

    @edit_pack.autocomplete("name")
    @export_pack.autocomplete("name")
    @delete_pack.autocomplete("name")
    async def suggest_own_pack(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def names(db: Database, caller: Caller) -> dict[str, str]:
            return {pack.name: pack.name for pack in await own_packs.listing(db, caller)}

        return await options.suggest(self.app, interaction, typed, names)

    @unblock.autocomplete("word")
    async def suggest_blocked(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def words(db: Database, caller: Caller) -> dict[str, str]:
            return {word: word for word in await admin.blocked_words(db, caller)}

        return await options.suggest(self.app, interaction, typed, words)


async def report_import(x: Exchange, imported: Imported) -> None:
    report = await asyncio.to_thread(render.import_report, imported, await x.say())
    if report.all_rows:
        await x.responder.send_file(report.text, "left-out.txt", report.all_rows.encode())
    else:
        await x.responder.send(message(report.text))


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except SEND_ERRORS as error:
        raise Refusal("pack.download_failed") from error
