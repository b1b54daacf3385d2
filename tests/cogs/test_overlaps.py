"""The bot as a real process, with members acting at once and Discord repeating itself."""

import asyncio
import random
import string

import pytest

from tests.support.processes import eventually
from tests.support.storage import rows, stored_game


@pytest.fixture
def host(host, database_url):
    host.database_url = database_url
    return host


def shuffle_replies(discord):
    delays = random.Random(1)

    async def delay(request, call):
        await asyncio.sleep(delays.random() * 0.2)

    discord.intercept = delay


def masks(discord):
    return [keyboard.mask.replace("↵", "") for keyboard in discord.keyboards()]


async def all_at_once(discord, calls):
    return await asyncio.gather(*map(discord.ask, calls))


async def test_fifty_members_tap_at_once(host):
    discord = host.discord
    await host.bot()
    board = await discord.host_game("abcdefghijklmnopqrstuvwxy")
    shuffle_replies(discord)
    taps = [discord.press(board, string.ascii_uppercase[n % 25], user=n + 1) for n in range(50)]
    replies = await all_at_once(discord, taps)
    assert sum(reply.private for reply in replies) == 25

    game = await stored_game(host.database_url)
    assert sorted(move.guess for move in game.moves) == list(game.puzzle.answer)
    scored = await rows(
        host.database_url, "SELECT user_id, wins FROM tallies WHERE mode = 'hosted'"
    )
    assert sorted(scored) == sorted((player, 1) for player in game.players)
    await discord.quiet(0.4)
    await eventually(lambda: "You got it" in board.text)


async def test_typed_guesses_and_taps_at_once_settle_on_one_true_keyboard(host):
    discord = host.discord
    await host.bot()
    board = await discord.host_game(string.ascii_lowercase)
    shuffle_replies(discord)
    calls = [
        discord.press(board, letter, user=n + 1)
        if n % 2
        else discord.command("guess", letter=letter)
        for n, letter in enumerate(string.ascii_uppercase[:25])
    ]
    await all_at_once(discord, calls)
    await discord.quiet(0.4)
    await eventually(lambda: masks(discord) == [string.ascii_uppercase[:25] + "_"])


async def test_simultaneous_starts_and_rematches_make_one_game(host):
    discord, url = host.discord, host.database_url
    await host.bot()
    await all_at_once(discord, [discord.command("hangman start", user=n + 1) for n in range(20)])
    assert await rows(url, "SELECT COUNT(*) FROM games") == [(1,)]
    await discord.quiet(0.4)
    await eventually(lambda: len(discord.keyboards()) == 1)
    final = await discord.slash("guess", letter=(await stored_game(url)).puzzle.answer)
    replies = await all_at_once(
        discord, [discord.press(final, "Rematch", user=n + 1) for n in range(20)]
    )
    assert sum(not reply.private for reply in replies) == 1
    assert await rows(url, "SELECT COUNT(*) FROM games") == [(2,)]


async def test_two_processes_and_repeated_deliveries_act_once(host):
    discord = host.discord
    old, new = await host.bot(), await host.bot()
    board = await discord.host_game(string.ascii_lowercase)
    shuffle_replies(discord)
    taps = [discord.press(board, letter) for letter in "ABCDEFGHIJKL"]
    assert not any(reply.private for reply in await all_at_once(discord, taps + taps))
    # Now each process hears only half, and neither knows of the other's replies.
    await asyncio.gather(
        *(
            discord.ask(discord.press(board, letter), [discord.sessions[n % 2]])
            for n, letter in enumerate("MNOPQRSTUVWX")
        )
    )
    await discord.quiet(0.4)
    await eventually(lambda: masks(discord) == [string.ascii_uppercase[:24] + "__"])
    assert set((await stored_game(host.database_url)).tries.values()) == {1}
    assert "ERROR" not in old.log() + new.log()
