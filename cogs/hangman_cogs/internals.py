"""Every use of an undocumented part of discord.py. tests/test_internals.py guards each one."""

from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import async_context

from hangman.render.components import Payload

_NO_PINGS: Payload = {"allowed_mentions": {"parse": []}}
_WITH_MESSAGE = (
    discord.InteractionResponseType.channel_message,
    discord.InteractionResponseType.message_update,
)
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"
_ORIGINAL = _FOLLOW_UP + "/messages/@original"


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


def skip_parsing_messages(client: discord.Client) -> None:
    """A tap carries its whole board, which the library would turn into 35 unread objects."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_without_message(event: Payload) -> None:
        event = event.copy()
        event.pop("message", None)
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_without_message


# The calls below send components as plain data, through the library's own retries and rate
# limits. Its public calls want a View object for each reply, and parse the message sent back.


async def respond(
    interaction: discord.Interaction, kind: discord.InteractionResponseType, data: Payload
) -> None:
    body = {"type": kind.value, "data": data | _NO_PINGS if kind in _WITH_MESSAGE else data}
    await _request(interaction, "POST", _CALLBACK, interaction.id, interaction.token, body)


async def follow_up(interaction: discord.Interaction, message: Payload) -> None:
    owner = interaction.application_id
    await _request(interaction, "POST", _FOLLOW_UP, owner, interaction.token, message | _NO_PINGS)


async def edit_original(interaction: discord.Interaction, token: str, message: Payload) -> None:
    """Edit the message that this interaction, or an earlier one's token, answered with."""
    owner = interaction.application_id
    await _request(interaction, "PATCH", _ORIGINAL, owner, token, message | _NO_PINGS)


async def _request(
    interaction: discord.Interaction, method: str, path: str, owner: int, token: str, body: Payload
) -> None:
    route = Route(method, path, webhook_id=owner, webhook_token=token)
    await async_context.get().request(route, interaction._session, payload=body)
