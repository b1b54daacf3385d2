"""Replies that were meant for the channel, and that Discord shows to one member alone."""

import pytest

from tests.support.payloads import MANAGER
from tests.support.processes import eventually
from tests.support.storage import rows
from tests.support.unattended import all_sent

HIDDEN = 7
TAKEN_BACK = "taken it back"


@pytest.fixture
async def discord(host):
    host.discord.forced_private.add(HIDDEN)
    host.discord.permissions.update(dict.fromkeys(range(1, 9), 0))
    bot = await host.bot()
    file = host.discord.attach("list.txt", b"wombat")
    await host.discord.slash("hangman-admin pack import", user=MANAGER, name="pets", file=file)
    yield host.discord
    assert "ERROR" not in bot.log() and not host.discord.refusals


async def test_what_needs_an_audience_is_taken_back(host, discord):
    form = discord.command("hangman host", user=HIDDEN)
    await discord.ask(form)
    discord.forced_private.add(MANAGER)
    replies = [
        await discord.ask(discord.submit(form, user=HIDDEN, secret="koala")),
        await discord.slash("hangman race", user=HIDDEN),
        await discord.slash("hangman-admin assign", user=MANAGER, pack="pets"),
    ]
    await eventually(lambda: all(TAKEN_BACK in reply.text for reply in replies))
    assert not any(reply.buttons for reply in replies)
    for table in ("games", "series", "results"):
        assert not await rows(host.database_url, f"SELECT * FROM {table}")
    assert "Play" in (await discord.slash("hangman race")).buttons
    assert not (await discord.slash("hangman start")).private


async def test_the_channel_keeps_its_board_and_sees_the_hidden_moves(host, discord):
    boards = [
        await discord.host_game("wombat", channel=1),
        await discord.slash("hangman start", pack="pets", channel=2),
        await discord.slash("hangman match", pack="pets", rounds=1, channel=3),
    ]

    async def all_show(mask):
        await eventually(lambda: all("```" in b.text and b.mask == mask for b in boards))
        assert [discord.posts(board.channel) for board in boards] == [[board] for board in boards]

    for board in boards:
        await discord.slash("hangman board", user=HIDDEN, channel=board.channel)
        copy = await discord.slash("guess", letter="w", user=HIDDEN, channel=board.channel)
        await eventually(lambda copy=copy: "only to you" in copy.text)
        assert (await discord.tap(copy, "O", user=HIDDEN)).mask == "WO____"
    await all_show("WO____")
    for board in boards:
        assert (await discord.tap(board, "M")).mask == "WOM___"
        await discord.slash("guess", letter="wombat", user=HIDDEN, channel=board.channel)
    await all_show("WOMBAT")


async def test_a_game_that_one_can_play_alone_plays_to_its_end(host, discord):
    starts = [
        ("hangman start", {"pack": "pets"}),
        ("hangman start", {"pack": "pets", "solo": True}),
        ("hangman match", {"pack": "pets", "rounds": 1}),
        ("hangman survival", {"pack": "pets"}),
    ]
    for channel, (command, options) in enumerate(starts, start=1):
        board = await discord.slash(command, user=HIDDEN, channel=channel, **options)
        if command != "hangman survival":
            await eventually(lambda board=board: "only to you" in board.text)
        for key in "WOMBAT":
            await discord.tap(board, key, user=HIDDEN)
        await eventually(lambda board=board: board.mask == "WOMBAT")

    daily = await discord.slash("hangman daily", user=HIDDEN, channel=5)
    await discord.tap(daily, "E", user=HIDDEN)
    assert daily.buttons["E"]["disabled"]
    form = discord.command("hangman challenge", user=HIDDEN, channel=6)
    await discord.ask(form)
    challenge = await discord.ask(discord.submit(form, user=HIDDEN, secret="eat"))
    await eventually(lambda: len(challenge.written_at) > 1)
    assert all(message.private for message in discord.messages)


async def test_others_can_join_a_shared_game_that_began_hidden(host, discord):
    hidden = await discord.slash("hangman start", pack="pets", user=HIDDEN)
    await eventually(lambda: "only to you" in hidden.text)
    await discord.tap(hidden, "W", user=HIDDEN)
    await all_sent(host.database_url)
    assert hidden.text.count("only to you") == 1
    board = await discord.slash("guess", letter="o")
    await all_sent(host.database_url)
    assert board.mask == "WO____" and discord.keyboards() == [board]
    assert "only to you" not in board.text
    await discord.slash("hangman stop", user=HIDDEN)
    await eventually(lambda: "wombat" in board.text.lower())
