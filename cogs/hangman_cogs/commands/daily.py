"""/hangman daily."""

from discord import Interaction, app_commands

from hangman.model.record import Choice
from hangman.modes.daily.rules import DAILY, missed_days
from hangman.play.drawing import Request
from hangman_cogs.commands import options
from hangman_cogs.commands.groups import GameGroup
from hangman_cogs.commands.options import LANGUAGES, described, text


class DailyCommands(GameGroup):
    @GameGroup.hangman.command(description=text("command.daily"))
    @described("language", "day")
    @app_commands.choices(language=LANGUAGES)
    async def daily(
        self, interaction: Interaction, language: str | None = None, day: str = ""
    ) -> None:
        await self._start(interaction, DAILY, Request(Choice(language=language), day=day))

    @daily.autocomplete("day")
    async def suggest_day(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        language = interaction.namespace.language
        return await options.suggest(
            self.runtime,
            interaction,
            typed,
            lambda backend, actor: missed_days(backend, actor, language),
        )
