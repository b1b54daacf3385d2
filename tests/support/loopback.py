"""A small Discord on 127.0.0.1: enough REST and gateway to run the bot as a real process."""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
from aiohttp import web

from tests.support import payloads
from tests.support.reading import buttons_of, mask_of, text_of

TOKEN = "loopback.not-a-real.bot-token"
EPHEMERAL = 64


@dataclass(eq=False)
class Message:
    id: int
    channel: int
    body: dict
    private: bool

    text = property(lambda self: text_of(self.body))
    mask = property(lambda self: mask_of(self.text))
    buttons = property(lambda self: buttons_of(self.body))


@dataclass(eq=False)
class Call:
    """One interaction, and what became of it."""

    event: dict
    guild: int
    channel: int
    source: Message | None = None
    sent_at: float = 0.0
    acknowledged: bool = False
    answered_after: float | None = None
    deferred: bool = False
    original: Message | None = None
    form: dict | None = None
    answered: asyncio.Future = field(default_factory=asyncio.Future)
    """Gives the message that the member was finally shown."""

    def finish(self, message):
        if not self.answered.done():
            self.answered_after = time.perf_counter() - self.sent_at
            self.answered.set_result(message)


@dataclass(eq=False)
class Session:
    socket: web.WebSocketResponse
    shard: list
    sequence: int = 0

    async def dispatch(self, name, data):
        self.sequence += 1
        frame = {"op": 0, "t": name, "s": self.sequence, "d": data}
        with suppress(ConnectionError):
            await self.socket.send_frame(orjson.dumps(frame), web.WSMsgType.TEXT)


def reply(data, status=200):
    # The library reads JSON only under this exact content type, and retries a 429 only with Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=orjson.dumps(data), status=status, headers=headers)


def error(status, code=0, **extra):
    return reply({"code": code, "message": f"Error {code}", **extra}, status)


