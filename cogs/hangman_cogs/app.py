"""What a bot is made from, and what its cogs share."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import discord

from hangman.play.action import Backend
from hangman.storage.database import Database
from hangman.storage.shards import Shards
from hangman_cogs.delivery.courier import Courier
from hangman_cogs.delivery.settling import Settler
from hangman_cogs.flood import FloodGate

POLL_SECONDS = 5


@dataclass
class App:
    db: Database
    clock: Callable[[], float] = time.time
    chat_guesses: bool = False
    """Ask for the privileged intent that typed guesses need."""
    support_url: str | None = None
    privacy_url: str | None = None
    observe: Callable[[str, float], None] | None = None
    """Told the outcome of each interaction and the seconds that it took."""
    poll_seconds: int = POLL_SECONDS
    """How often to look for timers that another process has set."""


class Runtime:
    def __init__(self, app: App, client: discord.AutoShardedClient) -> None:
        self.app = app
        self.client = client
        self.backend = Backend(app.db)
        self.courier = Courier(client, self.backend, app.clock)
        self.settler = Settler(self.courier)
        self.flood = FloodGate()
        self.busy = 0
        """How many actions are under way, for a shutdown to wait on."""
        self.typed_channels: dict[str, int] = {}
        """By id as Discord writes it, how many messages have come since the board."""
        self.last_heard = 0.0
        """When a member last did something, or a shard connected."""

    def note_heard(self) -> None:
        """Another process may have heard it too, so the clock soon looks for its timers."""
        self.last_heard = self.app.clock()
        if self.backend.on_timer:
            self.backend.on_timer(int(self.last_heard) + self.app.poll_seconds + 1)

    def note_away(self) -> None:
        """Players could not reach the bot, or the bot its database, just now."""
        self.backend.away_until = max(self.backend.away_until, self.app.clock())

    def now(self) -> int:
        return int(self.app.clock())

    @property
    def shards(self) -> Shards:
        total = self.client.shard_count or 1
        return Shards(self.client.shard_ids or range(total), total)
