"""/hangman study, and members' own lists in the `pack` option of the other games."""

import asyncio

import discord
from discord import Interaction, app_commands

from hangman.admin import importing
from hangman.admin.packs import Owner, name_for_file
from hangman.model.record import Choice
from hangman.play import selection
from hangman_cogs.actors import event_of
from hangman_cogs.commands import options
from hangman_cogs.commands.game import GameCommands
from hangman_cogs.commands.groups import signed
from hangman_cogs.commands.options import ALL_THEMES, LANGUAGES, MAX_SUGGESTIONS, described, text
from hangman_cogs.components import study as controls
from hangman_cogs.components.importing import attachment, report_import
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange


class StudyCommands(GameCommands):
    @GameCommands.hangman.command(description=text("command.study"))
    @described(pack="option.study_pack", file="option.study_file", language="option.pack_language")
    @app_commands.choices(language=LANGUAGES)
    async def study(
        self: GameCommands,
        interaction: Interaction,
        pack: str | None = None,
        file: discord.Attachment | None = None,
        language: str | None = None,
    ) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PRIVATE) as exchange:
            if file:
                name = (pack or name_for_file(file.filename)).removeprefix(selection.OWN_MARK)
                given = attachment(self.runtime.client, file.filename, file.size, file.url)
                imported = await exchange.run(
                    importing.import_file, Owner.MEMBER, name, language, given
                )
                await report_import(exchange, imported)
            elif pack == ALL_THEMES:
                await controls.show_panel(exchange, language)
            else:
                await controls.study(
                    exchange, signed(Choice(pack=pack, language=language), interaction)
                )

    @GameCommands.start_game.autocomplete("pack")
    @GameCommands.start_match.autocomplete("pack")
    @GameCommands.start_race.autocomplete("pack")
    @GameCommands.survival.autocomplete("pack")
    @study.autocomplete("pack")
    async def suggest_pack_or_list(
        self: GameCommands, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        own, shared = await asyncio.gather(
            options.suggest(self.runtime, interaction, typed, selection.own_titles),
            options.packs(self.runtime, interaction, typed, offer_all=True),
        )
        taken = {choice.value.casefold() for choice in own}
        both = [*own, *(choice for choice in shared if choice.value.casefold() not in taken)]
        return sorted(both, key=lambda choice: choice.value != ALL_THEMES)[:MAX_SUGGESTIONS]
