"""What every cog shares."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from hangman.storage.database import Database
from hangman_cogs.boards import ChannelBoards
from hangman_cogs.flood import FloodGate


@dataclass
class App:
    db: Database
    clock: Callable[[], float] = time.time
    observe: Callable[[str, float], None] | None = None
    """Told the outcome of each interaction and the seconds that it took."""
    flood: FloodGate = field(default_factory=FloodGate)
    busy_channels: dict[int, ChannelBoards] = field(default_factory=dict)
    """Only the channels with an interaction under way."""
