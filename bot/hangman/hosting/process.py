"""Running the bot from start to a clean stop."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import discord

from hangman.config import Settings
from hangman.hosting.identify import PacedBot
from hangman.hosting.login import CHAT_IS_OFF, explained, log_in
from hangman.storage.database import Database
from hangman_cogs.app import App
from hangman_cogs.delivery.responder import SEND_ERRORS

_DISCONNECT_SECONDS = 1.0
_DRAIN_SECONDS = 3.8
_REGISTER_RETRY_SECONDS = (5, 30, 300, 3600)

log = logging.getLogger(__name__)


async def serve(settings: Settings, db: Database, stopping: asyncio.Event) -> None:
    app = App(db, support_url=settings.support_url, privacy_url=settings.privacy_url)
    try:
        await _serve(settings, replace(app, chat_guesses=settings.chat_guesses), stopping)
    except discord.PrivilegedIntentsRequired:
        log.warning(CHAT_IS_OFF)
        await _serve(settings, app, stopping)


async def _serve(settings: Settings, app: App, stopping: asyncio.Event) -> None:
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(PacedBot(app, settings))
        if settings.metrics_port:
            from hangman.hosting.metrics import serving

            await stack.enter_async_context(
                serving(bot, settings.metrics_host, settings.metrics_port)
            )

        playing = asyncio.create_task(_play(bot, settings))
        stopped = asyncio.create_task(stopping.wait())
        await asyncio.wait([playing, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if playing.done():
            return playing.result()
        log.info("Stopping")
        playing.cancel()
        await _finish_in_flight(bot)


async def _play(bot: PacedBot, settings: Settings) -> None:
    # A rejected token is to be the only line that the operator sees.
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    await log_in(bot, settings)
    if bot.app.chat_guesses and not bot.may_read_chat():
        raise discord.PrivilegedIntentsRequired(None)
    log.info("Logged in as %s, with the database %s", bot.user, bot.app.db.name)
    log.info("Invite link: %s", bot.invite_link())
    registering = asyncio.create_task(_register_commands(bot))
    try:
        with explained():
            await bot.plan_shards()
            await bot.connect()
    finally:
        registering.cancel()


async def _register_commands(bot: PacedBot) -> None:
    """Register the slash commands if this process has shard 0, or else only learn their ids."""
    # Translating the commands takes a while, and Discord usually has them already.
    await bot.wait_for("connect")
    for wait in _REGISTER_RETRY_SECONDS:
        try:
            if not bot.shard_ids or 0 in bot.shard_ids:
                return await bot.register_commands()
            # Help needs their ids.
            if await bot.fetch_commands():
                return None
        except SEND_ERRORS as error:
            log.error("Could not register the commands; run hangman doctor. %s", error)
        await asyncio.sleep(wait)


async def _finish_in_flight(bot: PacedBot) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_DRAIN_SECONDS):
            closing = [asyncio.create_task(shard.disconnect()) for shard in bot.shards.values()]
            if closing:
                await asyncio.wait(closing, timeout=_DISCONNECT_SECONDS)
            bot.clock.stop()
            while bot.runtime.busy:
                await asyncio.sleep(0.02)
            await bot.runtime.settler.settle_all()
