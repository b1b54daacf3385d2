"""The plain game: one puzzle, which anyone in the channel may guess at."""

from hangman.modes.channel import ChannelMode


class Shared(ChannelMode):
    name = "shared"


SHARED = Shared()
