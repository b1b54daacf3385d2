"""The welcome, the home panel and Play next: everything by tapping."""

from unittest.mock import patch

import discord
from simcord import interactions
from simcord.backend import serializers

from hangman.render import command_names
from hangman.render.catalogue import catalogue
from hangman.render.components import message
from hangman.render.markdown import plain
from hangman.words import bundled
from tests.support.club import Member, Seen


def offered(seen):
    return {option["label"]: option["value"] for menu in seen.menus for option in menu["options"]}


async def choose(member, seen, label):
    (menu,) = [m for m in seen.menus if label in [o["label"] for o in m["options"]]]
    value = offered(seen)[label]
    result = await member.actor.select(seen.message, [value], custom_id=menu["custom_id"])
    return Seen(member._club.env, result)


async def invite(club, *, seconds_ago=0, may_post=True, locale="en-US"):
    """A server with a system channel adds the bot. Returns the channel, and the event."""
    backend = club.env.backend
    with patch.object(backend, "emit"):  # SimCord would announce it before it has a channel
        guild = club.env.create_guild(preferred_locale=locale)
        denied = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
        channel = guild.create_text_channel("general", overwrites=None if may_post else denied)
    stored = backend.get_guild(guild.id)
    stored.system_channel_id = channel.id
    event = serializers.guild_create_payload(backend, stored)
    club._skipped += seconds_ago
    backend.emit("GUILD_CREATE", event)
    await club.env.settle()
    club._skipped -= seconds_ago
    return guild, channel, event


async def test_only_a_fresh_join_is_greeted_and_its_buttons_last(club):
    mark = len(club.env.http_requests)
    await invite(club, seconds_ago=3600)
    await invite(club, may_post=False)
    assert club.calls_since(mark) == []
    _, channel, _ = await invite(club, locale="de")
    assert catalogue("de")("button.play") in club.posts(channel)[0].buttons
    guild, channel, event = await invite(club)
    (welcome,) = club.posts(channel)
    assert list(welcome.buttons) == ["Play", "Daily", "Set up", "More"]

    mark = len(club.env.http_requests)
    club.env.backend.emit("GUILD_DELETE", {"id": event["id"]})
    await club.env.settle()
    club.env.backend.emit("GUILD_CREATE", event)
    await club.env.settle()
    await club.restart()
    await club.wait(600)
    await club.db.transact(lambda tx: tx.run("DELETE FROM installs"), 0)
    await club.restart()
    sent = [request.path for request in club.env.http_requests[mark:] if request.method == "POST"]
    assert not sent

    await club.wait(days=400)
    cat, dan = (Member(club, guild.add_member(club.env.create_user(n)), channel) for n in "cd")
    board = await cat.tap(welcome, "Play")
    assert not board.private and "still going" in (await dan.tap(welcome, "Play")).text
    daily, home = await dan.tap(welcome, "Daily"), await dan.tap(welcome, "More")
    assert daily.private and "Daily puzzle" in daily.text
    assert home.private and "How to play" in home.text


async def test_home_offers_what_works_to_those_who_may(club, monkeypatch):
    club.bot.app.privacy_url = "https://example.org/privacy"
    role = club.guild.create_role("Teachers")
    teacher = Member(
        club, club.guild.add_member(club.env.create_user("t"), roles=[role]), club.channel
    )
    await club.configure(teacher_role=role)
    everyones = ["Play", "Daily", "Race", "Survival", "Study", "Score", "Plain board", "Privacy"]
    for member, more in [
        (club.ann, set()),
        (teacher, {"Packs"}),
        (club.admin, {"Set up", "Settings", "Channel", "Packs"}),
    ]:
        home = await member.slash("hangman help")
        assert home.private and set(home.buttons) == {*everyones, *more}
    alone = await club.admin.in_dm().slash("hangman help")
    assert set(alone.buttons) == set(everyones) - {"Race"}
    needs_others = {"Solo", "Team race", "Quiz", "Host a game", "Leaderboard"}
    assert offered(home).keys() - offered(alone).keys() == needs_others

    async def home_where(**changed):
        def elsewhere(*args, **kwargs):
            interaction, event = usual(*args, **kwargs)
            return interaction, event | changed

        monkeypatch.setattr(interactions, "base_payload", elsewhere)
        member = club.admin.in_dm() if "context" in changed else club.admin
        return set((await member.slash("hangman help")).buttons)

    usual = interactions.base_payload
    assert await home_where(context=2) == set(everyones)
    monkeypatch.setattr(club.bot, "get_guild", lambda _: None)
    commands_only = await home_where(authorizing_integration_owners={"0": str(club.guild.id)})
    assert commands_only == {*everyones, "Settings", "Channel", "Packs"}
    assert await home_where(authorizing_integration_owners={"1": "1"}) <= set(everyones)


