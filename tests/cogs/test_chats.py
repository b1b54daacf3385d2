"""A group chat, where the bot is installed on a member's account and has no permission."""

import time

from hangman.admin import privacy
from hangman.storage.shards import Shards
from tests.support.storage import connected, everything

CHAT, OTHER_CHAT, ANN, BOB = 770_077, 880_088, 5_550_001, 5_550_002


async def in_chat(discord, call):
    event = call.event
    event["user"] = event.pop("member")["user"]
    del event["guild_id"], event["guild_locale"]
    event |= {"context": 2, "channel": {"id": event["channel_id"], "type": 3}}
    return await discord.ask(call)


async def test_a_chat_keeps_its_own_standings_until_a_year_after_its_last_game(host):
    discord = host.discord
    await host.bot()

    def say(name, user=ANN, channel=CHAT, **options):
        return in_chat(discord, discord.command(name, user=user, channel=channel, **options))

    async def named(*ids):
        stored = await everything(host.database_url)
        return {name for name, rows in stored.items() for id_ in ids if str(id_) in str(rows)}

    for user in (ANN, BOB):
        board = await say("hangman daily", user)
        for letter in "eariotnslcudpmhgbfywkvxzjq":
            if "Solve" in board.buttons:
                board = await say("guess", user, letter=letter)
    assert "Solved here today" in board.text and "of 2" in board.text
    form = discord.command("hangman host", user=ANN, channel=CHAT)
    await in_chat(discord, form)
    await in_chat(discord, discord.submit(form, user=ANN, secret="wombat"))
    won = await say("guess", BOB, letter="wombat")
    assert f"member{ANN} 0–1 member{BOB}" in won.text and "Your turn" in won.buttons
    table = (await say("hangman leaderboard")).text
    assert f"member{ANN} ·" in table and f"member{BOB} ·" in table
    assert "No points yet" in (await say("hangman leaderboard", channel=OTHER_CHAT)).text

    question = await say("hangman forget", BOB)
    await in_chat(discord, discord.press(question, "Delete my data", user=BOB))
    assert await named(BOB) == set() and {"standings", "names"} <= await named(CHAT)
    for days in (364, 366):
        async with connected(host.database_url) as db:
            then = int(time.time()) + days * 86_400
            await privacy.reconcile_servers(db, Shards([0], 1), set(), then)
            await privacy.prune(db, then)
        assert bool(await named(CHAT) - {"timers"}) == (days == 364)
