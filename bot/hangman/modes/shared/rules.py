"""A shared game changes nothing about a channel's game."""

from hangman.play.channel import ChannelMode


class Shared(ChannelMode):
    name = "shared"


SHARED = Shared()
