"""Serving the loopback Discord, and acting in it as its members."""

import asyncio
import time

from aiohttp import web

from tests.support import payloads
from tests.support.loopback import rest
from tests.support.loopback.gateway import DISALLOWED_INTENTS, MAY_READ_CHAT, Gateway
from tests.support.loopback.records import Call
from tests.support.loopback.state import MESSAGE_CONTENT, TOKEN, State

_KEEP_ALIVE_SECONDS = 400  # as Cloudflare, which is in front of Discord


class Loopback(State):
    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.add_routes(rest.routes(self))
        app.add_routes([web.get("/files/{name}", self._file), web.get("/", Gateway(self).serve)])
        self._runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.1, keepalive_timeout=_KEEP_ALIVE_SECONDS
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def settings(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"http://{self.address}/api/v10",
            "DISCORD_GATEWAY_URL": f"ws://{self.address}/",
        }

    async def set_message_content(self, on):
        """The Developer Portal's toggle, which starts off."""
        self.application["flags"] = MAY_READ_CHAT * on
        for session in list(self.sessions):
            if session.intents & MESSAGE_CONTENT and not on:
                await session.socket.close(code=DISALLOWED_INTENTS)

    def expire_tokens(self):
        for call in self.calls.values():
            call.expired = True

    def command(self, name, /, *, user=1, channel=1, guild=payloads.GUILD, **options):
        data = payloads.command(name, options)
        return self._call(2, data, user, channel, guild)

    def press(self, message, label=None, *, custom_id=None, user=1, guild=payloads.GUILD):
        data = {"component_type": 2, "custom_id": custom_id or message.buttons[label]["custom_id"]}
        return self._call(3, data, user, message.channel, guild, message)

    def choose(self, message, label, *, user=1, guild=payloads.GUILD):
        (data,) = [
            {"component_type": 3, "custom_id": menu["custom_id"], "values": [option["value"]]}
            for menu in message.menus
            for option in menu["options"]
            if option["label"] == label
        ]
        return self._call(3, data, user, message.channel, guild, message)

    def submit(self, opened, *, user=1, **values):
        data = payloads.submission(opened.form["custom_id"], values)
        return self._call(5, data, user, opened.channel, opened.guild, opened.source)

    def attach(self, filename, data):
        self.files[filename] = data
        url = f"http://{self.address}/files/{filename}"
        return payloads.Attachment(self.new_id(), filename, len(data), url)

    def acknowledge(self, call, kind, data):
        """As if a first response had come."""
        rest.acknowledge(self, call, kind, data)

    async def send(self, call, sessions=None):
        """Deliver to every session that holds the guild's shard, as Discord does."""
        call.sent_at = time.perf_counter()
        for session in self.sessions_for(call.guild, sessions):
            await session.dispatch("INTERACTION_CREATE", call.event)

    async def ask(self, call, sessions=None):
        await self.send(call, sessions)
        async with asyncio.timeout(30):
            return await asyncio.shield(call.answered)

    async def slash(self, name, /, **arguments):
        return await self.ask(self.command(name, **arguments))

    async def tap(self, message, label=None, **arguments):
        return await self.ask(self.press(message, label, **arguments))

    async def say(self, text, *, user=1, channel=1, guild=payloads.GUILD, **fields):
        """A chat message, whose id is returned. `fields` replace those of its event."""
        message_id, self.guild_of[channel] = self.new_id(), guild
        await self.announce(
            channel, lambda: payloads.chat(message_id, channel, user, text) | fields
        )
        return message_id

    async def host_game(self, secret, **where):
        opened = self.command("hangman host", user=999, **where)
        await self.ask(opened)
        return await self.ask(self.submit(opened, user=999, secret=secret))

    async def quiet(self, seconds=0.8):
        """Wait until the bot has stopped making calls."""
        seen = None
        while seen != self.requests:
            seen = self.requests.copy()
            await asyncio.sleep(seconds)

    def posts(self, channel=1):
        """What the bot has said in public, oldest first."""
        return [m for m in self.messages if m.channel == channel and not m.private]

    def keyboards(self, channel=1):
        return [m for m in self.posts(channel) if "Solve" in m.buttons]

    def _call(self, kind, data, user, channel, guild, source=None):
        self.guild_of[channel] = guild
        event = payloads.interaction(self.new_id(), kind, data, user, channel, guild)
        event["app_permissions"] = str(self.permissions[channel])
        event["locale"] = self.locales.get(user, "en-US")
        event["guild_locale"] = self.community.get(guild, "en-US")
        if channel in self.threads:
            event["channel"] = payloads.thread(channel, self.threads[channel], guild)
        if source:
            event["message"] = source.payload()
        call = Call(event, guild, channel, source, user in self.forced_private)
        self.calls[event["token"]] = call
        return call

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])
