"""What the clock posts, across kills and with two processes."""

import asyncio
import time

import pytest

from hangman.model.settings import Channel, ChannelSettings
from hangman.model.timer import Due, Timer
from hangman.storage import channels, timers
from tests.support.payloads import GUILD
from tests.support.processes import eventually
from tests.support.storage import connected, rows
from tests.support.unattended import (
    all_sent,
    end_holds,
    far_off,
    make_due,
    set_channel,
    wake_clock,
)


@pytest.fixture
def host(host, database_url):
    host.database_url = database_url
    return host


async def is_trial(request):
    """The post and deletion that prove a channel when a feature is switched on."""
    return request.method == "DELETE" or b"Checking this channel" in await request.read()


def hang_posting(hung):
    async def hook(request, call):
        if call is None and request.method == "POST" and not await is_trial(request):
            hung.append(request)
            await asyncio.Event().wait()

    return hook


async def kill_and_restart(host, bot, **settings):
    bot.kill()
    await bot.wait()
    host.discord.intercept = host.discord.afterwards = None
    await end_holds(host.database_url)
    return await host.bot(**settings)


async def test_kills_just_before_and_just_after_discord_acts(host):
    discord, url, (time_of_day, night), hung = host.discord, host.database_url, far_off(), []
    bot = await host.bot()
    discord.intercept = hang_posting(hung)
    await set_channel(discord, 1, daily_post=time_of_day)
    await set_channel(discord, 2, game_night=night)
    await make_due(url, "daily_post", "game_night")
    await set_channel(discord, 3, autoplay=True)
    await eventually(lambda: len(hung) == 3)
    bot.kill()
    await bot.wait()

    discord.intercept, discord.afterwards = None, hang_posting(hung)
    await end_holds(url)
    bot = await host.bot()
    await eventually(lambda: len(hung) == 6)
    (race,), (board,) = discord.posts(2), discord.posts(3)
    await discord.tap(race, "Play", user=2)
    await discord.tap(board, "E")

    await kill_and_restart(host, bot)
    await all_sent(url)
    assert [len(discord.posts(channel)) for channel in (1, 2, 3)] == [1, 1, 1]
    assert "member2" in race.text and discord.keyboards(3) == [board]
    waiting = await rows(url, "SELECT kind FROM timers WHERE scheduled = 1 ORDER BY kind")
    assert [kind for (kind,) in waiting] == ["daily_post", "game_night", "race_start"]


async def test_a_kill_while_a_board_moves_down_leaves_one_keyboard(host):
    discord, hung = host.discord, []
    await discord.set_message_content(True)
    bot = await host.bot(CHAT_GUESSES="on")
    await set_channel(discord, typed=True)
    old = await discord.host_game("wombat")

    async def hang_deleting(request, call):
        if request.method == "DELETE":
            hung.append(request)
            await asyncio.Event().wait()

    discord.intercept = hang_deleting
    for text in ["so anyway"] * 9 + ["w"]:
        await discord.say(text)
    await eventually(lambda: hung)
    await kill_and_restart(host, bot, CHAT_GUESSES="on")
    await all_sent(host.database_url)
    assert old.deleted and [board.mask for board in discord.keyboards()] == ["W_____"]


async def test_a_board_tapped_before_it_was_noted_is_kept(host):
    discord, tapped = host.discord, asyncio.Event()
    await host.bot()

    async def until_tapped(request, call):
        if call is None and not await is_trial(request):
            await tapped.wait()

    discord.afterwards = until_tapped
    await set_channel(discord, autoplay=True)
    (board,) = await eventually(discord.keyboards)
    await discord.tap(board, "E")
    tapped.set()
    await all_sent(host.database_url)
    assert discord.keyboards() == [board]


async def test_two_processes_share_the_global_limit_and_post_each_once(host, count=200):
    discord, url = host.discord, host.database_url
    bots = [await host.bot(), await host.bot()]
    board, now = await discord.host_game("wombat", channel=count + 1), int(time.time())
    today, numbers = time.strftime("%Y-%m-%d", time.gmtime(now)), range(1, count + 1)

    async def schedule(tx):
        for n in numbers:
            await channels.save(tx, Channel(n, GUILD + n, ChannelSettings(daily_post=1439)), now)
            await timers.put(tx, Timer(Due.DAILY_POST, n, GUILD + n, n, now, today))

    async with connected(url) as db:
        await db.transact(schedule, 0)
    await wake_clock(discord)
    await eventually(lambda: discord.channel_requests)
    assert (await discord.tap(board, "W")).mask == "W_____"
    assert len(discord.channel_requests) < count
    await all_sent(url)

    assert {len(discord.posts(n)) for n in numbers} == {1}
    times = [at for at, _, _ in discord.channel_requests]
    # If this process stalls, it is handed together the calls that were sent apart.
    held_up = 24
    assert len(times) - held_up <= 42 * (times[-1] - times[0])
    assert discord.refusals.total() <= held_up
    assert not any("ERROR" in bot.log() for bot in bots)
