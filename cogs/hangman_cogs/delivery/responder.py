"""Getting one reply to Discord within its three seconds, whatever else is slow."""

import asyncio
import logging
from contextlib import suppress
from enum import Enum, auto
from functools import partial

import aiohttp
import discord
from discord import InteractionResponseType as Kind

from hangman.model.actor import Actor
from hangman.render import command_names
from hangman.render.components import EPHEMERAL, Payload
from hangman_cogs import internals
from hangman_cogs.internals import File

DEFER_AFTER_SECONDS = 1.8
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
_TOO_MANY_REQUESTS = 429

log = logging.getLogger(__name__)


class Unconfirmed(ConnectionError):
    """The reply's message exists, but may not show what was sent."""


class Reply(Enum):
    """What a handler means to answer with. A deferral has to promise it beforehand."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()
    FORM = auto()
    """Cannot be deferred."""


class Responder:
    def __init__(self, client: discord.Client, actor: Actor, reply: Reply) -> None:
        self._client, self._id, self._token = client, actor.action_id, actor.token
        self._named = partial(command_names.in_language, language=actor.app_language)
        self.reply = reply
        self.message_id = 0
        """Of a public reply, once it is sent."""
        self.hidden = False
        """Discord showed a public reply to the member alone, as a server may make it do."""
        self._deferral: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._acknowledged = False
        if reply is not Reply.FORM:
            self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    async def promise(self, reply: Reply) -> bool:
        """Change the way of answering. False if a deferral has fixed it."""
        if not await self.stand_down():
            self.reply = reply
        return self.reply is reply

    async def send(self, message: Payload, file: File | None = None) -> None:
        """Answer in the promised way, or edit that answer."""
        if not await self.stand_down():
            kind = Kind.message_update if self.reply is Reply.IN_PLACE else Kind.channel_message
            first = _private(message) if self.reply is Reply.PRIVATE else message
            if await self._respond(kind, first, file):
                return
        try:
            sent = await internals.edit_original(
                self._client, self._token, self._named(message), file
            )
        except SEND_ERRORS as error:
            if is_final(error):
                raise
            raise Unconfirmed(str(error)) from error
        if self.reply is Reply.PUBLIC:
            self.message_id, self.hidden = int(sent["id"]), bool(sent.get("flags", 0) & EPHEMERAL)

    async def send_anew(self, message: Payload) -> None:
        """Post what was to be an edit, because its message is gone."""
        if self._acknowledged or not await self._respond(Kind.channel_message, message):
            await self.follow_up(message)

    async def send_privately(self, message: Payload, file: File | None = None) -> None:
        """Answer the member alone, whatever was promised."""
        if self.reply is Reply.PRIVATE:
            await self.send(message, file)
            return
        if not await self.stand_down() and await self._respond(
            Kind.channel_message, _private(message), file
        ):
            self.reply = Reply.PRIVATE
            return
        # The promise stands, even if it was made by another process or by a call that seemed lost.
        if self.reply is Reply.PUBLIC:
            # A follow-up would otherwise fill in the public "thinking" message.
            with suppress(discord.NotFound):
                await internals.delete_original(self._client, self._token)
        await self.follow_up(_private(message), file)

    async def follow_up(self, message: Payload, file: File | None = None) -> None:
        await internals.follow_up(self._client, self._token, self._named(message), file)

    async def add_privately(self, message: Payload) -> None:
        """After the answer, show the member alone something more."""
        await self.follow_up(_private(message))

    async def open_form(self, form: Payload) -> None:
        await self._respond(Kind.modal, form)

    async def stand_down(self) -> bool:
        """Call off the deferral, or wait for one under way. True if Discord has had an answer."""
        if self._timer:
            self._timer.cancel()
        if self._deferral:
            await self._deferral
        return self._acknowledged

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._send_deferral())

    async def _send_deferral(self) -> None:
        in_place = self.reply is Reply.IN_PLACE
        kind = Kind.deferred_message_update if in_place else Kind.deferred_channel_message
        try:
            await self._respond(kind, _private({}) if self.reply is Reply.PRIVATE else {})
        except SEND_ERRORS as error:
            log.warning("Could not defer: %s", error)

    async def _respond(self, kind: Kind, data: Payload, file: File | None = None) -> bool:
        """False if a retry of ours, or another process, acknowledged the interaction first."""
        data = self._named(data)
        public = self.reply is Reply.PUBLIC and kind is Kind.channel_message
        public = public and not data.get("flags", 0) & EPHEMERAL
        try:
            told = await internals.respond(
                self._client, self._id, self._token, kind, data, file, with_response=public
            )
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            self._acknowledged = True
            return False
        self._acknowledged = True
        if public and told:
            self.message_id = int(told["interaction"].get("response_message_id") or 0)
            self.hidden = bool(told["interaction"].get("response_message_ephemeral"))
        return True


def is_final(error: Exception) -> bool:
    """Discord has refused, and would again."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status < 500 and error.status != _TOO_MANY_REQUESTS


def _private(message: Payload) -> Payload:
    return message | {"flags": message.get("flags", 0) | EPHEMERAL}
