"""Running the bot from start to a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
from contextlib import AsyncExitStack, suppress

import discord

from hangman.config import Settings
from hangman.hosting.disks import wiped_disk_warning
from hangman.hosting.identify import PacedBot
from hangman.hosting.login import explained, log_in
from hangman.storage import open_database
from hangman_cogs.app import App
from hangman_cogs.responder import SEND_ERRORS

_DISCONNECT_SECONDS = 1.0
_DRAIN_SECONDS = 3.8
_EXIT_SECONDS = 4.6
_REGISTER_RETRY_SECONDS = (5, 30, 300, 3600)

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    settings.require_token()
    stopping = stop_signal()
    async with AsyncExitStack() as stack:
        db = await open_database(settings.database_url)
        stack.push_async_callback(db.close)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        bot = await stack.enter_async_context(PacedBot(App(db), settings))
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


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets, after which the process has under five seconds."""
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        # Every move is committed as it is made, so leaving abruptly loses nothing.
        deadline = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, stop)
    return stopping


async def _play(bot: PacedBot, settings: Settings) -> None:
    # A rejected token is to be the only line that the operator sees.
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    await log_in(bot, settings)
    log.info("Logged in as %s, with the database %s", bot.user, bot.app.db.name)
    log.info("Invite link: %s", bot.invite_link())
    if warning := wiped_disk_warning(settings.database_url):
        log.warning(warning)
    registering = asyncio.create_task(_register_commands(bot))
    # What is loaded by now lives for good, so the collector need never look at it again.
    gc.freeze()
    try:
        with explained():
            await bot.plan_shards()
            await bot.connect()
    finally:
        registering.cancel()


async def _register_commands(bot: PacedBot) -> None:
    """Left to the process with shard 0, so that processes which start together do not compete."""
    if bot.shard_ids and 0 not in bot.shard_ids:
        return
    for wait in _REGISTER_RETRY_SECONDS:
        try:
            return await bot.register_commands()
        except SEND_ERRORS as error:
            log.error("Could not register the commands; run hangman doctor. %s", error)
            await asyncio.sleep(wait)


async def _finish_in_flight(bot: PacedBot) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_DRAIN_SECONDS):
            closing = [asyncio.create_task(shard.disconnect()) for shard in bot.shards.values()]
            if closing:
                await asyncio.wait(closing, timeout=_DISCONNECT_SECONDS)
            while bot.app.busy_channels:
                await asyncio.sleep(0.02)
