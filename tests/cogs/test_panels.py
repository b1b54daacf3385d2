"""The settings panels and Set up, by tapping. The clock starts on Thursday 2026-01-01 00:00 UTC."""

from datetime import datetime

import discord

from hangman.admin.setting_table import DEFAULTS, SETTINGS, Scope
from hangman.languages import LANGUAGES
from hangman.render.catalogue import catalogue
from tests.support.reading import walk
from tests.walk.limits import passed_by

WEEKDAYS = list("01234")


def stamp(text):
    return f"<t:{int(datetime.fromisoformat(f'2026-{text}Z').timestamp())}:"


async def choose(member, panel, *labels):
    """Pick these options in the one menu that has them."""
    (menu,) = [m for m in panel.menus if labels[0] in [o["label"] for o in m["options"]]]
    picks = [option["value"] for option in menu["options"] if option["label"] in labels]
    return member._seen(
        await member.actor.select(panel.message, picks, custom_id=menu["custom_id"])
    )


async def choose_role(member, panel, role):
    (menu,) = [part for part in walk(panel.body["components"]) if part["type"] == 6]
    await member.actor.select(panel.message, [role], custom_id=menu["custom_id"])


def filled_in(form):
    """What a form would send if it were submitted untouched."""
    boxes = [label["component"] for label in form.result.modal["components"]]
    return {
        box["custom_id"]: [option["value"] for option in box["options"] if option.get("default")]
        if "options" in box
        else box.get("value", "")
        for box in boxes
    }


async def set_up(club, **changes):
    form = await club.admin.tap(await club.set_channel(), "Set up")
    return await club.admin.submit(form, **filled_in(form) | changes)


def test_the_table_has_every_setting():
    assert set(SETTINGS[Scope.SERVER]) == set(DEFAULTS[Scope.SERVER])
    assert set(SETTINGS[Scope.CHANNEL]) == {*DEFAULTS[Scope.CHANNEL], "timezone"}


async def test_set_up_makes_a_channel_live_and_says_what_comes_when(club):
    await club.wait(days=2)
    told = await set_up(club, timezone="München", daily_days=WEEKDAYS)
    assert told.private and "Europe/Berlin" in told.text and "is live" in told.text
    assert stamp("01-05 08:00") in told.text and stamp("01-09 19:00") in told.text
    (board,) = club.posts()
    assert "Solve" in board.buttons and board.message.id < told.message.id

    await club.set_channel(daily_post="9:30", game_night="sun 11:15", autoplay=False, lives=4)
    before = (await club.set_channel()).text
    assert (await set_up(club)).text.startswith(before)
    told = await set_up(club, features=["typed"])
    assert "Typed guesses: on" in told.text and "<t:" not in told.text and "Lives: 4" in told.text


async def test_an_unclear_time_zone_loses_nothing_and_is_asked_about(club):
    for typed, offered in (("", 25), ("Xyzzy", 25), ("Birmingham", 2)):
        asked = await set_up(club, timezone=typed, features=["daily_post"], daily_post=["420"])
        assert typed in asked.text and stamp("01-01 07:00") in asked.text
        assert len(asked.menus[0]["options"]) == offered
    await choose(club.admin, asked, "America/Chicago")
    assert stamp("01-01 13:00") in asked.text and "Which time zone" not in asked.text
    assert (await club.configure(timezone="Birmingham")).refuses("Europe/London")


async def test_every_channel_setting_is_changed_on_its_panel(club):
    admin, home = club.admin, await club.admin.slash("hangman help")
    assert "Server settings" in (await admin.tap(home, catalogue("en")("home.settings"))).text
    panel = await admin.tap(home, catalogue("en")("home.channel"))
    untouched = panel.text
    for name in ("Autoplay", "Typed guesses", "Clues"):
        await choose(admin, panel, name)
        await admin.tap(panel, "Turn on")
        assert f"{name}: on" in panel.text
    for name, *picks in (
        ("Daily post", "07:00"),
        ("Daily post days", "Saturday", "Sunday"),
        ("Pack", "Video games"),
        ("Difficulty", "easy"),
        ("Lives", "4"),
        ("Language", "English"),
    ):
        await choose(admin, panel, name)
        await choose(admin, panel, *picks)
        assert f"{name}: {', '.join(picks)}" in panel.text
    for label in ("Game night", "Tuesday", "18:00"):
        await choose(admin, panel, label)
    form = await admin.tap(panel, "Other time")
    refused = await admin.submit(form, value="tue at half six")
    again = await admin.tap(refused, "Try again")
    assert "Tuesday 18:00" in panel.text and filled_in(again) == {"value": "tue at half six"}
    panel = await admin.submit(again, value="tue 18:30")
    assert stamp("01-03 07:00") in panel.text and stamp("01-06 18:30") in panel.text

    await admin.tap(panel, "Reset")
    assert "Lives: 4" in panel.text and "Role to ping" not in panel.text
    await admin.tap(panel, "Cancel")
    assert "Lives: 4" in panel.text
    await admin.tap(panel, "Reset", "Reset")
    assert panel.text == untouched and panel.buttons["Reset"]["disabled"]


