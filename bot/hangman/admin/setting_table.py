"""Every setting that a manager can change. The panels and the commands' options are made from it.

A new setting is a field in model/settings.py with its column, and one row here. The catalogue names
it as `setting.<name>` and, for its option, `name.<name>` and `option.<name>`.
"""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.rules import DRAWINGS, PRESETS
from hangman.model.settings import ChannelSettings, ServerSettings


class Scope(StrEnum):
    SERVER = "server"
    CHANNEL = "channel"


class Kind(Enum):
    """What sort of value a setting takes, which decides its option's type and its controls."""

    SWITCH = auto()
    CHOICE = auto()
    LANGUAGE = auto()
    LIVES = auto()
    PACK = auto()
    ROLE = auto()
    TIME_OF_DAY = auto()
    TIME_OF_WEEK = auto()
    DAYS = auto()
    ZONE = auto()


class Setting(NamedTuple):
    name: str
    kind: Kind
    unset: str = "channel.inherited"
    """The catalogue key that is shown while it has no value."""
    choices: Mapping[str, str] = {}
    """The catalogue key of each value, for Kind.CHOICE."""
    about: str = ""
    """The catalogue key that explains it on a panel, if its option's description will not do."""
    is_option: bool = True


_RULES = {name: f"rules.{name}" for name in PRESETS}
_DRAWINGS = {name: f"drawing.{name}" for name in DRAWINGS}
_LEVELS = {name: f"level.{name}" for name in DIFFICULTIES}
_ZONE = Setting("timezone", Kind.ZONE, about="about.timezone")

_ROWS = {
    Scope.SERVER: (
        Setting("language", Kind.LANGUAGE, "settings.follows_discord"),
        Setting("rules", Kind.CHOICE, "rules.classic", _RULES),
        Setting("pack", Kind.PACK, "settings.follows_rules"),
        Setting("lives", Kind.LIVES, "settings.follows_rules"),
        _ZONE,
        Setting("miss_cap", Kind.SWITCH),
        Setting("drawing", Kind.CHOICE, choices=_DRAWINGS),
        Setting("teacher_role", Kind.ROLE, "settings.nobody"),
    ),
    Scope.CHANNEL: (
        Setting("autoplay", Kind.SWITCH),
        Setting("typed", Kind.SWITCH),
        Setting("daily_post", Kind.TIME_OF_DAY, "settings.off", about="about.daily_post"),
        Setting("daily_days", Kind.DAYS, about="about.daily_days", is_option=False),
        Setting("game_night", Kind.TIME_OF_WEEK, "settings.off", about="about.game_night"),
        _ZONE._replace(is_option=False),  # the server's own, beside the times that it governs
        Setting("ping_role", Kind.ROLE, "settings.nobody"),
        Setting("language", Kind.LANGUAGE),
        Setting("pack", Kind.PACK),
        Setting("difficulty", Kind.CHOICE, choices=_LEVELS),
        Setting("lives", Kind.LIVES),
        Setting("clues", Kind.SWITCH),
    ),
}
SETTINGS = {scope: {row.name: row for row in rows} for scope, rows in _ROWS.items()}
DEFAULTS: dict[Scope, dict[str, Any]] = {
    Scope.SERVER: ServerSettings()._asdict(),
    Scope.CHANNEL: ChannelSettings()._asdict(),
}
"""What Reset returns to."""


def default_of(scope: Scope, name: str) -> Any:
    return (DEFAULTS[Scope.SERVER] | DEFAULTS[scope])[name]


def changed(scope: Scope, values: Mapping[str, Any]) -> list[Setting]:
    """The settings that Reset would undo."""
    return [SETTINGS[scope][name] for name, was in DEFAULTS[scope].items() if values[name] != was]
