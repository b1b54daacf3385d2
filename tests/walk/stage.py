"""Where a walk happens: two servers, a group chat and direct messages on the loopback Discord."""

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
REGULARS, FORGETFUL, FRIENDS = (1, 2, UNHEARD, MODERATOR, MANAGER), (4, 5), (2, 5)
USER, ROLE, MENTIONABLE, CHANNEL = "users", "roles", "mentionables", "channels"
_TOKEN_SECONDS = 15 * 60
_DISCORD_EPOCH = 1_420_070_400


class Spot(NamedTuple):
    """A member in a channel. The group chat and direct messages have no guild."""

    user: int
    guild: int
    channel: int


HOME, GROUP_CHAT = 21, 31
"""Most of a walk happens in the first, so that features meet there."""
CHANNELS = {HOME: RESTLESS, 22: RESTLESS, 11: STEADY}
DIRECT = [Spot(user, 0, 100 + user) for user in (1, 4)]
SPOTS = [
    *DIRECT,
    *(Spot(user, 0, GROUP_CHAT) for user in FRIENDS),
    *(
        Spot(user, guild, channel)
        for channel, guild in CHANNELS.items()
        for user in REGULARS + FORGETFUL * (guild == RESTLESS)
    ),
]


class Stage(Loopback):
    """Its time is `clock()` plus what has been skipped. It limits no rate, since it hurries."""

    def __init__(self, clock):
        super().__init__()
        self._clock, self.skipped = clock, OPENS_AT - clock()
        self.host_ahead = 0
        """By how many seconds the clock of the bot's host is wrong."""
        self.unasked = []
        """What the bot has posted other than as a reply: each channel, and the body as sent."""
        self.guilds = dict.fromkeys((STEADY, RESTLESS), "available")
        self.forced_private.add(UNHEARD)
        self.global_limit = self.channel_limit = self.token_limit = Limit("none", 10**9, 1)
        self.afterwards = self._note_reader
        self._shown, self._reader, self._fresh = defaultdict(list), {}, []

    def now(self):
        return self._clock() + self.skipped

    def host_time(self):
        return self.now() + self.host_ahead

    def skip(self, seconds):
        self.skipped += seconds
        while self._fresh and self._fresh[0][0] < self.now() - _TOKEN_SECONDS:
            self._fresh.pop(0)[1].expired = True

    def new_id(self):
        self._last_id = max(self._last_id + 1, int(1000 * (self.now() - _DISCORD_EPOCH)) << 22)
        return self._last_id

    def add_message(self, channel, body, **options):
        self._shown[channel].append(message := super().add_message(channel, body, **options))
        if "nonce" in body:
            self.unasked.append((channel, body))
        return message

    def history(self, spot):
        return self._shown[spot.channel]

    def sees(self, spot, message):
        return not message.deleted and self._reader.get(message.id, spot.user) == spot.user

    def interaction(self, spot, kind, data, source=None):
        call = self._call(kind, data, spot.user, spot.channel, spot.guild, source)
        call.spot, call.shown, event = spot, [], call.event
        if not spot.guild:
            del event["guild_id"], event["guild_locale"]
            in_chat = spot.channel == GROUP_CHAT
            event |= {"user": event.pop("member")["user"], "context": 2 if in_chat else 1}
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
            if kind := {6: USER, 7: CHANNEL, 8: ROLE, 9: MENTIONABLE}.get(option["type"]):
                option["value"] = key
                resolve(data, kind, key)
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


def resolve(data, kind, key):
    """Describe a member, role or channel that was picked, as Discord does beside its id."""
    if kind == ROLE:
        (described,) = payloads.guild(int(key), roles=1)["roles"]
    elif kind == CHANNEL:
        described = {"id": key, "type": 0, "name": "games", "permissions": "0"}
    else:
        kind, described = USER, payloads.user(key)
    data.setdefault("resolved", {}).setdefault(kind, {})[key] = described


def _leaves(commands, prefix):
    for command in commands:
        options = command.get("options") or []
        if options and options[0]["type"] in (1, 2):
            yield from _leaves(options, f"{prefix}{command['name']} ")
        else:
            yield prefix + command["name"], options
