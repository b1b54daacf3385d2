"""Finding out what Discord lets the bot do in a channel, by doing it.

These few calls answer a manager who is waiting, so they take no turn and pause nothing.
"""

import logging
from collections.abc import Awaitable
from typing import Any

import discord

from hangman.admin.channel_settings import Powers
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.render.catalogue import Catalogue
from hangman.render.panels.channel_test import Check, Results, silent, trial, trial_edited
from hangman_cogs import internals
from hangman_cogs.delivery.courier import CONTENT_REFUSED
from hangman_cogs.delivery.responder import SEND_ERRORS, Responder, is_final

_CURES_BY_CODE = {
    **dict.fromkeys(CONTENT_REFUSED, "cure.automod"),
    **dict.fromkeys((50083, 160005), "cure.closed_thread"),
}
_CURES_BY_CHANNEL_TYPE = {12: "cure.private_thread", 2: "cure.voice", 13: "cure.voice"}
_CURES_BY_CHECK = {
    Check.EDIT_REPLY: "cure.edit_reply",
    Check.EDIT_REPLY_LATER: "cure.edit_reply_later",
}

log = logging.getLogger(__name__)


class Probe:
    def __init__(
        self, client: discord.Client, actor: Actor, channel_type: int, say: Catalogue
    ) -> None:
        self._client, self._actor, self._channel_type, self._say = client, actor, channel_type, say
        self.results: Results = {}

    async def post(self, powers: Powers, *, and_edit: bool) -> Refusal | None:
        """Post a message and delete it. Gives the reason if it could not be posted."""
        client, channel = self._client, self._actor.channel_id
        if powers.obstacle:
            self.results[Check.POST] = powers.obstacle
            return powers.obstacle
        message, nonce = silent(trial(self._say)), str(self._actor.action_id)
        sent = await self._try(Check.POST, internals.post(client, channel, message, nonce))
        if sent:
            message_id, edited = int(sent["id"]), trial_edited(self._say)
            if and_edit:
                await self._try(
                    Check.EDIT_POST, internals.edit(client, channel, message_id, edited)
                )
            await self._try(Check.DELETE_POST, internals.delete(client, channel, message_id))
        return self.results[Check.POST]

    async def reply(self, responder: Responder, powers: Powers) -> None:
        """Answer in public, edit that answer both ways, and delete it."""
        client, token, edited = self._client, self._actor.token, trial_edited(self._say)
        await responder.send(trial(self._say))
        self.results[Check.REPLY] = Refusal("cure.hidden") if responder.hidden else None
        await self._try(Check.EDIT_REPLY, internals.edit_original(client, token, edited))
        if responder.message_id and not (responder.hidden or powers.missing):
            edit = internals.edit(client, self._actor.channel_id, responder.message_id, edited)
            await self._try(Check.EDIT_REPLY_LATER, edit)
        await self._try(Check.DELETE_REPLY, internals.delete_original(client, token))

    async def _try(self, check: Check, call: Awaitable[Any]) -> Any:
        self.results[check] = None
        try:
            return await call
        except SEND_ERRORS as error:
            log.info("A channel failed the check %s: %s", check, error)
            self.results[check] = self._cure(check, error)
        return None

    def _cure(self, check: Check, error: Exception) -> Refusal:
        if not (isinstance(error, discord.HTTPException) and is_final(error)):
            return Refusal("cure.no_answer")
        of_place = _CURES_BY_CHANNEL_TYPE.get(self._channel_type) if check is Check.POST else None
        key = _CURES_BY_CODE.get(error.code) or _CURES_BY_CHECK.get(check) or of_place
        return Refusal(key or "cure.other", code=error.code or error.status)
