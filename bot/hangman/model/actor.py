"""Who is acting: a member, or the clock."""

import secrets
from typing import NamedTuple

from hangman.engine.game import NOBODY
from hangman.languages import DEFAULT_LANGUAGE
from hangman.model.timer import Timer

DIRECT_MESSAGES = 0
TERMINAL = -1
_DISCORD_EPOCH = 1_420_070_400


class Actor(NamedTuple):
    action_id: int
    """Of the interaction or chat message. It rises with time, and names any game that it starts."""
    user_id: int
    guild_id: int
    channel_id: int
    now: int
    locale: str = DEFAULT_LANGUAGE
    """The language that Discord suggests: a Community server's, or else the member's own."""
    name: str = ""
    token: str = ""
    """Edits the reply. Chat messages and the clock have none, since they get no reply."""
    message_id: int = 0
    """The message whose button was pressed, if the bot may edit it through the channel."""
    in_private_message: bool = False
    """The button that was pressed is on a message that only this member sees."""
    parent_id: int = 0
    """The channel that this thread belongs to."""
    roles: tuple[int, ...] = ()
    moderates: bool = False
    manages: bool = False
    timer: Timer | None = None
    """What the clock is acting on."""
    reply_may_be_public: bool = False
    """If it is slow, it is deferred in public, and the token then edits a message that all see."""
    in_chat: bool = False
    """In a group chat, or a direct message between friends."""
    app_language: str = DEFAULT_LANGUAGE
    """The language in which the member's own app names the commands."""

    @property
    def in_server(self) -> bool:
        return self.guild_id > 0

    @property
    def group_id(self) -> int:
        """Of the server or the chat whose standings this counts for, or 0 if there is none."""
        return self.channel_id if self.in_chat else max(self.guild_id, 0)

    @property
    def gets_reply(self) -> bool:
        return bool(self.token) or self.guild_id == TERMINAL

    @property
    def lock(self) -> int:
        """All of a server's writes share one lock, so that none can see another half done."""
        return self.guild_id if self.in_server else self.channel_id

    @property
    def channel_seat(self) -> str:
        # Terminals share a channel, for its memory of puzzles, but never a game.
        if self.guild_id == TERMINAL:
            return f"terminal:{self.action_id}"
        return f"channel:{self.channel_id}"

    @property
    def series_seat(self) -> str:
        """Held by the one series at a time that a whole channel plays against the clock."""
        return f"race:{self.channel_id}"


def seconds_between(earlier_id: int, later_id: int) -> int:
    """By Discord's clock, which is in its ids, so that the host's being set cannot change it."""
    return max(0, ((later_id >> 22) - (earlier_id >> 22)) // 1000)


def the_clock(timer: Timer, now: int) -> Actor:
    # Shaped like Discord's own ids, so that the two sort together.
    action_id = ((now - _DISCORD_EPOCH) * 1000 << 22) + secrets.randbits(22)
    return Actor(action_id, NOBODY, timer.guild_id, timer.channel_id, now, timer=timer)
