"""What the bot does where Discord's behaviour is undocumented, and how a host finds out."""

import asyncio

import pytest

from tests.support.loopback import VIEW, error
from tests.support.payloads import MANAGER
from tests.support.processes import eventually
from tests.support.storage import rows, stored_game
from tests.support.unattended import far_off, set_channel, write

NOT_ITS_AUTHOR = 403, 50005


def refuse_replies_by_channel(discord, refusal):
    """A Discord on which an interaction's reply cannot be reached through the channel."""

    async def hook(request, call):
        replies = {each.original.id for each in discord.calls.values() if each.original}
        return error(*refusal) if int(request.match_info.get("message", 0)) in replies else None

    return hook


async def press_test(discord, channel):
    """The marks of the report's seven steps, and its text."""
    await discord.tap(await set_channel(discord, channel), "Test this channel", user=MANAGER)
    (report,) = await eventually(
        lambda: [m for m in discord.messages if m.channel == channel and "Test again" in m.buttons]
    )
    assert report.private and not discord.posts(channel)
    return "".join(
        line[0] for line in report.text.split("\n") if line[:1] in "✅❌➖" and line
    ), report.text


async def test_the_channel_test_does_each_step_and_gives_its_cure(host):
    discord = host.discord
    bot = await host.bot()
    marks, text = await press_test(discord, 1)
    assert marks == "✅" * 7 and "Everything works" in text
    assert [call[1] for call in discord.channel_requests] == ["PATCH", "POST", "PATCH", "DELETE"]

    discord.permissions[2] = VIEW
    marks, text = await press_test(discord, 2)
    assert marks == "✅✅➖✅❌➖➖" and "Send Messages" in text and "permissions=" in text

    discord.intercept = refuse_replies_by_channel(discord, NOT_ITS_AUTHOR)
    marks, text = await press_test(discord, 3)
    assert marks == "✅✅❌✅✅✅✅" and "error 50005" in text and "Everything works" not in text

    discord.forced_private.add(MANAGER)
    marks, text = await press_test(discord, 4)
    assert marks == "❌✅➖✅✅✅✅" and "Use External Apps" in text
    assert "ERROR" not in bot.log()


async def test_a_channel_that_reports_the_permission_and_refuses_is_refused_with_the_cure(host):
    discord, (time, _) = host.discord, far_off()
    await host.bot()

    async def no_access(request, call):
        return None if call else error(403, 50001)

    def in_channel_of_type(kind, call):
        call.event["channel"]["type"] = kind
        return call

    discord.intercept = no_access
    for kind, cure in ((12, "private thread"), (2, "Connect"), (0, "error 50001")):
        command = discord.command("hangman-admin channel", user=MANAGER, daily_post=time)
        assert cure in (await discord.ask(in_channel_of_type(kind, command))).text
    assert not await rows(host.database_url, "SELECT * FROM channels")

    opened = discord.press(await set_channel(discord), "Set up", user=MANAGER)
    await discord.ask(opened)
    chosen = {"features": "game_night", "daily_post": "420", "daily_days": "6"}
    chosen |= {"game_night": "9840", "timezone": "São Paulo"}
    refusal = await discord.ask(discord.submit(opened, user=MANAGER, **chosen))
    reopened = discord.press(refusal, "Try again", user=MANAGER)
    await discord.ask(reopened)
    boxes = [label["component"] for label in reopened.form["components"]]
    assert chosen == {
        box["custom_id"]: box.get("value")
        or "".join(option["value"] for option in box["options"] if option.get("default"))
        for box in boxes
    }
    discord.intercept = None
    told = await discord.ask(discord.submit(reopened, user=MANAGER, **chosen))
    assert "Sunday 20:00" in told.text and "Sao Paulo" in told.text and not discord.posts()


async def test_a_board_that_cannot_be_edited_is_posted_afresh_and_pauses_nothing(host):
    """Its token is refused, and then the channel's endpoint, each channel in another way."""
    discord, refusals = host.discord, {1: NOT_ITS_AUTHOR, 2: (403, 50013), 3: (404, 10008)}
    refusals |= {4: (400, 30046), 5: None}
    await discord.set_message_content(True)
    await host.bot(CHAT_GUESSES="on")
    boards = {}
    for channel in refusals:
        await set_channel(discord, channel, typed=True)
        boards[channel] = await discord.host_game("wombat", channel=channel)
    await discord.quiet(0.3)

    async def refuse(request, call):
        refusal = refusals.get(int(request.match_info.get("channel", 0)))
        return refusal and await refuse_replies_by_channel(discord, refusal)(request, call)

    discord.intercept = refuse
    discord.expire_tokens()
    await write(host.database_url, "UPDATE games SET board_at = board_at - 60")
    for channel in refusals:
        await discord.say("w", channel=channel, user=channel)
    await eventually(lambda: all(discord.keyboards(n)[-1].mask == "W_____" for n in refusals))
    assert discord.keyboards(5) == [boards[5]]
    assert (await discord.tap(boards[1], "O", user=2)).mask == "WO____"
    assert not await rows(host.database_url, "SELECT 1 FROM channels WHERE paused IS NOT NULL")


@pytest.mark.parametrize("afterwards", [(404, 10062), (400, 40060)], ids=["dead", "spent"])
async def test_a_refused_first_reply_that_cannot_be_sent_again(host, afterwards):
    discord, doomed = host.discord, {}
    bot = await host.bot()

    async def refuse_then_forget(request, call):
        if call in doomed and request.path.endswith("/callback"):
            refusal, doomed[call] = doomed[call], afterwards
            return error(*refusal)
        return None

    async def play(channel, make_call):
        board = await discord.host_game("wombat", channel=channel)
        doomed[call := make_call(board)] = 400, 200000
        await discord.send(call)
        await eventually(lambda: board.mask == "W_____")
        assert (await discord.tap(board, "O")).mask == "WO____"
        assert (await stored_game(host.database_url, channel)).tries == {"w": 1, "o": 1}

    discord.intercept = refuse_then_forget
    await asyncio.gather(
        play(1, lambda board: discord.press(board, "W")),
        play(2, lambda _: discord.command("guess", letter="w", channel=2)),
    )
    doomed[start := discord.command("hangman start", channel=3)] = 400, 200000
    await discord.send(start)
    await eventually(lambda: start.requests > 1)
    assert "Solve" in (await discord.slash("hangman start", channel=3)).buttons
    assert "Traceback" not in bot.log()
