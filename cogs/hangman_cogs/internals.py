"""Every use of an undocumented part of discord.py. tests/cogs/test_internals.py guards them."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Container
from typing import Any

import aiohttp
import discord
import msgspec
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import async_context

from hangman.render.components import Payload

File = tuple[str, bytes]
_NO_PINGS: Payload = {"allowed_mentions": {"parse": []}}
_WITH_MESSAGE = (
    discord.InteractionResponseType.channel_message,
    discord.InteractionResponseType.message_update,
)
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"
_ORIGINAL = _FOLLOW_UP + "/messages/@original"
_MESSAGES = "/channels/{channel_id}/messages"
_MESSAGE = _MESSAGES + "/{message_id}"
_KEPT_OF_A_SERVER = ("id", "name", "features", "unavailable")
_UNREAD_EVENTS = (
    "CHANNEL_",
    "THREAD_",
    "GUILD_ROLE_",
    "GUILD_MEMBER_",
    "MESSAGE_",
    "STAGE_",
    "VOICE_",
)
_COMMAND_TYPES = (2, 4)
_RESETS = (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError, ConnectionError)
# The library retries a reset connection only on macOS and Windows. All these fit in three seconds.
_RESET_RETRY_SECONDS = (0, 0, 0.02, 0.05, 0.1, 0.1, 0.2, 0.3, 0.5)

log = logging.getLogger(__name__)


def use_api(url: str) -> None:
    Route.BASE = url


def use_gateway(url: str) -> None:
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


async def gateway(client: discord.Client) -> tuple[int, str, Any]:
    """The recommended shard count, the gateway's address and the allowance of session starts."""
    return await client.http.get_bot_gateway()


async def registered_commands(client: discord.Client) -> list[Any]:
    """The global commands as Discord holds them. The public call leaves out the translations."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    commands: list[Any] = await client.http.request(route, params={"with_localizations": "true"})
    return commands


async def defined_commands(tree: discord.app_commands.CommandTree[Any]) -> list[Any]:
    """What tree.sync() would send."""
    assert tree.translator is not None
    return [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]


def parse_only_what_is_read(client: discord.Client, chat_channels: Container[str]) -> None:
    """Spare the library building objects that nothing reads, and its cache holding them.

    A tap carries its whole board, and a server every channel and role. A command keeps its event
    as `extras["event"]`. A button, menu or form is dispatched unparsed as `press`, with only the
    last row of its message, and a message in one of `chat_channels` as `chat`. A server that
    has just added the bot is dispatched whole as `joined`.
    """
    state: Any = client._connection
    parsers = state.parsers

    def command(event: Any) -> None:
        # Discord promises little of `channel`, and it is read from the event anyway.
        needed: Any = {name: value for name, value in event.items() if name != "channel"}
        try:
            parsed: discord.Interaction = discord.Interaction(data=needed, state=state)
        except Exception:
            client.dispatch("unreadable_command", event)
            raise
        parsed.extras["event"] = event
        state._command_tree._from_interaction(parsed)

    def interaction(event: Any) -> None:
        if event["type"] in _COMMAND_TYPES:
            command(event)
        else:
            if source := event.get("message"):
                source["components"] = source.get("components", [])[-1:]
            client.dispatch("press", event)

    def message(event: Payload) -> None:
        if event["channel_id"] in chat_channels:
            client.dispatch("chat", event)

    def slimmed(parse: Callable[[Payload], None]) -> Callable[[Payload], None]:
        return lambda event: parse({k: event[k] for k in _KEPT_OF_A_SERVER if k in event})

    def server(event: Any, parse: Callable[[Payload], None] = parsers["GUILD_CREATE"]) -> None:
        # READY lists the servers that the bot is in already, so they are in the cache by now.
        is_new = client.get_guild(int(event["id"])) is None and not event.get("unavailable")
        slimmed(parse)(event)
        if is_new:
            client.dispatch("joined", discord.Guild(data=event, state=state))

    parsers.update({name: lambda _: None for name in parsers if name.startswith(_UNREAD_EVENTS)})
    parsers.update(GUILD_CREATE=server, GUILD_UPDATE=slimmed(parsers["GUILD_UPDATE"]))
    parsers.update(INTERACTION_CREATE=interaction, MESSAGE_CREATE=message)
    parsers.update({name: _surviving(name, parse) for name, parse in parsers.items()})


def _surviving(name: str, parse: Callable[[Any], None]) -> Callable[[Any], None]:
    """An error in one of the library's parsers would close the gateway and end the process."""

    def guarded(event: Any) -> None:
        try:
            parse(event)
        except Exception as error:
            log.error("A %s event could not be read: %r", name, error)

    return parse if name in ("READY", "RESUMED") else guarded


