"""The Message Content Intent, and what becomes of the chat that it lets in."""

from hangman.storage import sqlite_path
from tests.support import payloads
from tests.support.processes import eventually, free_port
from tests.support.storage import stored_game
from tests.support.unattended import set_channel

CURE = "turn on Message Content Intent"


async def test_with_the_toggle_off_it_starts_without_and_says_why(host):
    discord = host.discord
    bot = await host.bot(CHAT_GUESSES="on")
    assert bot.log().count(CURE) == 1 and len(discord.identifies) == 1
    assert "cannot read chat" in (await set_channel(discord, typed=True)).text
    assert "Solve" in (await discord.slash("hangman start")).buttons
    assert CURE in (await host.run("doctor", CHAT_GUESSES="on")).out
    await discord.set_message_content(True)
    assert CURE not in (await host.run("doctor", CHAT_GUESSES="on")).out


async def test_it_carries_on_when_the_toggle_is_withdrawn(host):
    discord = host.discord
    await discord.set_message_content(True)
    bot = await host.bot(CHAT_GUESSES="on", METRICS_PORT=free_port())
    await set_channel(discord, typed=True)
    board = await discord.host_game("wombat")
    await discord.tap(board, "W")
    await discord.set_message_content(False)
    await eventually(lambda: [session.intents for session in discord.sessions] == [1])
    assert (await discord.tap(board, "O")).mask == "WO____"
    assert "cannot read chat" in (await set_channel(discord)).text
    await set_channel(discord, 2, autoplay=True)
    await eventually(lambda: discord.keyboards(2))
    await discord.quiet(0.6)
    bot.terminate()
    assert await bot.wait() == 0
    assert bot.log().count(CURE) == 1 and "Traceback" not in bot.log()


async def test_chat_is_never_logged_or_stored_and_only_members_new_messages_count(host):
    discord = host.discord
    await discord.set_message_content(True)
    bot = await host.bot(CHAT_GUESSES="on", LOG_LEVEL="DEBUG")
    await set_channel(discord, typed=True)
    board = await discord.host_game("wombat")
    await discord.host_game("wombat", channel=2)
    for channel in (1, 2):
        for text in ("gossipy", "some gossipy words", "gossipy " * 200):
            await discord.say(text, user=31337, channel=channel)
    await discord.say("a", channel=2)
    await discord.say("a", author=payloads.user(5) | {"bot": True})
    await discord.say("a", webhook_id="5")
    await discord.say("a", type=18)  # the name of a new thread
    edited = payloads.chat(discord.new_id(), 1, 1, "a") | {"guild_id": str(payloads.GUILD)}
    await discord.sessions[0].dispatch("MESSAGE_UPDATE", edited)
    await discord.say("w", type=19)  # a reply
    await eventually(lambda: board.mask == "W_____")
    bot.terminate()
    await bot.wait()
    assert (await stored_game(host.database_url)).tries == {"w": 1}
    assert not (await stored_game(host.database_url, 2)).moves
    files = host.folder.glob(sqlite_path(host.database_url).name + "*")
    kept = b"".join(file.read_bytes() for file in files) + bot.log().encode()
    assert b"wombat" in kept and b"gossipy" not in kept and b"member31337" not in kept
