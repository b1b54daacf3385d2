"""What a server and a channel have chosen. None is the default."""

from enum import StrEnum
from typing import NamedTuple

EVERY_DAY = 0b1111111
_POSTS_IF_ON = ("autoplay", "typed")
_POSTS_IF_SET = ("daily_post", "game_night", "ping_role")


class ServerSettings(NamedTuple):
    language: str | None = None
    rules: str | None = None
    pack: str | None = None
    lives: int | None = None
    timezone: str = "UTC"
    miss_cap: bool = True
    drawing: str = "gallows"
    teacher_role: int | None = None


class Pause(StrEnum):
    """Why a channel has stopped running itself."""

    PERMISSION = "permission"
    DELETED = "deleted"
    NO_PUZZLE = "no_puzzle"


class ChannelSettings(NamedTuple):
    autoplay: bool = False
    typed: bool = False
    daily_post: int | None = None
    """Minutes after midnight."""
    game_night: int | None = None
    """Minutes after the midnight that begins Monday."""
    language: str | None = None
    pack: str | None = None
    difficulty: str | None = None
    lives: int | None = None
    clues: bool = False
    ping_role: int | None = None
    daily_days: int = EVERY_DAY
    """The days of the daily post: a bit for each, with Monday's the lowest."""

    @property
    def posting(self) -> set[str]:
        """The settings that are on and need the bot to write in the channel unasked."""
        optional = {name for name in _POSTS_IF_SET if getattr(self, name) is not None}
        return optional | {name for name in _POSTS_IF_ON if getattr(self, name)}

    @property
    def posts(self) -> bool:
        return bool(self.posting)


class Channel(NamedTuple):
    channel_id: int
    guild_id: int
    settings: ChannelSettings = ChannelSettings()
    parent_id: int = 0
    locale: str = ""
    """What Discord suggested to whoever set it up, for when the clock acts."""
    paused: Pause | None = None

    @property
    def running(self) -> ChannelSettings:
        """The settings to act on, which are none while it is paused."""
        return ChannelSettings() if self.paused else self.settings


class Defaults(NamedTuple):
    """What a game gets where nothing is asked for: the channel's settings over the server's."""

    server: ServerSettings
    language: str
    pack: str | None
    difficulty: str | None
    lives: int | None
    clues: bool


class PackInfo(NamedTuple):
    name: str
    language: str
    size: int
    revision: int = 0
    """The action that saved it, or 0 if there is no such pack yet."""
