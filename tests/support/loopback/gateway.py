"""The loopback Discord's websocket."""

import time
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from aiohttp import web

from tests.support import payloads
from tests.support.loopback.state import MESSAGE_CONTENT

MAY_READ_CHAT = 1 << 19
DISALLOWED_INTENTS = 4014


@dataclass(eq=False)
class Session:
    socket: web.WebSocketResponse
    shard: list
    intents: int
    sequence: int = 0

    async def dispatch(self, name, data):
        self.sequence += 1
        frame = {"op": 0, "t": name, "s": self.sequence, "d": data}
        with suppress(ConnectionError):
            await self.socket.send_frame(msgspec.json.encode(frame), web.WSMsgType.TEXT)


class Gateway:
    def __init__(self, state):
        self._state, self._resumable = state, {}

    async def serve(self, request):
        socket, session = web.WebSocketResponse(compress=False), None
        await socket.prepare(request)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                op, data = (sent := frame.json())["op"], sent["d"]
                if op == 1:
                    await socket.send_json({"op": 11})
                elif op == 2:
                    session = await self._identify(socket, data)
                elif op == 6:
                    session = await self._resume(socket, data)
        except ConnectionError:
            pass  # the bot was killed
        finally:
            if session in self._state.sessions:
                self._state.sessions.remove(session)
        return socket

    async def _refuses(self, socket, intents):
        state = self._state
        disallowed = intents & MESSAGE_CONTENT and not state.application["flags"] & MAY_READ_CHAT
        if code := DISALLOWED_INTENTS if disallowed else state.close_identify_with:
            await socket.close(code=code)
        return bool(code)

    async def _identify(self, socket, data):
        state, shard = self._state, data.get("shard", [0, 1])
        state.identifies.append(time.perf_counter())
        if await self._refuses(socket, data["intents"]):
            return None
        state.allowance["remaining"] -= 1
        session, name = Session(socket, shard, data["intents"]), str(state.new_id())
        self._resumable[name] = shard, session.intents
        guilds = [guild for guild in state.guilds if (guild >> 22) % shard[1] == shard[0]]
        url, flags = f"ws://{state.address}/", state.application["flags"]
        await session.dispatch("READY", payloads.ready(name, shard, guilds, url, flags))
        size = state.channels_per_guild, state.roles_per_guild
        for guild in guilds:
            if state.guilds[guild] == "available":
                described = payloads.guild(guild, *size, state.community.get(guild))
                await session.dispatch("GUILD_CREATE", described)
        state.sessions.append(session)
        return session

    async def _resume(self, socket, data):
        session = Session(socket, *self._resumable[data["session_id"]], data["seq"])
        if await self._refuses(socket, session.intents):
            return None
        await session.dispatch("RESUMED", {})
        self._state.sessions.append(session)
        return session
