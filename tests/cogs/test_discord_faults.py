"""Discord misbehaving, and members misbehaving through it."""

import asyncio
import time

import pytest

from tests.support.loopback import TOKEN, error
from tests.support.processes import eventually
from tests.support.storage import stored_game


@pytest.mark.parametrize("typed", [False, True], ids=["tap", "typed"])
async def test_no_error_repeats_a_move_or_sticks_a_channel(host, typed):
    discord = host.discord
    bot = await host.bot()
    faults = [
        (429, 0),
        (500, 0),
        (404, 10062),
        (400, 40060),
        (404, 10008),
        (403, 50013),
        (400, 200000),
    ]
    doomed = {}

    async def fail_once(request, call):
        return doomed.pop(call, None)

    async def play(channel, status, code):
        where = {"channel": channel, "user": channel}
        board = await discord.host_game("wombat", channel=channel)
        call = discord.command("guess", letter="w", **where) if typed else discord.press(board, "W")
        if code == 40060:  # an earlier attempt got through, as a deferral
            discord.acknowledge(call, 5 if typed else 6, {})
        doomed[call] = error(status, code, retry_after=0.05)
        await discord.send(call)
        await eventually(lambda: "W_____" in [m.mask for m in discord.keyboards(channel)])
        assert (await discord.tap(discord.keyboards(channel)[-1], "O")).mask == "WO____"
        assert (await stored_game(host.database_url, channel)).tries == {"w": 1, "o": 1}

    discord.intercept = fail_once
    await asyncio.gather(*(play(n, *fault) for n, fault in enumerate(faults, start=1)))
    assert "Traceback" not in bot.log()


async def test_a_rate_limited_reply_waits_as_long_as_it_is_told(host):
    discord, attempts = host.discord, []
    await host.bot()
    board = await discord.host_game("wombat")

    async def limit_once(*_):
        attempts.append(time.monotonic())
        return error(429, retry_after=0.2) if len(attempts) == 1 else None

    discord.intercept = limit_once
    assert (await discord.tap(board, "W")).mask == "W_____"
    assert attempts[1] - attempts[0] > 0.19


async def test_nothing_private_is_drawn_on_a_deferral_that_another_process_made(host):
    discord = host.discord
    await host.bot()
    board = await discord.host_game("wombat")
    before = (await discord.tap(board, "W")).text
    await discord.slash("hangman daily")
    guess, repeat = discord.command("guess", letter="e"), discord.press(board, "W", user=2)
    for call, deferral in ((guess, 5), (repeat, 6)):
        discord.acknowledge(call, deferral, {})
        assert (await discord.ask(call)).private
    assert discord.posts() == [board] and board.text == before


async def test_automod_gets_a_board_without_the_members_words(host):
    discord = host.discord
    await host.bot()
    board = await discord.host_game("wombat")

    async def automod(request, call):
        return error(400, 200000) if b"WOMBAT" in await request.read() else None

    discord.intercept = automod
    final = await discord.slash("guess", letter="wombat")
    assert final.mask == "WOMBAT" and "Solved!" in final.text and "Rematch" in final.buttons
    await eventually(lambda: not board.buttons)


async def test_a_stuck_reply_holds_up_nobody(host):
    discord, release = host.discord, asyncio.Event()
    await host.bot()
    board, other = await discord.host_game("wombat"), await discord.host_game("koala", channel=2)
    stuck = discord.press(board, "W")

    async def hold(request, call):
        if call is stuck:
            await release.wait()

    discord.intercept = hold
    await discord.send(stuck)
    assert (await discord.tap(other, "K")).mask == "K____"
    assert (await discord.tap(board, "O", user=2)).mask == "WO____"
    release.set()
    await stuck.answered
    await eventually(lambda: board.mask == "WO____")


