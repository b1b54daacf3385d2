"""/hangman and /guess."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from hangman.model.calendar import ALL_TIME, PERIODS
from hangman.model.record import Choice
from hangman.modes.match import rules as match
from hangman.modes.match.rules import MATCH
from hangman.modes.race import rules as race
from hangman.modes.race.rules import RACE
from hangman.modes.shared.rules import SHARED
from hangman.modes.solo.rules import SOLO
from hangman.modes.survival.rules import SURVIVAL
from hangman.play import guessing, standings
from hangman.play.drawing import Request
from hangman.render import scores as render_scores
from hangman_cogs.actors import event_of
from hangman_cogs.commands import options
from hangman_cogs.commands.groups import GameGroup
from hangman_cogs.commands.options import LANGUAGES, LEVELS, described, text
from hangman_cogs.components import game as buttons
from hangman_cogs.components import home
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange

_Rounds = Range[int, 1, match.MAX_ROUNDS]
_Seconds = Range[int, match.MIN_SECONDS, match.MAX_SECONDS]
_RaceRounds = Range[int, 1, race.MAX_ROUNDS]
_Minutes = Range[int, 1, race.MAX_MINUTES]
_Teams = Range[int, race.MIN_TEAMS, race.MAX_TEAMS]


class GameCommands(GameGroup):
    @app_commands.command(description=text("command.guess"))
    @described("letter")
    async def guess(self, interaction: Interaction, letter: str) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PUBLIC) as exchange:
            await exchange.show(await exchange.run(guessing.guess, letter))

    @GameGroup.hangman.command(name="start", description=text("command.start"))
    @described("rules", "pack", "difficulty", "language", "solo", "clues")
    @app_commands.choices(rules=options.RULES, difficulty=LEVELS, language=LANGUAGES)
    async def start_game(
        self,
        interaction: Interaction,
        rules: str | None = None,
        pack: str | None = None,
        difficulty: str | None = None,
        language: str | None = None,
        solo: bool = False,
        clues: bool | None = None,
    ) -> None:
        await self._start(
            interaction,
            SOLO if solo else SHARED,
            Request(Choice(rules, pack, difficulty, language, clues=clues)),
        )

    @GameGroup.hangman.command(name="match", description=text("command.match"))
    @described("rounds", "pack", "difficulty", "language", "seconds", "clues")
    @app_commands.choices(difficulty=LEVELS, language=LANGUAGES)
    async def start_match(
        self,
        interaction: Interaction,
        rounds: _Rounds,
        pack: str | None = None,
        difficulty: str | None = None,
        language: str | None = None,
        seconds: _Seconds | None = None,
        clues: bool | None = None,
    ) -> None:
        await self._start(
            interaction,
            MATCH,
            Request(Choice(None, pack, difficulty, language, rounds, seconds or 0, clues=clues)),
        )

    @GameGroup.hangman.command(name="race", description=text("command.race"))
    @described("rounds", "minutes", "pack", "difficulty", "language", "teams", "clues")
    @app_commands.choices(difficulty=LEVELS, language=LANGUAGES)
    async def start_race(
        self,
        interaction: Interaction,
        rounds: _RaceRounds = race.DEFAULT_ROUNDS,
        minutes: _Minutes = race.DEFAULT_MINUTES,
        pack: str | None = None,
        difficulty: str | None = None,
        language: str | None = None,
        teams: _Teams | None = None,
        clues: bool | None = None,
    ) -> None:
        choice = Choice(None, pack, difficulty, language, rounds, 60 * minutes, teams or 0, clues)
        await self._start(interaction, RACE, Request(choice))

    @GameGroup.hangman.command(description=text("command.survival"))
    @described("pack", "language")
    @app_commands.choices(language=LANGUAGES)
    async def survival(
        self, interaction: Interaction, pack: str | None = None, language: str | None = None
    ) -> None:
        await self._start(interaction, SURVIVAL, Request(Choice(pack=pack, language=language)))

    @GameGroup.hangman.command(description=text("command.board"))
    async def board(self, interaction: Interaction) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PUBLIC) as exchange:
            await home.show_board(exchange)

    @GameGroup.hangman.command(description=text("command.stop"))
    async def stop(self, interaction: Interaction) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PUBLIC) as exchange:
            await home.stop(exchange)

    @GameGroup.hangman.command(description=text("command.host"))
    @described("language")
    @app_commands.choices(language=LANGUAGES)
    async def host(self, interaction: Interaction, language: str | None = None) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.FORM) as exchange:
            await buttons.open_host(exchange, language)

    @GameGroup.hangman.command(description=text("command.challenge"))
    @described("language")
    @app_commands.choices(language=options.SOLVER_LANGUAGES)
    async def challenge(self, interaction: Interaction, language: str | None = None) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.FORM) as exchange:
            await buttons.open_challenge(exchange, language or await exchange.language())

    @GameGroup.hangman.command(description=text("command.score"))
    @described("player")
    async def score(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PUBLIC) as exchange:
            who = player or interaction.user
            found = await exchange.run(standings.score, who.id)
            await exchange.responder.send(render_scores.score(found, who.id, who.display_name))

    @GameGroup.hangman.command(description=text("command.leaderboard"))
    @described("period", "kind")
    @app_commands.choices(
        period=options.named(PERIODS, "period"), kind=options.named(standings.KINDS, "kind")
    )
    async def leaderboard(
        self, interaction: Interaction, period: str = ALL_TIME, kind: str = "points"
    ) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PUBLIC) as exchange:
            found = await exchange.run(standings.leaderboard, kind, period, page=1)
            await exchange.responder.send(render_scores.leaderboard(found))

    @GameGroup.hangman.command(description=text("command.help"))
    async def help(self, interaction: Interaction) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PRIVATE) as exchange:
            await home.show_home(exchange)

    @GameGroup.hangman.command(description=text("command.forget"))
    async def forget(self, interaction: Interaction) -> None:
        async with Exchange(self.runtime, event_of(interaction), Reply.PRIVATE) as exchange:
            await home.ask_to_forget(exchange)
