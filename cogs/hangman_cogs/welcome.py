"""Greeting a server that has just added the bot."""

import logging

import discord

from hangman.languages import DEFAULT_LANGUAGE, LANGUAGE_OF_LOCALE
from hangman.render import home
from hangman.render.catalogue import catalogue
from hangman_cogs import internals
from hangman_cogs.app import Runtime
from hangman_cogs.delivery.responder import SEND_ERRORS

_FRESH_SECONDS = 300

log = logging.getLogger(__name__)


async def greet(runtime: Runtime, guild: discord.Guild) -> None:
    """Post in the system channel, if the bot has only just joined and may post there."""
    channel, member = guild.system_channel, guild.me
    if not (channel and member and member.joined_at):
        return
    is_fresh = runtime.now() - member.joined_at.timestamp() < _FRESH_SECONDS
    if is_fresh and channel.permissions_for(member).send_messages:
        # Only a Community server can choose its locale. The others all report English.
        language = LANGUAGE_OF_LOCALE.get(guild.preferred_locale.value, DEFAULT_LANGUAGE)
        await post(runtime, channel.id, language)


async def post(runtime: Runtime, channel_id: int, language: str) -> None:
    await runtime.courier.wait_for_turn()
    message = home.welcome(catalogue(language))
    try:
        await internals.post(runtime.client, channel_id, message, nonce=f"hi{channel_id}")
    except SEND_ERRORS as error:
        log.warning("A welcome was not delivered: %s", error)
