"""Getting one reply to Discord within its three seconds, whatever else is slow."""

import asyncio
import io
import logging
from enum import Enum, auto

import aiohttp
import discord
from discord import InteractionResponseType as Kind

from hangman.render.components import EPHEMERAL, Payload
from hangman_cogs import internals

DEFER_AFTER_SECONDS = 1.8
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ACKNOWLEDGED = 40060

log = logging.getLogger(__name__)


class Reply(Enum):
    """What a handler means to answer with. A deferral has to promise it beforehand."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()
    FORM = auto()
    """Cannot be deferred."""


class Responder:
    def __init__(self, interaction: discord.Interaction, reply: Reply) -> None:
        self._interaction = interaction
        self._reply = reply
        self._deferral: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._acknowledged = False
        if reply is not Reply.FORM:
            self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    async def send(self, message: Payload) -> None:
        """Answer in the promised way."""
        if not await self.stand_down():
            kind = Kind.message_update if self._reply is Reply.IN_PLACE else Kind.channel_message
            first = _private(message) if self._reply is Reply.PRIVATE else message
            if await self._respond(kind, first):
                return
        await internals.edit_original(self._interaction, self._interaction.token, message)

    async def send_anew(self, message: Payload) -> None:
        """Post what was to be an edit, because its message is gone."""
        if self._acknowledged or not await self._respond(Kind.channel_message, message):
            await internals.follow_up(self._interaction, message)

    async def send_privately(self, message: Payload) -> None:
        """Answer the member alone, whatever was promised."""
        if not await self.stand_down():
            await self._respond(Kind.channel_message, _private(message))
        elif self._reply is Reply.PRIVATE:
            await self.send(message)
        else:
            if self._reply is Reply.PUBLIC:
                # A follow-up would otherwise fill in the public "thinking" message.
                await self._interaction.delete_original_response()
            await internals.follow_up(self._interaction, _private(message))

    async def send_file(self, text: str, filename: str, data: bytes) -> None:
        """Answer a private reply with an attachment."""
        file = discord.File(io.BytesIO(data), filename)
        if await self.stand_down():
            await self._interaction.edit_original_response(content=text, attachments=[file])
        else:
            await self._interaction.response.send_message(text, file=file, ephemeral=True)
            self._acknowledged = True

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
        in_place = self._reply is Reply.IN_PLACE
        kind = Kind.deferred_message_update if in_place else Kind.deferred_channel_message
        try:
            await self._respond(kind, _private({}) if self._reply is Reply.PRIVATE else {})
        except SEND_ERRORS as error:
            log.warning("Could not defer: %s", error)

    async def _respond(self, kind: Kind, data: Payload) -> bool:
        """False if a retry of ours, or another process, acknowledged the interaction first."""
        try:
            await internals.respond(self._interaction, kind, data)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            self._acknowledged = True
            return False
        self._acknowledged = True
        return True


def _private(message: Payload) -> Payload:
    return message | {"flags": message.get("flags", 0) | EPHEMERAL}
