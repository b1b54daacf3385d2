"""A seeded walk with the bot in this process. WALK_SEEDS=1,2,3 WALK_STEPS=5000 goes further."""

import asyncio
import logging
import os
import random
from contextlib import asynccontextmanager
from itertools import count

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
from tests.walk.referee import Referee
from tests.walk.stage import HOME, Stage
from tests.walk.walk import Walk

SEEDS = os.environ.get("WALK_SEEDS", "1").split(",")
STEPS = int(os.environ.get("WALK_STEPS", 240))
_STEPS_A_LIFE, _STEPS_AN_AUDIT = 80, 10
_SKIPS = (2, 11, 11, 11, 31, 31, 61, 61, 301, 16 * 60, 3600, 5 * 3600)
_LATE_BY = (-20, 0, 0, 0, 0, 600, 2 * 3600)
_WRONG_BY = (-7200, -90, 0, 0, 90, 3 * 3600)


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


class Life:
    """The bot, from one start to the next."""

    def __init__(self, walk, database_url):
        self._walk, self._url = walk, database_url
        self._bot, self._rested_at = None, 0

    @asynccontextmanager
    async def running(self):
        stage, db = self._walk.stage, await open_database(self._url)
        self._walk.watch.db, app = db, App(db, stage.host_time, chat_guesses=True)
        try:
            async with HangmanBot(app, shard_count=1, guild_ready_timeout=0.01) as self._bot:
                await self._bot.login(TOKEN)
                tidied = asyncio.ensure_future(self._bot.wait_for("housekeeping"))
                connection = asyncio.create_task(self._bot.connect())
                await (
                    self._bot.fetch_commands if stage.commands else self._bot.register_commands
                )()
                await tidied
                yield db
                await self.at_rest()
            await connection
        finally:
            await db.close()

    async def at_rest(self):
        """Wait until all that is due has been done, which is what makes a seed repeat."""
        bot, stage = self._bot, self._walk.stage
        clock, now = bot.clock, stage.host_time()
        if now < self._rested_at:  # a real clock's sleep would have ended by itself
            bot.runtime.backend.on_timer(0)
        self._rested_at = now
        async with self._or_reported():
            for tries in count(1):
                heard_all = bot._get_websocket(shard_id=0).sequence == stage.sessions[-1].sequence
                await asyncio.sleep(0)
                await bot.runtime.settler.settle_all()
                if clock._wakes_at <= now:
                    bot.runtime.backend.on_timer(0)
                is_asleep = clock._wakes_at < float("inf") and not clock._look_again
                if heard_all and is_asleep and not (clock._acting or bot.runtime.busy):
                    return
                await asyncio.sleep(min(tries, 20) / 1000)

    @asynccontextmanager
    async def _or_reported(self):
        try:
            async with asyncio.timeout(30):
                yield
        except TimeoutError:
            self._walk.report("stuck", f"the bot is never done with {[*self._bot.clock._acting]}")


async def let_time_pass(walk, chance):
    """A while passes, or all the time to the next scheduled post, or the host's clock is set."""
    stage, roll = walk.stage, chance.random()
    now = stage.host_time()
    if roll < 0.12:
        stage.host_ahead = chance.choice(_WRONG_BY)
        walk.note(f"the host's clock is set {stage.host_ahead} seconds ahead")
        return
    seconds = chance.choice(_SKIPS)
    if roll < 0.3 and (due := await walk.watch.read(lambda tx: walk.posts.next_due(tx, HOME, now))):
        seconds = max(1, min(due) - now + chance.choice(_LATE_BY))
    walk.note(f"{seconds} seconds pass")
    stage.skip(seconds)


@pytest.mark.parametrize("seed", SEEDS)
async def test_whatever_members_do(stage, database_url, seed, monkeypatch, caplog):
    monkeypatch.setattr(drawing, "chance", random.Random(seed))
    chance, walk, steps = random.Random(seed), Walk(stage), 0
    life = Life(walk, database_url)
    referee = walk.referee = Referee(walk, life.at_rest)

    def assert_sound():
        errors = [caplog.handler.format(r) for r in caplog.records if r.levelno >= logging.ERROR]
        if found := list(dict.fromkeys([*walk.violations, *errors])):
            told = [f"Seed {seed}, step {steps}:", *found, "It came after:", *walk.trail]
            pytest.fail("\n".join(told), pytrace=False)

    def not_reached():
        reached = {
            "every command": not walk.commands_never_run(),
            "a daily post": walk.posts.made["daily_post"],
            "a game night": walk.posts.made["game_night"],
            "a ping": walk.posts.made["pings"],
            "a second try": walk.ranks.second_tries,
            "a choice between games": referee.meaning.certain,
        }
        return [name for name, was_reached in reached.items() if not was_reached]

    while steps < STEPS or (not_reached() and steps < 3 * STEPS):
        async with life.running() as db:
            if steps:
                await walk.try_a_channel(chance)
                await walk.set_up(daily_post=chance.choice(("9am", "21:30")))
            else:
                await walk.move_in()
            for _ in range(_STEPS_A_LIFE):
                steps += 1
                await walk.step(chance)
                if steps % _STEPS_AN_AUDIT == 0:
                    await walk.audit.run(db, stage.host_time())
                if chance.random() < 0.12:
                    await let_time_pass(walk, chance)
                    await referee.look(closely=True)
                assert_sound()
        walk.note("the bot is restarted")
        stage.skip(chance.choice(_SKIPS))
    async with life.running() as db:
        await walk.try_a_channel()
        await walk.audit.run(db, stage.host_time())
    assert_sound()
    assert not not_reached()
    assert walk.audit.guesses_found > walk.audit.guesses_excused
    print(f"Seed {seed}: {walk.done.total()} actions, {dict(walk.posts.made)}, {referee.modes}")
    print("Never used:", *sorted(walk.never_done()))
