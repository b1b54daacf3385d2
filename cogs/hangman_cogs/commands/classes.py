"""/hangman-admin assign and report."""

from discord import Interaction
from discord.app_commands import Choice, Range

from hangman.model import calendar, record
from hangman.modes.assignment import listing
from hangman.modes.assignment import rules as assignment
from hangman_cogs.actors import event_of
from hangman_cogs.commands import options
from hangman_cogs.commands.groups import AdminGroup
from hangman_cogs.commands.options import described, text
from hangman_cogs.components.reports import send_report
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange

_Days = Range[int, 1, assignment.MAX_DAYS]
_Words = Range[int, 1, assignment.MAX_WORDS]


class ClassCommands(AdminGroup):
    @AdminGroup.group.command(description=text("command.assign"))
    @described("pack", "days", "words")
    async def assign(
        self,
        interaction: Interaction,
        pack: str,
        days: _Days = assignment.DEFAULT_DAYS,
        words: _Words | None = None,
    ) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PUBLIC) as exchange:
            choice = record.Choice(pack=pack, rounds=words or 0, seconds=days * calendar.DAY)
            channel_name = (exchange.event.get("channel") or {}).get("name") or ""
            await exchange.show(await exchange.run(assignment.assign, choice, channel_name))

    @AdminGroup.group.command(description=text("command.report"))
    @described("assignment")
    async def report(self, interaction: Interaction, assignment: str | None = None) -> None:
        async with self._privately(interaction) as exchange:
            await send_report(exchange, assignment)

    @report.autocomplete("assignment")
    async def suggest_assignment(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await options.suggest(self.runtime, interaction, typed, listing.suggestions)

    @assign.autocomplete("pack")
    async def suggest_assigned_pack(
        self, interaction: Interaction, typed: str
    ) -> list[Choice[str]]:
        return await options.packs(self.runtime, interaction, typed)