async def test_the_servers_panel_with_its_blocked_words_and_scores(club):
    admin, panel = club.admin, await club.set_channel()
    await club.win(club.ann, await club.start("wombat"))
    await admin.tap(panel, "Server")
    for label in ("Drawing", "Snowman", "Teacher role"):
        await choose(admin, panel, label)
    await choose_role(admin, panel, role := club.guild.create_role("Teachers"))
    await choose(admin, panel, "Time zone")
    await admin.submit(await admin.tap(panel, "Type a city"), value="Санкт-Петербург")
    assert all(each in panel.text for each in ("Snowman", f"<@&{role.id}>", "Europe/Moscow"))
    await choose(admin, panel, "Drawing")
    await admin.tap(panel, "Default")
    assert "Drawing: Gallows" in panel.text

    assert "test" in str((await admin.tap(panel, "Packs")).body)
    asked = await admin.tap(panel, "Reset scores")
    assert "every score" in asked.text and "ann" in (await admin.slash("hangman leaderboard")).text
    await admin.tap(asked, "Reset scores")
    assert "ann" not in (await admin.slash("hangman leaderboard")).text

    await admin.tap(panel, "Blocked words")
    refused = await admin.submit(await admin.tap(panel, "Block words"), word="wombat\n7")
    again = await admin.tap(refused, "Try again")
    assert filled_in(again) == {"word": "wombat,7"}
    words = ["wombat", *(f"a{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")]
    panel = await admin.submit(again, word="\n".join(words))
    assert "2/2" in panel.text and (await admin.slash("hangman start", pack="test")).private
    await choose(admin, panel, "wombat", "az")
    assert len(panel.menus[0]["options"]) == 25 and "Next" not in panel.buttons
    assert (await admin.slash("hangman start", pack="test")).mask == "______"


async def test_a_role_to_ping_is_never_everyone_and_is_checked(club):
    assert (await club.set_channel(ping_role=club.guild.default_role)).refuses("cannot be every")
    players = club.guild.create_role("Players", mentionable=True)
    quiet = club.guild.create_role("Quiet")
    assert "may not mention" not in (await club.set_channel(ping_role=quiet)).text
    denied = {club.guild.default_role: discord.PermissionOverwrite(mention_everyone=False)}
    admin = club.admin.at(club.guild.create_text_channel("strict", overwrites=denied))
    panel = await admin.slash("hangman-admin channel", ping_role=players)
    assert f"ping: <@&{players.id}>" in panel.text and "may not mention" not in panel.text
    await choose(admin, panel, "Role to ping")
    await choose_role(admin, panel, quiet)
    assert f"may not mention <@&{quiet.id}>" in panel.text
    assert "ping: none" in (await admin.slash("hangman-admin channel", default="ping_role")).text


async def test_the_panels_say_what_is_resting(club):
    await club.set_channel(daily_post="00:30")
    for _ in range(3):
        await club.wait(hours=1)
        await club.wait(hours=23)
    for panel in (await club.set_channel(), await club.configure()):
        assert "resting" in panel.text.lower() and "<t:" not in panel.text
    await club.win(club.ann, await club.start("wombat"))
    assert stamp("01-04 00:30") in (await club.set_channel()).text


async def test_every_screen_fits_in_every_language(club, monkeypatch):
    monkeypatch.setattr("hangman_cogs.flood.FloodGate.admits", lambda *_: True)
    admin, longest = club.admin, [f"{letter}*" * 60 for letter in "abcdefghijklmnopqrstuvwxyz"]
    await admin.slash("hangman-admin block", word=",".join(longest))
    await club.set_channel(daily_post="9:30", game_night="wed 19:45")
    mark = len(club.env.http_requests)
    for language in LANGUAGES:
        say = catalogue(language)
        server, channel = await club.configure(language=language), await club.set_channel()
        await admin.tap(channel, say("button.set_up_channel"), say("button.test_channel"))
        await admin.tap(server, say("button.blocked_words"), say("button.block_words"))
        for name in ("pack", "game_night"):
            await choose(admin, channel, say(f"setting.{name}"))
            await admin.tap(channel, say("button.back_to_panel"))
    bodies = [request.json for request in club.env.http_requests[mark:] if request.json]
    assert not [limit for body in bodies for limit in passed_by(body.get("data", body))]
