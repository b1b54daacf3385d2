"""Housekeeping: which servers the bot is in, and deleting what has expired."""

import logging
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands, tasks

from hangman.admin import privacy
from hangman.play import due
from hangman.storage.database import Unavailable
from hangman_cogs import chat, welcome
from hangman_cogs.app import Runtime

log = logging.getLogger(__name__)


class UpkeepCog(commands.Cog):
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime

    async def cog_unload(self) -> None:
        self.tidy_up.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.tidy_up.is_running():
            self.tidy_up.start()

    @commands.Cog.listener()
    async def on_joined(self, guild: discord.Guild) -> None:
        try:
            is_first_time = await privacy.note_arrival(self.runtime.app.db, guild.id)
        except Unavailable as error:
            log.warning("A new server will be noted within the hour: %s", error)
            return
        if is_first_time:
            await welcome.greet(self.runtime, guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        try:
            await privacy.note_removal(self.runtime.app.db, guild.id, self.runtime.now())
        except Unavailable as error:
            log.warning("A removal from a server will be noted within the hour: %s", error)

    @tasks.loop(hours=1)
    async def tidy_up(self) -> None:
        runtime, db, now = self.runtime, self.runtime.app.db, self.runtime.now()
        present = {guild.id for guild in runtime.client.guilds}
        chores: tuple[Callable[[], Awaitable[None]], ...] = (
            lambda: chat.load_channels(runtime),
            lambda: due.bring_back_far_timers(runtime.backend, runtime.shards, now),
            lambda: privacy.reconcile_servers(db, runtime.shards, present, now),
            lambda: privacy.prune(db, now),
        )
        for chore in chores:
            try:
                await chore()
            except Unavailable as error:
                log.warning("Housekeeping waits for the next hour: %s", error)
                break
            except Exception:
                log.exception("Part of the housekeeping failed")
        runtime.client.dispatch("housekeeping")
