"""/hangman and /guess."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from hangman.render import notices
from hangman.render import scores as render_scores
from hangman.services import daily, play, scores, start
from hangman.services.calendar import PERIODS
from hangman.storage.games import Choice
from hangman.storage.scores import ALL_TIME
from hangman_cogs import forms, options
from hangman_cogs.app import App
from hangman_cogs.exchange import Exchange
from hangman_cogs.options import text
from hangman_cogs.responder import Reply

_describe_selection = app_commands.describe(
    pack=text("option.pack"), difficulty=text("option.difficulty"), language=text("option.language")
)
_describe_language = app_commands.describe(language=text("option.language"))


class GameCog(commands.Cog):
    hangman = app_commands.Group(name="hangman", description=text("command.hangman"))

    def __init__(self, app: App) -> None:
        self.app = app

    @app_commands.command(description=text("command.guess"))
    @app_commands.describe(letter=text("option.letter"))
    async def guess(self, interaction: Interaction, letter: str) -> None:
        async with Exchange(self.app, interaction, Reply.PUBLIC) as x:
            await x.show(await play.guess(x.db, x.caller, letter))

    @hangman.command(name="start", description=text("command.start"))
    @_describe_selection
    @app_commands.describe(rules=text("option.rules"), solo=text("option.solo"))
    @app_commands.choices(
        rules=options.RULES, difficulty=options.LEVELS, language=options.LANGUAGES
    )
    async def start_game(
        self,
        interaction: Interaction,
        rules: str | None = None,
        pack: str | None = None,
        difficulty: str | None = None,
        language: str | None = None,
        solo: bool = False,
    ) -> None:
        async with Exchange(self.app, interaction, Reply.PUBLIC) as x:
            choice = Choice(rules, pack, difficulty, language, solo)
            await x.show(await start.start(x.db, x.caller, choice))

    @hangman.command(description=text("command.match"))
    @_describe_selection
    @app_commands.describe(rounds=text("option.rounds"))
    @app_commands.choices(difficulty=options.LEVELS, language=options.LANGUAGES)
    async def match(
        self,
        interaction: Interaction,
        rounds: app_commands.Range[int, 1, start.MAX_ROUNDS],
        pack: str | None = None,
        difficulty: str | None = None,
        language: str | None = None,
    ) -> None:
        async with Exchange(self.app, interaction, Reply.PUBLIC) as x:
            choice = Choice(None, pack, difficulty, language, rounds=rounds)
            await x.show(await start.start(x.db, x.caller, choice))

    @start_game.autocomplete("pack")
    @match.autocomplete("pack")
    async def suggest_pack(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await options.packs(self.app, interaction, typed)

    @hangman.command(description=text("command.board"))
    async def board(self, interaction: Interaction) -> None:
        async with Exchange(self.app, interaction, Reply.PUBLIC) as x:
            await x.show(await play.show_board(x.db, x.caller))

    @hangman.command(description=text("command.stop"))
    async def stop(self, interaction: Interaction) -> None:
        async with Exchange(self.app, interaction, Reply.PUBLIC) as x:
            await x.show(await play.stop(x.db, x.caller))

    @hangman.command(description=text("command.host"))
    @_describe_language
    @app_commands.choices(language=options.LANGUAGES)
    async def host(self, interaction: Interaction, language: str | None = None) -> None:
        async with Exchange(self.app, interaction, Reply.FORM) as x:
            await forms.open_host(x, language)

    @hangman.command(description=text("command.challenge"))
    @_describe_language
    @app_commands.choices(language=options.LANGUAGES)
    async def challenge(self, interaction: Interaction, language: str | None = None) -> None:
        async with Exchange(self.app, interaction, Reply.FORM) as x:
            await forms.open_challenge(x, language)

    @hangman.command(name="daily", description=text("command.daily"))
    @_describe_language
    @app_commands.choices(language=options.LANGUAGES)
    async def daily_puzzle(self, interaction: Interaction, language: str | None = None) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            await x.show(await daily.play_today(x.db, x.caller, language))

    @hangman.command(description=text("command.score"))
    @app_commands.describe(player=text("option.player"))
    async def score(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with Exchange(self.app, interaction, Reply.PUBLIC) as x:
            found = await scores.score(x.db, x.caller, (player or interaction.user).id)
            await x.responder.send(render_scores.score(found))

    @hangman.command(description=text("command.leaderboard"))
    @app_commands.describe(period=text("option.period"))
    @app_commands.choices(period=options.named(PERIODS, "period"))
    async def leaderboard(self, interaction: Interaction, period: str = ALL_TIME) -> None:
        async with Exchange(self.app, interaction, Reply.PUBLIC) as x:
            found = await scores.leaderboard(x.db, x.caller, period, page=1)
            await x.responder.send(render_scores.leaderboard(found))

    @hangman.command(description=text("command.help"))
    async def help(self, interaction: Interaction) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            await x.responder.send(notices.help_text(await x.say()))

    @hangman.command(description=text("command.forget"))
    async def forget(self, interaction: Interaction) -> None:
        async with Exchange(self.app, interaction, Reply.PRIVATE) as x:
            await x.responder.send(notices.confirm_forget(x.caller.user_id, await x.say()))
