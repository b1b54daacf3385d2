"""Posting unasked where Discord does not allow it, or no longer does."""

from hangman.render.panels.blocked import value_of
from tests.support.loopback import SEND, VIEW
from tests.support.payloads import GUILD, MANAGER
from tests.support.processes import eventually
from tests.support.unattended import all_sent, far_off, make_due, set_channel, wake_clock


async def test_with_nothing_switched_on_it_needs_no_permission_and_no_intent(host):
    discord = host.discord
    discord.permissions[1] = 0
    await host.bot()
    await discord.host_game("wombat")
    assert (await discord.tap(await discord.slash("guess", letter="w"), "O")).mask == "WO____"
    race = await discord.slash("hangman race")
    await discord.tap(race, "Play", user=2)
    await eventually(lambda: "member2" in race.text)
    assert discord.sessions[0].intents == 1
    assert not discord.channel_requests and not discord.refusals


async def test_a_missing_permission_is_named_with_a_link_that_grants_it(host):
    discord, (time, night) = host.discord, far_off()
    discord.permissions.update({1: 0, 2: VIEW, 3: VIEW | SEND})
    discord.threads[3] = 4
    await discord.set_message_content(True)
    await host.bot(CHAT_GUESSES="on")
    for where, feature, missing in (
        ({"channel": 1}, {"autoplay": True}, "View Channel, Send Messages."),
        ({"channel": 2}, {"daily_post": time}, "Send Messages."),
        ({"channel": 3}, {"typed": True}, "Send Messages in Threads."),
        # Only the commands are installed here.
        ({"channel": 5, "guild": GUILD + 1}, {"game_night": night}, "View Channel, Send Messages."),
    ):
        refusal = await set_channel(discord, **where, **feature)
        assert refusal.private and f": {missing}" in refusal.text
        assert f"permissions={VIEW | SEND | 1 << 38}" in refusal.text
    assert "Manage Server" in (await discord.slash("hangman-admin channel", lives=3)).text
    assert "Lives: 3" in (await set_channel(discord, lives=3)).text
    assert not discord.channel_requests


async def test_one_refusal_pauses_a_channel_until_a_moderator_resumes_it(host):
    discord, url, (time, night) = host.discord, host.database_url, far_off()
    bot = await host.bot()
    await set_channel(discord, 1, autoplay=True)
    await set_channel(discord, 2, daily_post=time)
    await set_channel(discord, 3, game_night=night)
    await eventually(discord.keyboards)
    await all_sent(url)
    discord.permissions.update({1: VIEW, 2: 0})
    discord.deleted_channels.add(3)

    async def finish_and_hurry():
        await discord.slash("hangman start")
        for key in "ZQXJVKWFYBGPMHUCDLSNTOIRAE":
            if keyboards := discord.keyboards():
                await discord.tap(keyboards[-1], key)
        await make_due(url, "autoplay", "daily_post", "game_night")
        await wake_clock(discord)
        await all_sent(url)

    for _ in range(2):  # slash commands still play, and cause no more refusals
        await finish_and_hurry()
        await eventually(lambda: not discord.keyboards())
        posted_in = [channel for _, method, channel in discord.channel_requests if method == "POST"]
        assert sorted(posted_in) == [1, 1, 1, 2, 2, 3, 3]  # the first of each was a trial
    assert discord.refusals == {403: 2}

    listed = (await discord.slash("hangman-admin settings", user=MANAGER)).text
    assert listed.count("lacked a permission") == 2 and "has been deleted" in listed
    paused = (await set_channel(discord)).text
    assert "lacked a permission" in paused and "Send Messages" in paused and "resumed" not in paused

    discord.permissions.clear()
    for channel in (1, 2):
        assert "resumed" in (await set_channel(discord, channel)).text
    await eventually(discord.keyboards)
    await make_due(url, "daily_post")
    await wake_clock(discord)
    await eventually(lambda: discord.posts(2))
    assert "ERROR" not in bot.log()


async def test_a_board_that_cannot_move_down_is_still_made_right(host):
    discord = host.discord
    await discord.set_message_content(True)
    await host.bot(CHAT_GUESSES="on")
    await set_channel(discord, typed=True)
    board = await discord.host_game("wombat")
    discord.permissions[1] = VIEW
    for text in ["so anyway"] * 9 + ["w"]:
        await discord.say(text)
    await eventually(lambda: board.mask == "W_____")
    assert discord.refusals == {403: 1}


async def test_rights_are_checked_at_each_press_of_a_panel(host):
    """Each control is pressed by a member who is not, or is no longer, a manager."""
    discord = host.discord
    await host.bot()
    await discord.slash("hangman-admin block", user=MANAGER, word="cat")
    panel = await set_channel(discord, lives=3)
    before = panel.text
    for pressed, *picks in (
        *(
            [f"panel:{scope}{end}"]
            for scope in ("server", "channel")
            for end in ("", ":ask", ":reset")
        ),
        *(
            ["setup"],
            ["setup:1110:540:127:6960"],
            ["test"],
            ["settings"],
            ["channel"],
            ["panel:server:scores"],
        ),
        *(["blocked:0"], ["blocked:add"], ["blocked:form"], ["blocked:0:remove", value_of("cat")]),
        *(
            ["panel:channel:edit", "lives"],
            ["set:server:lives:0", "4"],
            ["set:channel:autoplay:on"],
        ),
        *(["set:channel:daily_post:type"], ["set:server:timezone:form"]),
    ):
        press = discord.press(panel, custom_id=f"hm:{pressed}")
        press.event["data"]["values"] = picks
        refusal = await discord.ask(press)
        assert refusal.private and "Manage Server" in refusal.text, pressed
    assert panel.text == before == (await set_channel(discord)).text
    assert not discord.channel_requests and not discord.posts()
