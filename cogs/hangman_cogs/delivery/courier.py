"""Reaching a message other than by a reply: with a token if one is live, else through the channel.

A token needs no permission and is outside Discord's global limit. A channel call waits for a turn
that all processes share. One refused post pauses the channel. A refused edit or deletion loses only
that message, since Discord does not promise that an interaction's reply can be reached this way.
"""

import asyncio
from collections.abc import Awaitable, Callable
from hashlib import blake2b
from typing import Any

import discord

from hangman.admin import channel_settings
from hangman.model.actor import Actor
from hangman.model.record import BoardAddress
from hangman.model.settings import Pause
from hangman.play import clockwork
from hangman.play.action import Backend
from hangman.render.components import Payload
from hangman_cogs import internals
from hangman_cogs.delivery.responder import is_final

CONTENT_REFUSED = frozenset({200000, 200001, 240000, 50035})
"""AutoMod (two codes), a harmful link, an invalid body."""
MESSAGE_GONE = 10008
_CHANNEL_GONE = 10003
_TURN_SECONDS, _MOST_TURNS = 0.15, 3
_UNANSWERED_SECONDS = 5
"""A token is unknown to Discord until its interaction has been answered."""


class Unreachable(Exception):
    """Trying again will not help."""


class Courier:
    def __init__(
        self, client: discord.Client, backend: Backend, clock: Callable[[], float]
    ) -> None:
        self.client = client
        self.backend = backend
        self.clock = clock

    async def edit(
        self, actor: Actor, address: BoardAddress, message: Payload, plainer: Payload | None = None
    ) -> None:
        """`plainer` is sent if the server's filter refuses the message."""
        await self._at(
            actor,
            address,
            _or_plainer(lambda t, m: internals.edit_original(self.client, t, m), message, plainer),
            _or_plainer(
                lambda i, m: internals.edit(self.client, actor.channel_id, i, m), message, plainer
            ),
        )

    async def delete(self, actor: Actor, address: BoardAddress) -> None:
        await self._at(
            actor,
            address,
            lambda token: internals.delete_original(self.client, token),
            lambda message_id: internals.delete(self.client, actor.channel_id, message_id),
        )

    async def post(
        self, actor: Actor, occasion: str, message: Payload, plainer: Payload | None = None
    ) -> Payload:
        """Posting for the same `occasion` again, soon after, makes no second message."""
        nonce = blake2b(f"{actor.channel_id}:{occasion}".encode(), digest_size=12).hexdigest()
        send = _or_plainer(lambda c, m: internals.post(self.client, c, m, nonce), message, plainer)
        sent: Payload = await self._through_channel(
            actor, lambda: send(actor.channel_id), is_post=True
        )
        return sent

    async def wait_for_turn(self) -> None:
        """Turns missed in a stall are taken anew, or their calls would all leave together."""
        for _ in range(_MOST_TURNS):
            turn = await clockwork.reserve_call(self.backend.db, int(1000 * self.clock())) / 1000
            if (wait := turn - self.clock()) > 0:
                await asyncio.sleep(wait)
            if self.clock() - turn < _TURN_SECONDS:
                return

    async def _at(
        self,
        actor: Actor,
        address: BoardAddress,
        by_token: Callable[[str], Awaitable[Any]],
        by_id: Callable[[int], Awaitable[Any]],
    ) -> None:
        now = int(self.clock())
        if token := address.live_token(now):
            try:
                await by_token(token)
                return
            except discord.HTTPException as error:
                too_early = error.code != MESSAGE_GONE and now - address.at < _UNANSWERED_SECONDS
                if too_early or not is_final(error):
                    raise
                if error.code == MESSAGE_GONE:
                    raise Unreachable from error
        if not address.message_id:
            raise Unreachable
        await self._through_channel(actor, lambda: by_id(address.message_id), is_post=False)

    async def _through_channel(
        self, actor: Actor, call: Callable[[], Awaitable[Any]], *, is_post: bool
    ) -> Any:
        if (await channel_settings.current(self.backend, actor.guild_id, actor.channel_id)).paused:
            raise Unreachable
        await self.wait_for_turn()
        try:
            return await call()
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            forbidden = isinstance(error, discord.Forbidden) and error.code not in CONTENT_REFUSED
            if error.code == _CHANNEL_GONE:
                await channel_settings.pause(self.backend, actor, Pause.DELETED)
            elif forbidden and is_post:
                await channel_settings.pause(self.backend, actor, Pause.PERMISSION)
            raise Unreachable from error


def _or_plainer(
    send: Callable[[Any, Payload], Awaitable[Any]], message: Payload, plainer: Payload | None
) -> Callable[[Any], Awaitable[Any]]:
    async def attempt(where: Any) -> Any:
        try:
            return await send(where, message)
        except discord.HTTPException as error:
            if plainer is None or error.code not in CONTENT_REFUSED:
                raise
            return await send(where, plainer)

    return attempt
