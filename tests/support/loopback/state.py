"""What the loopback Discord holds. A test sets it up, and reads it afterwards."""

import time
from collections import Counter, defaultdict
from weakref import WeakValueDictionary

from tests.support import payloads
from tests.support.loopback.answers import Limit
from tests.support.loopback.records import EPHEMERAL, Message

TOKEN = "loopback.not-a-real.bot-token"
VIEW, SEND, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 38
GUILD_MESSAGES, MESSAGE_CONTENT = 1 << 9, 1 << 15
_DISCORD_EPOCH_MS = 1_420_070_400_000


class State:
    def __init__(self):
        self.address = ""
        self.application = payloads.application()
        self.allowance = {"total": 1000, "remaining": 1000, "reset_after": 80_000_000}
        self.shards, self.max_concurrency = 1, 16
        self.close_identify_with = None

        self.guilds = {payloads.GUILD: "available"}
        self.channels_per_guild = self.roles_per_guild = 0
        self.community = {}
        """The locale of each Community server."""
        self.locales = {}
        """By member."""
        self.forced_private = set()
        """The members whose replies nobody else is shown."""
        self.permissions = defaultdict(lambda: VIEW | SEND | SEND_IN_THREADS)
        """The bot's, by channel."""
        self.threads = {}
        """The parent of each."""
        self.deleted_channels = set()
        self.guild_of = {}

        self.global_limit = Limit("global", 50, 1)
        self.channel_limit = Limit("channel", 5, 5)
        self.token_limit = Limit("token", 5, 2)
        self.intercept = None
        """async (request, call) -> a response to give instead of acting, or None to carry on.
        A request to a channel has no call."""
        self.afterwards = None
        """The same, once Discord has acted."""

        self.commands, self.sessions, self.messages, self.identifies = [], [], [], []
        self.calls, self.files = {}, {}
        self.by_id = WeakValueDictionary()
        self.requests = Counter()
        """By method, leaving out those of logging in."""
        self.connections = set()
        """The client's address of each connection that has carried one of those requests."""
        self.channel_requests = []
        """The time, method and channel of each."""
        self.refusals = Counter()
        """The 401s, 403s and 429s, which count towards a ban."""
        self._last_id = 0

    def new_id(self):
        now = (int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22
        self._last_id = max(self._last_id + 1, now)
        return self._last_id

    def add_message(self, channel, body, *, private=False):
        private = private or bool(body.get("flags", 0) & EPHEMERAL)
        message = Message(self.new_id(), channel, body, private, written_at=[time.perf_counter()])
        self.messages.append(message)
        self.by_id[message.id] = message
        return message

    def delete(self, message):
        message.deleted = True
        if message in self.messages:
            self.messages.remove(message)

    def sessions_for(self, guild, sessions=None):
        return [s for s in sessions or self.sessions if (guild >> 22) % s.shard[1] == s.shard[0]]

    async def announce(self, channel, build):
        """Send a new message, as `build()` gives it, to the sessions that may hear of it."""
        guild = self.guild_of.get(channel, payloads.GUILD)
        for session in self.sessions_for(guild):
            if session.intents & GUILD_MESSAGES and self.permissions[channel] & VIEW:
                event = build() | {"guild_id": str(guild)}
                if not session.intents & MESSAGE_CONTENT and not event["author"].get("bot"):
                    event["content"] = ""
                await session.dispatch("MESSAGE_CREATE", event)

    async def echo(self, message):
        if not message.private:
            await self.announce(message.channel, message.payload)
