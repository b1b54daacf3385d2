"""Where a walk happens: two servers and direct messages on the loopback Discord."""

import asyncio
from collections import defaultdict
from datetime import UTC, datetime
from typing import NamedTuple

from discord import Permissions

from tests.support import payloads
from tests.support.loopback import Loopback
from tests.support.loopback.answers import Limit

OPENS_AT = int(datetime(2027, 1, 31, 21, tzinfo=UTC).timestamp())
"""A week and a month both end tonight, so a change of time zone moves points between periods."""
STEADY, RESTLESS = payloads.GUILD, payloads.GUILD + 2**22
"""Only on the second is one member's history ever deleted, which leaves the server's tally."""
MANAGER, MODERATOR, INSPECTOR, UNHEARD = payloads.MANAGER, 998, 997, 3
"""The inspector moderates too, but plays only to try a channel. Only the last sees its replies."""
REGULARS, FORGETFUL = (1, 2, UNHEARD, MODERATOR, MANAGER), (4, 5)
_TOKEN_SECONDS = 15 * 60
_DISCORD_EPOCH = 1_420_070_400


class Spot(NamedTuple):
    """A member in a channel. Direct messages have no guild."""

    user: int
    guild: int
    channel: int


CHANNELS = {11: STEADY, 12: STEADY, 21: RESTLESS, 22: RESTLESS}
DIRECT = [Spot(user, 0, 100 + user) for user in (1, *FORGETFUL)]
SPOTS = DIRECT + [
    Spot(user, guild, channel)
    for channel, guild in CHANNELS.items()
    for user in REGULARS + FORGETFUL * (guild == RESTLESS)
]


class Stage(Loopback):
    """Its time is `clock()` plus what has been skipped. It limits no rate, since it hurries."""

    def __init__(self, clock):
        super().__init__()
        self._clock, self.skipped = clock, OPENS_AT - clock()
        self.guilds = dict.fromkeys((STEADY, RESTLESS), "available")
        self.forced_private.add(UNHEARD)
        self.global_limit = self.channel_limit = self.token_limit = Limit("none", 10**9, 1)
        self.afterwards = self._note_reader
        self._shown, self._reader, self._fresh = defaultdict(list), {}, []

    def now(self):
        return self._clock() + self.skipped

    def skip(self, seconds):
        self.skipped += seconds
        while self._fresh and self._fresh[0][0] < self.now() - _TOKEN_SECONDS:
            self._fresh.pop(0)[1].expired = True

    def new_id(self):
        self._last_id = max(self._last_id + 1, int(1000 * (self.now() - _DISCORD_EPOCH)) << 22)
        return self._last_id

    def add_message(self, channel, body, **options):
        self._shown[channel].append(message := super().add_message(channel, body, **options))
        return message

    def history(self, spot):
        return self._shown[spot.channel]

    def sees(self, spot, message):
        return not message.deleted and self._reader.get(message.id, spot.user) == spot.user

    def interaction(self, spot, kind, data, source=None):
        call = self._call(kind, data, spot.user, spot.channel, spot.guild, source)
        call.spot, event = spot, call.event
        if not spot.guild:
            del event["guild_id"], event["guild_locale"]
            event |= {"user": event.pop("member")["user"], "context": 1}
            event["channel"] = {"id": str(spot.channel), "type": 1}
        elif spot.user in (MODERATOR, INSPECTOR):
            held = int(event["member"]["permissions"]) | Permissions(manage_messages=True).value
            event["member"]["permissions"] = str(held)
        self._fresh.append((self.now(), call))
        return call

    def slash_data(self, name, values, focused=None):
        """A command as a client sends it, with the types that the bot registered."""
        kinds = {option["name"]: option["type"] for option in self.usages()[name]}
        data = payloads.command(name, values)
        given = data["options"]
        for _ in name.split()[1:]:
            given = given[0]["options"]
        for option in given:
            option["type"], key = kinds[option["name"]], str(option["value"])
            if option["name"] == focused:
                option["focused"] = True
            if option["type"] == 6:
                option["value"], data["resolved"]["users"] = key, {key: payloads.user(key)}
            elif option["type"] == 8:
                (role,) = payloads.guild(int(key), roles=1)["roles"]
                option["value"], data["resolved"]["roles"] = key, {key: role}
        return data

    def usages(self):
        """The options of each registered command, by its full name."""
        return dict(_leaves(self.commands, ""))

    async def registered(self):
        async with asyncio.timeout(60):
            while not (self.commands and self.sessions):
                await asyncio.sleep(0.005)

    async def _note_reader(self, request, call):
        if call and self.messages and self.messages[-1].private:
            self._reader.setdefault(self.messages[-1].id, call.spot.user)


def _leaves(commands, prefix):
    for command in commands:
        options = command.get("options") or []
        if options and options[0]["type"] in (1, 2):
            yield from _leaves(options, f"{prefix}{command['name']} ")
        else:
            yield prefix + command["name"], options