# The calls below send components as plain data, through the library's own retries and rate
# limits. Its public calls want a View object for each reply, and parse the message sent back.


async def respond(
    client: discord.Client,
    interaction_id: int,
    token: str,
    kind: discord.InteractionResponseType,
    data: Payload,
    file: File | None = None,
    *,
    with_response: bool = False,
) -> Any:
    body = {"type": kind.value, "data": _message(data, file) if kind in _WITH_MESSAGE else data}
    route = Route("POST", _CALLBACK, webhook_id=interaction_id, webhook_token=token)
    params = {"with_response": "true"} if with_response else None
    return await _by_token(client, route, body, file, params)


async def follow_up(
    client: discord.Client, token: str, message: Payload, file: File | None
) -> None:
    await _by_token(client, _hook(client, "POST", _FOLLOW_UP, token), _message(message, file), file)


async def edit_original(
    client: discord.Client, token: str, message: Payload, file: File | None = None
) -> Any:
    """Edit the message that an interaction was answered with."""
    route = _hook(client, "PATCH", _ORIGINAL, token)
    return await _by_token(client, route, _message(message, file), file)


async def delete_original(client: discord.Client, token: str) -> None:
    await _by_token(client, _hook(client, "DELETE", _ORIGINAL, token), None, None)


async def post(client: discord.Client, channel_id: int, message: Payload, nonce: str) -> Any:
    """For a few minutes, Discord answers the same nonce with the message that it already has.

    This is the only call that lets a message name its own `allowed_mentions`.
    """
    body = _NO_PINGS | message | {"nonce": nonce, "enforce_nonce": True}
    route = Route("POST", _MESSAGES, channel_id=channel_id)
    return await _despite_resets(lambda: client.http.request(route, json=body))


async def edit(client: discord.Client, channel_id: int, message_id: int, message: Payload) -> None:
    route = Route("PATCH", _MESSAGE, channel_id=channel_id, message_id=message_id)
    await _despite_resets(lambda: client.http.request(route, json=message | _NO_PINGS))


async def delete(client: discord.Client, channel_id: int, message_id: int) -> None:
    await _despite_resets(lambda: client.http.delete_message(channel_id, message_id))


def _message(message: Payload, file: File | None) -> Payload:
    attached = {"attachments": [{"id": "0", "filename": file[0]}]} if file else {}
    return message | _NO_PINGS | attached


def _hook(client: discord.Client, method: str, path: str, token: str) -> Route:
    return Route(method, path, webhook_id=client.application_id, webhook_token=token)


def _session(client: discord.Client) -> aiohttp.ClientSession:
    session: aiohttp.ClientSession = client.http._HTTPClient__session  # type: ignore[attr-defined]
    return session


async def _by_token(
    client: discord.Client,
    route: Route,
    body: Payload | None,
    file: File | None,
    params: Payload | None = None,
) -> Any:
    adapter, session = async_context.get(), _session(client)

    def send() -> Awaitable[Any]:
        if file is None:
            return adapter.request(route, session, payload=body, params=params)
        upload = discord.File(io.BytesIO(file[1]), file[0])
        parts: list[Payload] = [
            {"name": "payload_json", "value": msgspec.json.encode(body).decode()},
            {
                "name": "files[0]",
                "value": upload.fp,
                "filename": upload.filename,
                "content_type": "application/octet-stream",
            },
        ]
        return adapter.request(route, session, multipart=parts, files=[upload], params=params)

    return await _despite_resets(send)


async def _despite_resets(send: Callable[[], Awaitable[Any]]) -> Any:
    for wait in _RESET_RETRY_SECONDS:
        try:
            return await send()
        except _RESETS:
            await asyncio.sleep(wait)
    return await send()
