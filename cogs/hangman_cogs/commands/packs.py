"""/hangman-admin pack."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from hangman.admin import importing
from hangman.admin import packs as own_packs
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.play.action import Backend
from hangman.render import packs
from hangman_cogs.actors import event_of
from hangman_cogs.commands import options
from hangman_cogs.commands.groups import AdminGroup
from hangman_cogs.commands.options import LANGUAGES, described, text
from hangman_cogs.components.packs import report_import
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply
from hangman_cogs.exchange import Exchange


class PackCommands(AdminGroup):
    @AdminGroup.pack_group.command(name="import", description=text("command.pack_import"))
    @described("name", "file", language="option.pack_language")
    @app_commands.choices(language=LANGUAGES)
    async def import_pack(
        self,
        interaction: Interaction,
        name: str,
        file: discord.Attachment,
        language: str | None = None,
    ) -> None:
        async with self._privately(interaction) as exchange:
            attachment = importing.Attachment(file.filename, file.size, lambda: _download(file))
            await report_import(
                exchange, await exchange.run(importing.import_file, name, language, attachment)
            )

    @AdminGroup.pack_group.command(name="edit", description=text("command.pack_edit"))
    @described("name", language="option.pack_language")
    @app_commands.choices(language=LANGUAGES)
    async def edit_pack(
        self, interaction: Interaction, name: str, language: str | None = None
    ) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.FORM) as exchange:
            pack, entries = await exchange.in_time(
                exchange.run(own_packs.for_editing, name, language)
            )
            say = await exchange.say()
            await exchange.responder.open_form(
                packs.pack_form(pack, entries, say, language_chosen=bool(language))
            )

    @AdminGroup.pack_group.command(name="export", description=text("command.pack_export"))
    @described("name")
    async def export_pack(self, interaction: Interaction, name: str) -> None:
        async with self._privately(interaction) as exchange:
            pack, data = await exchange.run(own_packs.export, name)
            await exchange.responder.send(
                packs.exported(pack, await exchange.say()), (packs.export_filename(pack), data)
            )

    @AdminGroup.pack_group.command(name="list", description=text("command.pack_list"))
    async def list_packs(self, interaction: Interaction) -> None:
        async with self._privately(interaction) as exchange:
            await exchange.responder.send(
                packs.pack_list(await exchange.run(own_packs.listing), await exchange.say())
            )

    @AdminGroup.pack_group.command(name="delete", description=text("command.pack_delete"))
    @described("name")
    async def delete_pack(self, interaction: Interaction, name: str) -> None:
        async with self._privately(interaction) as exchange:
            await exchange.responder.send(
                packs.deleted(await exchange.run(own_packs.delete, name), await exchange.say())
            )

    @edit_pack.autocomplete("name")
    @export_pack.autocomplete("name")
    @delete_pack.autocomplete("name")
    async def suggest_own_pack(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def names(backend: Backend, actor: Actor) -> dict[str, str]:
            return {pack.name: pack.name for pack in await own_packs.listing(backend, actor)}

        return await options.suggest(self.runtime, interaction, typed, names)


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except SEND_ERRORS as error:
        raise Refusal("pack.download_failed") from error
