"""The ways to play, one object in one file each. Nothing outside asks which mode a game is in."""

from hangman.modes.assignment import ASSIGNMENT
from hangman.modes.autoplay import AUTOPLAY
from hangman.modes.base import MODES, Mode, mode_of
from hangman.modes.challenge import CHALLENGE
from hangman.modes.daily import DAILY
from hangman.modes.hosted import HOSTED
from hangman.modes.match import MATCH
from hangman.modes.race import RACE
from hangman.modes.shared import SHARED
from hangman.modes.solo import SOLO
from hangman.modes.survival import SURVIVAL

__all__ = [
    "ASSIGNMENT",
    "AUTOPLAY",
    "CHALLENGE",
    "DAILY",
    "HOSTED",
    "MATCH",
    "MODES",
    "RACE",
    "SHARED",
    "SOLO",
    "SURVIVAL",
    "Mode",
    "mode_of",
]
