"""A Discord that fails two calls in five, before or after acting on them."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

from tests.support.loopback import dropped, error
from tests.support.processes import eventually
from tests.support.storage import stored_game

FAULTS = [(hook, fault) for fault in ("reset", "500") for hook in ("intercept", "afterwards")]
STEPS = [("tap", "W"), ("guess", "O"), ("tap", "M"), ("guess", "B")]


def make_unreliable(discord, fault_in, most_500s):
    """`fault_in` gives each channel's. The library waits longer after each 500 of one call."""
    chance, failed = random.Random(0), Counter()

    def hook_named(name):
        async def hook(request, call):
            channel = call.channel if call else int(request.match_info["channel"])
            where, fault = fault_in[channel]
            if where != name or chance.random() >= 0.4:
                return None
            if fault == "reset":
                return dropped(request)
            if failed[channel] >= most_500s:
                return None
            failed[channel] += 1
            failed[request.path] += 1
            # Its third attempt comes after the three seconds that a first response has.
            if call and failed[request.path] == 2 and not call.acknowledged:
                call.expired = True
            return error(500)

        return hook

    discord.intercept, discord.afterwards = hook_named("intercept"), hook_named("afterwards")


async def play(discord, channel):
    for how, letter in STEPS:
        if how == "tap":
            call = discord.press(discord.keyboards(channel)[-1], letter, user=channel)
        else:
            call = discord.command("guess", letter=letter, channel=channel, user=channel)
        await discord.send(call)
        with suppress(TimeoutError):  # a member does not wait for ever
            await eventually(call.answered.done, 1.5)


async def masks_after_faults(host, fault_in, most_500s, seconds=30):
    discord = host.discord
    await host.bot()
    await asyncio.gather(*(discord.host_game("wombat", channel=channel) for channel in fault_in))
    make_unreliable(discord, fault_in, most_500s)
    await asyncio.gather(*(play(discord, channel) for channel in fault_in))

    def masks():
        return {channel: [b.mask for b in discord.keyboards(channel)] for channel in fault_in}

    with suppress(TimeoutError):
        await eventually(lambda: all(each == ["WOMB__"] for each in masks().values()), seconds)
    return masks()


async def test_no_board_stays_stale_and_no_keyboard_is_doubled(host):
    fault_in = dict(enumerate(FAULTS * 3, start=1))
    masks = await masks_after_faults(host, fault_in, most_500s=2)
    assert masks == {channel: ["WOMB__"] for channel in fault_in}
    for channel in fault_in:
        assert (await stored_game(host.database_url, channel)).tries == dict.fromkeys("womb", 1)


async def test_a_board_that_arrived_is_kept_though_its_edit_is_never_confirmed(host):
    discord = host.discord
    bot = await host.bot()
    await discord.host_game("wombat")
    guess = discord.command("guess", letter="w")

    async def lose_the_answer(request, call):
        # Only the retry gets through, and is told that the first attempt arrived.
        lost = call is guess and call.requests != 2 and "not delivered" not in bot.log()
        return dropped(request) if lost else None

    discord.afterwards = lose_the_answer
    board = await discord.ask(guess)
    await eventually(lambda: discord.keyboards() == [board] and "not delivered" in bot.log())


async def test_a_file_and_a_menu_survive_a_reset(host):
    discord, tried = host.discord, set()
    await host.bot()
    board = await discord.slash("hangman start", language="ru")

    async def reset_once(request, call):
        first = call not in tried
        tried.add(call)
        return dropped(request) if first else None

    discord.intercept = reset_once
    letter = board.menus[0]["options"][0]["label"]
    await discord.ask(discord.choose(board, letter))
    assert list((await stored_game(host.database_url)).tries) == [letter.lower()]
    file = discord.attach("list.txt", b"wombat")
    await discord.slash("hangman-admin pack import", user=999, name="pets", file=file)
    exported = await discord.slash("hangman-admin pack export", user=999, name="pets")
    await eventually(lambda: b"wombat" in b"".join(exported.files.values()))
