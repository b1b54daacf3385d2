"""/hangman-admin pack."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from hangman.admin import importing, packs
from hangman.admin.packs import Owner
from hangman.model.actor import Actor
from hangman.play.action import Backend
from hangman_cogs.actors import event_of
from hangman_cogs.commands import options
from hangman_cogs.commands.groups import AdminGroup
from hangman_cogs.commands.options import LANGUAGES, described, text
from hangman_cogs.components import packs as controls
from hangman_cogs.components.importing import attachment, report_import
from hangman_cogs.delivery.responder import Reply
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
            given = attachment(self.runtime.client, file.filename, file.size, file.url)
            imported = await exchange.run(
                importing.import_file, Owner.SERVER, name, language, given
            )
            await report_import(exchange, imported)

    @AdminGroup.pack_group.command(name="edit", description=text("command.pack_edit"))
    @described("name", language="option.pack_language")
    @app_commands.choices(language=LANGUAGES)
    async def edit_pack(
        self, interaction: Interaction, name: str, language: str | None = None
    ) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.FORM) as exchange:
            await controls.open_editor(exchange, name, language, owner=Owner.SERVER)

    @AdminGroup.pack_group.command(name="export", description=text("command.pack_export"))
    @described("name")
    async def export_pack(self, interaction: Interaction, name: str) -> None:
        async with self._privately(interaction) as exchange:
            await controls.export(exchange, name, owner=Owner.SERVER)

    @AdminGroup.pack_group.command(name="list", description=text("command.pack_list"))
    async def list_packs(self, interaction: Interaction) -> None:
        async with self._privately(interaction) as exchange:
            await controls.show_packs(exchange, owner=Owner.SERVER)

    @AdminGroup.pack_group.command(name="delete", description=text("command.pack_delete"))
    @described("name")
    async def delete_pack(self, interaction: Interaction, name: str) -> None:
        async with self._privately(interaction) as exchange:
            await controls.delete(exchange, name, owner=Owner.SERVER)

    @edit_pack.autocomplete("name")
    @export_pack.autocomplete("name")
    @delete_pack.autocomplete("name")
    async def suggest_own_pack(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def names(backend: Backend, actor: Actor) -> dict[str, str]:
            return {
                pack.name: pack.name for pack in await packs.listing(backend, actor, Owner.SERVER)
            }

        return await options.suggest(self.runtime, interaction, typed, names)
