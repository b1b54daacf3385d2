"""A seeded walk with the bot in this process. WALK_SEEDS=1,2,3 WALK_STEPS=5000 goes further."""

import asyncio
import logging
import os
import random
from contextlib import asynccontextmanager

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from hangman.client import HangmanBot
from hangman.play import drawing
from hangman.storage import open_database
from hangman_cogs import internals
from hangman_cogs.app import App
from hangman_cogs.delivery import replies
from tests.support.loopback import TOKEN
from tests.walk.stage import Stage
from tests.walk.walk import Walk

SEEDS = os.environ.get("WALK_SEEDS", "1").split(",")
STEPS = int(os.environ.get("WALK_STEPS", 160))
_STEPS_A_LIFE, _STEPS_AN_AUDIT = 40, 8


@pytest.fixture
async def stage(monkeypatch):
    """Its clock moves only when it is told to."""
    monkeypatch.setattr(replies, "_FRAME_SECONDS", 0)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with Stage(clock=lambda: 0) as stage:
        await stage.set_message_content(True)
        internals.use_api(stage.settings["DISCORD_API_URL"])
        internals.use_gateway(stage.settings["DISCORD_GATEWAY_URL"])
        yield stage


@asynccontextmanager
async def running(walk, database_url):
    db = walk.watch.db = await open_database(database_url)
    app = App(db, walk.stage.now, chat_guesses=True)
    try:
        async with HangmanBot(app, shard_count=1, guild_ready_timeout=0.01) as bot:
            await bot.login(TOKEN)
            connection = asyncio.create_task(bot.connect())
            await bot.register_commands()
            await bot.wait_until_ready()
            yield bot
            await at_rest(bot)
        await connection
    finally:
        await db.close()


async def at_rest(bot):
    """Wait until all that is due has been done, which is what makes a seed repeat."""
    runtime, due = bot.runtime, "SELECT 1 FROM timers WHERE ready_ms <= $1"
    async with asyncio.timeout(30):
        while True:
            now = int(1000 * runtime.app.clock())
            if await runtime.app.db.read(lambda tx, now=now: tx.one(due, now)):
                runtime.backend.on_timer(0)
            elif not runtime.busy:
                return
            await asyncio.sleep(0.001)


@pytest.mark.parametrize("seed", SEEDS)
async def test_whatever_members_do(stage, database_url, seed, monkeypatch, caplog):
    monkeypatch.setattr(drawing, "chance", random.Random(seed))
    chance, walk, steps = random.Random(seed), Walk(stage), 0

    def assert_sound():
        errors = [caplog.handler.format(r) for r in caplog.records if r.levelno >= logging.ERROR]
        found = "\n".join([*walk.violations, *errors])
        assert not found, "\n".join([found, f"Seed {seed}, step {steps}, after:", *walk.trail])

    while steps < STEPS or (walk.never_done() and steps < 10 * STEPS):
        async with running(walk, database_url) as bot:
            if not steps:
                await walk.move_in()
                stage.skip(60)  # to the daily post
            for _ in range(_STEPS_A_LIFE):
                steps += 1
                await walk.step(chance)
                await at_rest(bot)
                if steps % _STEPS_AN_AUDIT == 0:
                    await walk.audit.run(bot.app.db, stage.now())
                    walk.let_time_pass(chance)
                stage.skip(1)
                await at_rest(bot)
                assert_sound()
            await walk.try_a_channel(chance if steps < STEPS else None)
            await walk.audit.run(bot.app.db, stage.now())
    assert_sound()
    assert not walk.never_done()
    assert walk.audit.guesses_found > walk.audit.guesses_excused
