"""SIGKILL and SIGTERM under load."""

import asyncio
import itertools
import random

from tests.support.load import assert_whole, keep_playing
from tests.support.processes import eventually
from tests.support.storage import locked, rows, stored_game


async def test_six_kills_lose_no_answered_guess(host):
    moments, users, answered = random.Random(7), itertools.count(1000), []
    for _ in range(6):
        bot, enough = await host.bot(), len(answered) + moments.randrange(60, 150)
        load = [
            asyncio.create_task(keep_playing(host.discord, n + 1, users, answered))
            for n in range(20)
        ]
        await eventually(lambda enough=enough: len(answered) >= enough)
        await asyncio.sleep(moments.random() / 100)
        bot.kill()
        await bot.wait()
        for player in load:
            player.cancel()
    await assert_whole(host.database_url, answered)
    assert await rows(host.database_url, "PRAGMA integrity_check") == [("ok",)]


async def test_two_shard_processes_on_postgres_and_one_is_killed(host, postgres_url):
    discord, users, answered = host.discord, itertools.count(1000), ([], [])
    host.database_url = postgres_url
    guilds = [2**60, 2**60 + 2**22]
    discord.guilds = dict.fromkeys(guilds, "available")
    first, second = await asyncio.gather(*(host.bot(SHARD_COUNT=2, SHARD_IDS=n) for n in (0, 1)))
    await eventually(lambda: len(discord.sessions) == 2 and discord.commands)
    assert discord.requests["PUT"] == 1

    def play_on(shard):
        game = keep_playing(discord, shard + 1, users, answered[shard], guilds[shard])
        return asyncio.create_task(game)

    load = [play_on(0), play_on(1)]
    await eventually(lambda: min(map(len, answered)) > 40)
    second.kill()
    load.pop().cancel()
    target = max(map(len, answered)) + 40
    await eventually(lambda: len(answered[0]) > target)
    await host.bot(SHARD_COUNT=2, SHARD_IDS=1)
    load.append(play_on(1))
    await eventually(lambda: len(answered[1]) > target)
    for player in load:
        player.cancel()
    await discord.quiet(0.3)
    await assert_whole(postgres_url, [*answered[0], *answered[1]])
    assert "ERROR" not in first.log()


async def test_sigterm_finishes_what_is_in_flight(host):
    discord = host.discord
    bot = await host.bot()
    board = await discord.host_game("wombat")
    async with locked(host.database_url):
        tap = discord.press(board, "W")
        await discord.send(tap)
        await discord.slash("hangman help")
        bot.terminate()
        await eventually(lambda: not discord.sessions)
        bot.terminate()
    assert await bot.wait() == 0
    assert tap.answered.result().mask == "W_____" and "Traceback" not in bot.log()


async def test_sigterm_does_not_wait_for_a_reply_that_hangs(host):
    discord, hung = host.discord, asyncio.Event()
    bot = await host.bot()
    board = await discord.host_game("wombat")

    async def hang(request, call):
        hung.set()
        await asyncio.Event().wait()

    discord.intercept = hang
    await discord.send(discord.press(board, "W"))
    await hung.wait()
    bot.terminate()
    await eventually(lambda: bot.returncode is not None)
    assert bot.returncode == 0
    assert (await stored_game(host.database_url)).tries == {"w": 1}
