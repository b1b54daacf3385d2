"""Many members typing at once, under Discord's rate limits."""

import asyncio
import string

from tests.support.processes import eventually
from tests.support.storage import stored_game
from tests.support.unattended import all_sent, set_channel


async def test_thirty_people_typing_trip_no_limit_and_end_on_one_true_board(host):
    discord, letters = host.discord, string.ascii_uppercase[:25]
    await discord.set_message_content(True)
    bots = [await host.bot(CHAT_GUESSES="on") for _ in range(2)]
    await set_channel(discord, typed=True)
    first = await discord.host_game(string.ascii_lowercase)
    for number, letter in enumerate(letters):
        for user in range(1, 31, 5):
            await discord.say(letter if user < 10 else "go on", user=user + number % 5)
        await asyncio.sleep(0.22)
    await eventually(lambda: letters + "_" in masks(discord))
    await all_sent(host.database_url)
    assert masks(discord) == [letters + "_"] and first.deleted
    assert len((await stored_game(host.database_url)).moves) == 25
    assert not discord.refusals and not any("ERROR" in bot.log() for bot in bots)


def masks(discord):
    return [keyboard.mask.replace("↵", "") for keyboard in discord.keyboards()]
