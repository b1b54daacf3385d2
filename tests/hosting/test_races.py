"""Races in real processes, on both databases."""

import asyncio
import itertools
import time

import pytest

from tests.support.payloads import MANAGER
from tests.support.processes import eventually
from tests.support.storage import rows
from tests.support.unattended import all_sent, end_holds, make_due, write


@pytest.fixture
def host(host, database_url):
    host.database_url = database_url
    return host


async def start_race(discord):
    """Its one puzzle is "yak"."""
    file = discord.attach("list.txt", b"yak")
    await discord.slash("hangman-admin pack import", user=MANAGER, name="pets", file=file)
    return await discord.slash("hangman race", pack="pets", rounds=1)


async def run(discord, race, user, keys):
    board = await discord.tap(race, "Play", user=user)
    assert board.private
    for key in keys:
        assert await discord.tap(board, key, user=user) is board
    return board


def leaders(race):
    return [line.split("member")[1][:3] for line in race.text.splitlines() if "member" in line]


def is_paced(race):
    _, *edits = race.written_at
    return all(later - earlier > 1.99 for earlier, later in itertools.pairwise(edits))


async def pass_deadline(url):
    now = int(time.time())
    for table in ("series", "games"):
        await write(url, f"UPDATE {table} SET deadline = $1", now)
    await make_due(url, "series")


async def test_fifty_members_at_once(host):
    discord, url = host.discord, host.database_url
    bot = await host.bot()
    race = await start_race(discord)
    before = set(discord.calls)
    keys = dict.fromkeys(range(101, 151), "ZQYAK") | {150: "YAK", 120: "ZYAK"}
    await asyncio.gather(*(run(discord, race, user, keys[user]) for user in keys))
    await all_sent(url)
    taps = [call for token, call in discord.calls.items() if token not in before]
    # A board is drawn again if the next tap overtakes Discord's answer to the last.
    assert sum(call.requests - call.deferred for call in taps) <= 1.05 * len(taps)
    assert leaders(race)[:2] == ["150", "120"] and "yak" not in race.text.lower()
    assert is_paced(race) and not discord.refusals and not discord.channel_requests
    assert await rows(url, "SELECT COUNT(*) FROM results WHERE points > 0") == [(50,)]
    await discord.tap(race, "End")
    assert "50" in race.text.lower().partition("yak")[2] and "ERROR" not in bot.log()


async def test_a_kill_in_the_middle_and_a_deadline_that_passes_while_it_is_down(host):
    discord, url = host.discord, host.database_url
    bot = await host.bot()
    race = await start_race(discord)
    quick, slow = await run(discord, race, 101, "ZY"), await run(discord, race, 102, "YA")
    bot.kill()
    await bot.wait()
    await end_holds(url)

    bot = await host.bot()
    await eventually(lambda: leaders(race) == ["102", "101"])
    assert (await discord.tap(quick, "A", user=101)).mask == "YA_"
    assert (await run(discord, race, 101, "K")).mask == "YAK"
    bot.kill()
    await bot.wait()
    await end_holds(url)
    await pass_deadline(url)
    # It was down for longer than a token lasts.
    discord.expire_tokens()
    await write(url, "UPDATE series SET post_at = post_at - 900")
    await write(url, "UPDATE games SET board_at = board_at - 900")

    await host.bot()
    await eventually(lambda: "Rematch" in race.buttons)
    assert leaders(race) == ["101", "102"] and "yak" in race.text.lower()
    await discord.tap(slow, "K", user=102)
    assert await rows(url, "SELECT user_id FROM results") == [(101,)]
    assert not discord.refusals


async def test_two_processes_keep_one_race(host):
    discord, url = host.discord, host.database_url
    bots = [await host.bot(), await host.bot()]
    race = await start_race(discord)
    keys = {user: "ZQXJVW"[: user - 101] + "YAK" for user in range(101, 108)}
    await asyncio.gather(*(run(discord, race, user, keys[user]) for user in keys))
    await pass_deadline(url)
    await eventually(lambda: "Rematch" in race.buttons)
    await all_sent(url)
    assert leaders(race) == list(map(str, keys)) and is_paced(race)
    entrants = await rows(url, "SELECT solved, misses FROM entrants ORDER BY user_id")
    assert entrants == [(1, misses) for misses in range(7)]
    assert discord.posts() == [race] and not any("ERROR" in bot.log() for bot in bots)