async def test_a_dropped_gateway_resumes_and_the_replay_acts_once(host):
    discord = host.discord
    await host.bot()
    board = await discord.host_game("wombat")
    tap = discord.press(board, "W")
    await discord.ask(tap)
    (session,) = discord.sessions
    await session.socket.close(code=4000)
    await eventually(lambda: discord.sessions and discord.sessions != [session])
    await discord.send(tap)
    assert (await discord.tap(board, "O")).mask == "WO____"
    assert (await stored_game(host.database_url)).tries == {"w": 1, "o": 1}
    assert len(discord.identifies) == 1


async def test_forged_ids_are_refused_privately(host):
    discord = host.discord
    bot = await host.bot()
    board, other = await discord.host_game("wombat"), await discord.host_game("koala", channel=2)
    daily = await discord.slash("hangman daily", user=2)
    game = board.buttons["A"]["custom_id"].split(":")[2]
    for forged in (
        *("", "hm", "hm:nope", "key:1:0:a", "hm:key", "hm:key:1:0:a", "hm:key:-1:0:a"),
        *(f"hm:key:{'9' * 19}:0:a", f"hm:key:{game}:99:a", f"hm:key:{game}:0:wombat"),
        *(f"hm:{action}:{game}" for action in ("review", "share", "rematch", "next", "forget")),
        *(f"hm:answer:{game}:0", f"hm:pick:{game}:0:0", "hm:host:xx", "hm:page:year:1"),
        f"hm:reset:{2**60}",
        other.buttons["K"]["custom_id"],
        daily.buttons["E"]["custom_id"],
    ):
        refusal = await discord.tap(board, custom_id=forged or " ")
        assert refusal.private and "wombat" not in refusal.text.lower(), forged
    assert (await discord.slash("hangman vanished")).private
    assert not (await stored_game(host.database_url)).moves
    assert not (await stored_game(host.database_url, 2)).moves
    assert "ERROR" not in bot.log()


async def test_a_flood_slows_only_the_flooder(club, monkeypatch):
    monkeypatch.setattr("hangman_cogs.flood.BURST", 5)
    began = club.now()  # on a busy machine the simulated clock creeps on, which ends a flood
    club.bot.app.clock = lambda: began
    for _ in range(5):
        assert "How to play" in (await club.bob.slash("hangman help")).text
    assert (await club.bob.slash("hangman start")).refuses("too fast")
    board = await club.start("wombat")
    assert (await club.bob.tap(board, "W")).refuses("too fast")
    club.bot.app.clock = club.now
    await club.wait(1)
    assert (await club.bob.tap(board, "W")).mask == "W_____"


async def test_no_secret_reaches_the_log(host):
    discord = host.discord
    bot = await host.bot(LOG_LEVEL="DEBUG")
    board = await discord.host_game("xylophone")
    tap = discord.press(board, "A")

    async def leak(request, call):
        return error(404, 10062, message=f"{TOKEN} /webhooks/1/{tap.event['token']}")

    discord.intercept = leak
    await discord.send(tap)
    await eventually(lambda: "not delivered" in bot.log())
    assert not any(s in bot.log().lower() for s in (TOKEN, "xylophone", "interaction-token"))


async def test_a_private_board_is_never_reached_through_a_public_deferral(host):
    discord = host.discord
    bot = await host.bot()
    first = await discord.slash("hangman daily")
    second = await discord.slash("guess", letter="e")
    await eventually(lambda: not first.buttons)

    slow = discord.command("guess", letter="a")
    discord.acknowledge(slow, 5, {})
    deleting = asyncio.Event()

    async def hold_the_deletion(request, call):
        if request.method == "DELETE":
            deleting.set()
            await asyncio.Event().wait()

    discord.intercept = hold_the_deletion
    await discord.send(slow)
    await deleting.wait()
    bot.kill()
    await bot.wait()
    await host.bot()
    assert second.private and (await discord.slash("guess", letter="o")).private
    await discord.quiet(0.3)
    assert [message.text for message in discord.posts()] == [""]