async def test_everything_on_home_starts(club):
    ann, home = club.ann, await club.ann.slash("hangman help")
    for label, shows in [("Race", "5 puzzles"), ("Survival", "puzzle 1"), ("Daily", "Daily")]:
        assert shows in (await ann.tap(home, label)).text
        await choose(ann, home, "Stop the game")
    for label, shows in [
        ("Solo", "only for"),
        ("Match", "Round 1 of 5"),
        ("Team race", "A team scores"),
        ("Sentences", "Sentences"),
        ("Aussie animals", "Aussie"),
    ]:
        started = await choose(ann, home, label)
        assert shows in started.text and not started.private
        assert shows in (await choose(ann, home, "Show the board")).text
        assert not (await choose(ann, home, "Stop the game")).private
    assert "Score for ann" in (await ann.tap(home, "Score")).text
    assert "Leaderboard" in (await choose(ann, home, "Leaderboard")).text
    assert "Delete my data" in (await choose(ann, home, "Delete my data")).buttons
    dared = await ann.submit(await choose(ann, home, "Challenge the bot"), secret="jazz")
    assert "challenges the bot" in dared.text
    days = await choose(ann, home, "A missed daily")
    assert len(offered(days)) == 30
    assert "2025-12-02" in (await choose(ann, days, list(offered(days))[-1])).text
    race = await choose(ann, await choose(ann, home, "Quiz"), "Sports")
    assert "Clue:" in (await ann.tap(race, "Play")).text
    languages = await choose(ann, home, "Another language")
    await choose(ann, languages, "Deutsch")
    assert "Ä" in (await ann.tap(languages, "Spielen")).buttons


async def test_every_theme_is_found_without_typing(club):
    own = [f"list {number:02}" for number in range(50)]
    await club.add_pack(own[0], "wombat")
    copy = """INSERT INTO packs (guild_id, folded_name, name, language, size, revision, entries)
        SELECT guild_id, CAST($1 AS TEXT), CAST($1 AS TEXT), language, size, revision, entries
        FROM packs WHERE name = 'list 00'"""
    await club.db.transact(lambda tx: tx.run_many(copy, [(name,) for name in own[1:]]), 0)
    everything, *_ = await club.ann.suggestions("hangman match", "pack", "")
    themes = await club.ann.slash("hangman match", rounds=3, pack=everything)
    assert themes.private and set(offered(themes).values()) == {*own, *bundled.packs("en")}
    board = await choose(club.ann, themes, "Video games")
    assert "Round 1 of 3** · Video games" in board.text and not board.private


async def test_play_next(club):
    ann, board = club.ann, await club.ann.slash("hangman start", difficulty="medium", solo=True)
    await club.win(ann, board)
    assert [row["components"][0]["type"] for row in board.body["components"][1:]] == [3, 2]
    assert list(board.buttons) == ["Rematch", "Review"]
    harder = await choose(ann, board, "Harder")
    assert "· hard · only for" in harder.text
    await club.win(ann, harder)
    assert "Harder" not in offered(harder) and "Easier" in offered(harder)
    sports = await choose(ann, await choose(ann, harder, "Another theme"), "Sports")
    assert "· Sports ·" in sports.text and "only for" in sports.text
    assert "5 puzzles" in (await choose(club.bob, board, "A race")).text
    daily = await choose(club.bob, board, "Today's daily")
    await club.win(club.bob, daily)
    assert daily.private and "A missed daily" in offered(daily)
    score = await club.bob.slash("hangman score")
    assert score.text.split("\n")[1] == "Daily streak: 1 (best 1)"

    alone = ann.in_dm()
    board = await alone.slash("hangman start")
    assert "points" not in (await alone.tap(board, "Hint")).text
    await club.win(alone, board)
    assert "earns" not in board.text and "A race" not in offered(board)


