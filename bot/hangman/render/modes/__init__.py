"""How each mode looks: its heading, its ending and its buttons."""

from hangman.render.modes.assignment import AssignmentLook
from hangman.render.modes.autoplay import AutoplayLook
from hangman.render.modes.base import Appearance
from hangman.render.modes.challenge import ChallengeLook
from hangman.render.modes.daily import DailyLook
from hangman.render.modes.hosted import HostedLook
from hangman.render.modes.match import MatchLook
from hangman.render.modes.race import RaceLook
from hangman.render.modes.solo import SoloLook
from hangman.render.modes.survival import SurvivalLook

LOOKS: dict[str, Appearance] = {
    "shared": Appearance(),
    "solo": SoloLook(),
    "hosted": HostedLook(),
    "autoplay": AutoplayLook(),
    "match": MatchLook(),
    "daily": DailyLook(),
    "challenge": ChallengeLook(),
    "race": RaceLook(),
    "survival": SurvivalLook(),
    "assignment": AssignmentLook(),
}