class Loopback:
    def __init__(self):
        self.application = payloads.application()
        self.allowance = {"total": 1000, "remaining": 1000, "reset_after": 80_000_000}
        self.shards, self.max_concurrency = 1, 16
        self.guilds = {payloads.GUILD: "available"}
        self.close_identify_with = None
        self.intercept = None
        """async (request, call) -> a response to give instead, or None to carry on."""
        self.commands, self.sessions, self.messages, self.identifies = [], [], [], []
        self.calls, self.files = {}, {}
        self.requests = Counter()
        self._resumable = {}
        self._ids = itertools.count((int(time.time() * 1000) - 1_420_070_400_000) << 22)

    async def __aenter__(self):
        app, api = web.Application(), "/api/v10"
        hook = api + "/webhooks/{application}/{token}"
        app.add_routes(
            [
                web.post(
                    api + "/interactions/{id}/{token}/callback", self._for_call(self._callback)
                ),
                web.post(hook, self._for_call(self._follow_up)),
                web.route("*", hook + "/messages/@original", self._for_call(self._original)),
                web.route("*", api + "/{path:.*}", self._as_bot),
                web.get("/files/{name}", self._file),
                web.get("/", self._gateway),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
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

    def command(self, name, /, *, user=1, channel=1, guild=payloads.GUILD, **options):
        data = payloads.command(name, options)
        return self._call(2, data, user, channel, guild)

    def press(self, message, label=None, *, custom_id=None, user=1, guild=payloads.GUILD):
        data = {"component_type": 2, "custom_id": custom_id or message.buttons[label]["custom_id"]}
        return self._call(3, data, user, message.channel, guild, message)

    def submit(self, opened, *, user=1, **values):
        data = payloads.submission(opened.form["custom_id"], values)
        return self._call(5, data, user, opened.channel, opened.guild, opened.source)

    def attach(self, filename, data):
        self.files[filename] = data
        url = f"http://{self.address}/files/{filename}"
        return payloads.Attachment(next(self._ids), filename, len(data), url)

    async def send(self, call, sessions=None):
        """Deliver to every session that holds the guild's shard, as Discord does."""
        call.sent_at = time.perf_counter()
        for session in sessions or self.sessions:
            if (call.guild >> 22) % session.shard[1] == session.shard[0]:
                await session.dispatch("INTERACTION_CREATE", call.event)

    async def ask(self, call, sessions=None):
        await self.send(call, sessions)
        async with asyncio.timeout(30):
            return await asyncio.shield(call.answered)

    async def slash(self, name, /, **arguments):
        return await self.ask(self.command(name, **arguments))

    async def tap(self, message, label=None, **arguments):
        return await self.ask(self.press(message, label, **arguments))

    async def host_game(self, secret, **where):
        opened = self.command("hangman host", user=999, **where)
        await self.ask(opened)
        return await self.ask(self.submit(opened, user=999, secret=secret))

    async def quiet(self):
        """Wait until the bot has stopped making calls."""
        seen = None
        while seen != self.requests:
            seen = self.requests.copy()
            await asyncio.sleep(0.8)

    def keyboards(self, channel=1):
        return [m for m in self.messages if m.channel == channel and "Solve" in m.buttons]

    def _call(self, kind, data, user, channel, guild, source=None):
        event = payloads.interaction(next(self._ids), kind, data, user, channel, guild)
        if source:
            event["message"] = payloads.message(source.id, channel, source.body)
        call = self.calls[event["token"]] = Call(event, guild, channel, source)
        return call

    def _post(self, call, body):
        message = Message(
            next(self._ids), call.channel, body, bool(body.get("flags", 0) & EPHEMERAL)
        )
        self.messages.append(message)
        return message

    def _for_call(self, handler):
        async def handle(request):
            self.requests[request.method] += 1
            call = self.calls.get(request.match_info["token"])
            if call is None:
                return error(404, 10015)
            body = orjson.loads(await request.read() or b"{}")
            instead = await self.intercept(request, call) if self.intercept else None
            return handler(request, call, body) if instead is None else instead

        return handle

    def _callback(self, request, call, body):
        if call.acknowledged:
            return error(400, 40060)
        self.acknowledge(call, body["type"], body.get("data") or {})
        if "with_response" not in request.query:
            return web.Response(status=204)
        return reply(payloads.callback_response(call, body["type"]))

    def acknowledge(self, call, kind, data):
        call.acknowledged = True
        call.deferred = kind in (5, 6)
        call.original = self._post(call, data) if kind in (4, 5) else call.source
        if kind == 7:
            call.source.body = data
        if kind == 9:
            call.form = data
        if not call.deferred:
            call.finish(call.original)

    def _follow_up(self, request, call, body):
        if not call.acknowledged:
            return error(404, 10015)
        message = self._post(call, body)
        call.finish(message)
        return reply(payloads.message(message.id, call.channel, body))

    def _original(self, request, call, body):
        if call.original is None:
            return error(404, 10015)
        if request.method == "DELETE":
            self.messages.remove(call.original)
            return web.Response(status=204)
        call.original.body = body
        call.finish(call.original)
        return reply(payloads.message(call.original.id, call.channel, body))

    async def _as_bot(self, request):
        path = request.match_info["path"]
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401)
        if path.endswith("/commands"):
            if request.method == "PUT":
                self.requests["PUT"] += 1
                commands = await request.json()
                offered = {str(kind) for c in commands for kind in c.get("integration_types") or ()}
                if not offered <= set(self.application["integration_types_config"]):
                    return error(400, 50035)
                self.commands = [payloads.registered(command) for command in commands]
            return reply(self.commands)
        limits = self.allowance | {"max_concurrency": self.max_concurrency}
        gateway = {
            "url": f"ws://{self.address}/",
            "shards": self.shards,
            "session_start_limit": limits,
        }
        known = {
            "users/@me": payloads.BOT,
            "oauth2/applications/@me": self.application,
            "gateway/bot": gateway,
        }
        return reply(known[path]) if path in known else error(404)

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _gateway(self, request):
        socket, session = web.WebSocketResponse(compress=False), None
        await socket.prepare(request)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                op, data = (sent := frame.json())["op"], sent["d"]
                if op == 1:
                    await socket.send_json({"op": 11})
                elif op == 2 and self.close_identify_with:
                    await socket.close(code=self.close_identify_with)
                elif op == 2:
                    session = await self._identify(socket, data.get("shard", [0, 1]))
                elif op == 6:
                    session = Session(socket, self._resumable[data["session_id"]], data["seq"])
                    await session.dispatch("RESUMED", {})
                    self.sessions.append(session)
        except ConnectionError:
            pass  # the bot was killed
        finally:
            if session in self.sessions:
                self.sessions.remove(session)
        return socket

    async def _identify(self, socket, shard):
        self.identifies.append(time.perf_counter())
        self.allowance["remaining"] -= 1
        session, name = Session(socket, shard), str(next(self._ids))
        self._resumable[name] = shard
        guilds = [guild for guild in self.guilds if (guild >> 22) % shard[1] == shard[0]]
        await session.dispatch(
            "READY", payloads.ready(name, shard, guilds, f"ws://{self.address}/")
        )
        for guild in guilds:
            if self.guilds[guild] == "available":
                await session.dispatch("GUILD_CREATE", payloads.guild(guild))
        self.sessions.append(session)
        return session
