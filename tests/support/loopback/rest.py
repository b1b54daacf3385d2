"""The loopback Discord's HTTP side: replies by token, and calls with the bot's own token."""

import time
from functools import partial

import msgspec
from aiohttp import web

from tests.support import payloads
from tests.support.loopback.answers import error, reply, too_many
from tests.support.loopback.state import SEND, SEND_IN_THREADS, TOKEN, VIEW

BODY, _FILES = web.RequestKey("body", dict), web.RequestKey("files", dict)
_TOKEN_SECONDS = 15 * 60
_NONCE_SECONDS = 120
_COUNTED_TOWARDS_A_BAN = (401, 403, 429)


def routes(state):
    replies, channels, api = Replies(state), Channels(state), "/api/v10"
    hook = api + "/webhooks/{application}/{token}"
    messages = api + "/channels/{channel}/messages"
    handlers = [
        ("POST", api + "/interactions/{id}/{token}/callback", replies.callback),
        ("POST", hook, replies.follow_up),
        ("*", hook + "/messages/@original", replies.original),
        ("POST", messages, channels.post),
        ("*", messages + "/{message}", channels.change),
    ]
    return [
        *(web.route(method, path, _served(state, handler)) for method, path, handler in handlers),
        web.route("*", api + "/{path:.*}", partial(_about_the_bot, state)),
    ]


def _served(state, handler):
    async def serve(request):
        state.requests[request.method] += 1
        state.connections.add(request.protocol.peername)
        if call := state.calls.get(request.match_info.get("token")):
            call.requests += 1
        elif "token" in request.match_info:
            return error(404, 10015)
        request[BODY], request[_FILES] = await _read(request)
        response = await state.intercept(request, call) if state.intercept else None
        if response is None:
            response = await handler(request, call)
            if state.afterwards and (instead := await state.afterwards(request, call)) is not None:
                response = instead
        return _counted(state, response)

    return serve


def _counted(state, response):
    if response.status in _COUNTED_TOWARDS_A_BAN:
        state.refusals[response.status] += 1
    return response


async def _read(request):
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        return msgspec.json.decode(await request.read() or b"{}"), {}
    parts = dict(await request.post())
    body = msgspec.json.decode(parts.pop("payload_json"))
    files = {}
    for part in parts.values():
        with part.file:
            files[part.filename] = part.file.read()
    return body, files


def _refusal_of_the_bot(state, request):
    if request.headers.get("Authorization") != f"Bot {TOKEN}":
        return error(401)
    left, wait = state.global_limit.take()
    return too_many(wait, "global") if left < 0 else None


def _change(state, request, message):
    if message is None or message.deleted:
        return error(404, 10008)
    if request.method == "DELETE":
        state.delete(message)
        return web.Response(status=204)
    if not message.edit(request[BODY]):
        return error(400, 50035)
    message.files |= request[_FILES]
    return reply(message.payload())


def acknowledge(state, call, kind, data):
    """The error that Discord would give, if any."""
    if kind == 7 and call.source.deleted:
        return error(404, 10008)
    if kind == 7 and not call.source.edit(data):
        return error(400, 50035)
    call.acknowledged, call.deferred, call.original = True, kind in (5, 6), call.source
    if kind in (4, 5):
        call.original = state.add_message(call.channel, data, private=call.forced_private)
    if kind == 9:
        call.form = data
    if not call.deferred:
        call.finish(call.original)
    return None


class Replies:
    """These need no permission, and are outside the global limit."""

    def __init__(self, state):
        self._state = state

    async def callback(self, request, call):
        if call.acknowledged:
            return error(400, 40060)
        if call.expired:
            return error(404, 10062)
        kind, data = request[BODY]["type"], request[BODY].get("data") or {}
        if (refusal := acknowledge(self._state, call, kind, data)) is not None:
            return refusal
        if kind in (4, 5):
            call.original.files |= request[_FILES]
            await self._state.echo(call.original)
        if "with_response" not in request.query:
            return web.Response(status=204)
        return reply(payloads.callback_response(call, kind))

    async def follow_up(self, request, call):
        async def post():
            thinking = call.deferred and call.original is not call.source
            if thinking and not (call.answered.done() or call.original.deleted):
                return await self._change_original(request, call)
            private = call.forced_private
            message = self._state.add_message(call.channel, request[BODY], private=private)
            message.files |= request[_FILES]
            call.finish(message)
            await self._state.echo(message)
            return reply(message.payload())

        return await self._with_token(call, post)

    async def original(self, request, call):
        return await self._with_token(call, lambda: self._change_original(request, call))

    async def _change_original(self, request, call):
        response = _change(self._state, request, call.original)
        if response.status == 200:
            call.finish(call.original)
        return response

    async def _with_token(self, call, respond):
        if call.expired or time.perf_counter() - call.sent_at > _TOKEN_SECONDS:
            return error(401, 50027)
        if not call.acknowledged:
            return error(404, 10015)
        return await self._state.token_limit.apply(call.event["id"], respond)


class Channels:
    def __init__(self, state):
        self._state, self._nonces = state, {}

    async def post(self, request, _):
        state, body, now = self._state, request[BODY], time.monotonic()

        async def post(channel):
            needed = SEND_IN_THREADS if channel in state.threads else SEND
            if not state.permissions[channel] & needed:
                return error(403, 50013)
            if len(nonce := str(body.get("nonce", ""))) > 25:
                return error(400, 50035)
            message, at = self._nonces.get(nonce, (None, now))
            if not (message and body.get("enforce_nonce") and now - at < _NONCE_SECONDS):
                message = state.add_message(channel, body)
                if nonce:
                    self._nonces[nonce] = message, now
                await state.echo(message)
            return reply(message.payload())

        return await self._in_channel(request, post)

    async def change(self, request, _):
        async def change(channel):
            message = self._state.by_id.get(int(request.match_info["message"]))
            there = message and message.channel == channel and not message.private
            return _change(self._state, request, message if there else None)

        return await self._in_channel(request, change)

    async def _in_channel(self, request, act):
        state, channel = self._state, int(request.match_info["channel"])
        state.channel_requests.append((time.perf_counter(), request.method, channel))
        if (refusal := _refusal_of_the_bot(state, request)) is not None:
            return refusal
        if channel in state.deleted_channels:
            return error(404, 10003)
        if not state.permissions[channel] & VIEW:
            return error(403, 50001)
        return await state.channel_limit.apply(channel, lambda: act(channel))


async def _about_the_bot(state, request):
    path = request.match_info["path"]
    if (refusal := _refusal_of_the_bot(state, request)) is not None:
        return _counted(state, refusal)
    if path.endswith("/commands"):
        if request.method == "PUT":
            state.requests["PUT"] += 1
            commands = await request.json()
            offered = {str(kind) for c in commands for kind in c.get("integration_types") or ()}
            if not offered <= set(state.application["integration_types_config"]):
                return error(400, 50035)
            state.commands = [payloads.registered(command) for command in commands]
        return reply(state.commands)
    gateway = {
        "url": f"ws://{state.address}/",
        "shards": state.shards,
        "session_start_limit": state.allowance | {"max_concurrency": state.max_concurrency},
    }
    known = {
        "users/@me": payloads.BOT,
        "oauth2/applications/@me": state.application,
        "gateway/bot": gateway,
    }
    return reply(known[path]) if path in known else error(404)
