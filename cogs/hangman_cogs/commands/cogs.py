"""The two cogs, each put together from the commands of its subjects."""

from hangman_cogs.commands.classes import ClassCommands
from hangman_cogs.commands.daily import DailyCommands
from hangman_cogs.commands.packs import PackCommands
from hangman_cogs.commands.settings import SettingsCommands
from hangman_cogs.commands.study import StudyCommands


class GameCog(StudyCommands, DailyCommands):
    """/hangman and /guess."""


class AdminCog(SettingsCommands, ClassCommands, PackCommands):
    """/hangman-admin."""
