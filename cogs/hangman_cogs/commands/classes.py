"""/hangman-admin assign and report."""

import asyncio

from discord import Interaction
from discord.app_commands import Choice, Range

from hangman.model import calendar, record
from hangman.modes.assignment import report_look as render_reports
from hangman.modes.assignment import reports
from hangman.modes.assignment import rules as assignment
from hangman.modes.assignment.rules import ASSIGNMENT
from hangman.play import starting
from hangman.play.drawing import Request
from hangman_cogs.actors import event_of
from hangman_cogs.commands import options
from hangman_cogs.commands.groups import AdminGroup
from hangman_cogs.commands.options import described, text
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
            await exchange.show(await exchange.run(starting.start, ASSIGNMENT, Request(choice)))

    @AdminGroup.group.command(description=text("command.report"))
    @described("assignment")
    async def report(self, interaction: Interaction, assignment: str | None = None) -> None:
        async with self._privately(interaction) as exchange:
            async with self.runtime.backend.heavy_work("report", exchange.actor):
                report = await exchange.run(reports.report, assignment)
                file = await asyncio.to_thread(render_reports.spreadsheet, report)
            await exchange.responder.send(
                render_reports.summary(report, 1, await exchange.say()), file
            )

    @report.autocomplete("assignment")
    async def suggest_assignment(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await options.suggest(self.runtime, interaction, typed, reports.suggestions)

    @assign.autocomplete("pack")
    async def suggest_assigned_pack(
        self, interaction: Interaction, typed: str
    ) -> list[Choice[str]]:
        return await options.packs(self.runtime, interaction, typed)