async def test_a_pupils_score_leads_with_homework_and_home_counts_what_is_due(club):
    ann = club.ann
    await club.add_pack("week", "wombat")
    board = await ann.tap(await club.admin.slash("hangman-admin assign", pack="week"), "Start")
    await club.win(ann, board)
    assert (await ann.slash("hangman score")).text.split("\n")[1] == "Assignments finished: 1"
    assert "Assignments" not in (await club.bob.slash("hangman score", player=ann.actor)).text
    await club.win(ann, await ann.slash("hangman study", pack="week"))
    assert "due" not in (await ann.slash("hangman help")).text
    await club.wait(days=60)
    assert "1 word is due" in (await ann.slash("hangman help")).text
    assert "Solve" in (await ann.tap(await ann.guess("e"), "Play")).buttons


async def test_the_plain_board(club):
    ann, bob, home = club.ann, club.bob, await club.ann.slash("hangman help")
    await club.add_pack("fruit", "banana split")
    run = await ann.slash("hangman survival", pack="fruit")
    await ann.tap(home, "Plain board")
    await ann.tap(run, "A")
    first = "6 letters: blank, A, blank, A, blank, A."
    assert f"2 words.\n{first}\n5 letters: blank," in run.text and "A" in run.buttons
    await club.win(ann, run)
    assert "BANANA SPLIT" in run.text
    await ann.slash("hangman stop")

    shared = await bob.slash("hangman match", pack="fruit", rounds=1, seconds=60)
    await bob.tap(shared, "A")
    asked, own = await bob.tap(shared, "Plain board"), await ann.slash("hangman board")
    for copy in (asked, own):
        assert copy.private and first in copy.text and ":R>" not in copy.text
    await ann.tap(own, "Z", "N")
    await club.wait(2)
    assert "blank, A, N, A, N, A." in own.text and shared.mask == "_ANANA/_____"
    await club.win(ann, own)
    await club.wait(2)
    review, score = await ann.tap(shared, "Review"), await ann.slash("hangman score")
    assert "Z was wrong. Chance:" in review.text and "Won with 1 miss: 1." in score.text
    dared = await ann.submit(await ann.slash("hangman challenge"), secret="jazz")
    assert "A was right. Words possible:" in dared.text
    direct = await ann.in_dm().slash("hangman start")
    assert not any("`" in seen.text for seen in (run, asked, own, review, score, dared, direct))
    assert "```" in (await bob.tap(shared, "Review")).text
    await ann.tap(home, "Plain board")
    assert "```" in (await ann.slash("hangman daily")).text


async def test_a_command_has_the_name_that_the_members_app_shows(club, monkeypatch):
    usual, say = interactions.base_payload, catalogue("ru")

    def in_russian_app(*args, **kwargs):
        interaction, payload = usual(*args, **kwargs)
        return interaction, payload | {"locale": "ru"}

    await club.configure(language="en")
    monkeypatch.setattr(interactions, "base_payload", in_russian_app)
    told = await club.ann.guess("e")
    assert told.refuses(f"Start one with `/{say('name.hangman')} {say('name.start')}`")
    typed = "`/hangman start` `words`"
    written = message(f"`/guess letter:stop` `words` `off` {plain(typed)}")
    guess, letter, words = (say(f"name.{name}") for name in ("guess", "letter", "words"))
    renamed = command_names.in_language(written, "ru")["content"]
    assert renamed == f"`/{guess} {letter}:stop` `{words}` `off` {plain(typed)}"
