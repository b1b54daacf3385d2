"""Forgetting members and servers, and pruning."""

import time
from pathlib import Path

import pytest

from hangman.admin import server_settings
from hangman.model.actor import Actor
from hangman.play.action import Backend
from hangman.play.mode import MODES
from tests.support.storage import everything


async def tables_naming(club, *traces):
    """By the database's own list of tables, so that a new one cannot be overlooked."""
    dumps = {table: str(rows) for table, rows in (await everything(club.url)).items()}
    return {table for table, dump in dumps.items() if any(str(t) in dump for t in traces)}


async def tables_with(club, *columns):
    async with club.db.session(write=False) as session:
        tables = await session.tables()
    if club.url.startswith("sqlite"):
        sql = "SELECT name FROM pragma_table_info($1)"
    else:
        sql = "SELECT column_name FROM information_schema.columns WHERE table_name::text = $1"
    return {t for t in tables if {name for (name,) in await club.rows(sql, t)} & set(columns)}


async def play_everything(club):
    ann, bob, alone = club.ann, club.bob, club.ann.in_dm()
    await club.win(ann, await ann.slash("hangman daily"))
    await club.wait(days=71)  # so that the streak is summed up
    await club.win(ann, await ann.slash("hangman daily"))
    await club.win(alone, await alone.slash("hangman start"))
    await ann.submit(await ann.slash("hangman challenge"), secret="jazz")
    await club.wait(30)
    await ann.submit(await ann.slash("hangman host"), secret="my own secret")
    await bob.guess("my own secret")
    for _ in range(2):
        await club.add_pack("pets", "cat,Purrs", "dog,Barks")
    for command in ("hangman race", "hangman-admin assign"):
        post = await (ann if "race" in command else club.admin).slash(command, pack="pets")
        await club.win(ann, await ann.tap(post, next(iter(post.buttons))))
    await club.win(ann, await ann.slash("hangman survival"))
    for more in ("", "\nParis, France"):  # the second leaves a backup and an upload
        file = ("diary.txt", f"my own secret\nemu\nowl{more}".encode())
        if "Save" in (saved := await ann.slash("hangman study", file=file)).buttons:
            await ann.tap(saved, "Save")
    await club.win(ann, await ann.slash("hangman study"))
    await club.win(ann, await ann.slash("hangman start", solo=True))
    await club.win(ann, await ann.slash("hangman match", rounds=1))
    autoplay = club.guild.create_text_channel("autoplay")
    await club.admin.at(autoplay).slash(
        "hangman-admin channel",
        autoplay=True,
        daily_post=time.strftime("%H:%M", time.gmtime(club.now())),
    )
    await club.wait(1)
    await ann.at(autoplay).guess("e")
    await club.start("wombat")
    await ann.guess("o")
    await bob.guess("wombat")
    await ann.tap(await club.start("koala\tIt climbs"), "Hint")
    await ann.guess("a", "qzaqa", "qzaqa")
    await ann.tap(await ann.slash("hangman help"), "Plain board")
    assert {mode for (mode,) in await club.rows("SELECT mode FROM games")} == set(MODES)


async def test_forget_leaves_no_trace_and_spares_the_others(club):
    await play_everything(club)
    traces = (club.ann.id, club.ann.actor.user.dm_channel.id, "my own secret", "qzaqa", "'ann'")
    question = await club.ann.slash("hangman forget")
    assert question.private
    assert await tables_naming(club, club.ann.id) >= await tables_with(club, "user_id", "starter")
    assert await tables_naming(club, "diary") >= {"packs", "pack_backups", "uploads"}
    await club.ann.tap(question, "Delete my data")
    assert await tables_naming(club, "diary", *traces) == set()
    if club.url.startswith("sqlite"):
        stored = b"".join(f.read_bytes() for f in Path(club.url[10:]).parent.glob("hangman.db*"))
        assert club.bob.id.to_bytes(8) in stored
        for trace in (club.ann.id.to_bytes(8), b"%d" % club.ann.id, b"my own secret"):
            assert trace not in stored

    board = await club.bob.guess("z")
    assert board.mask == "__A_A" and "5 lives left" in board.text
    assert "0 games to your 2" in (await club.bob.guess("koala")).text
    assert await club.rows("SELECT * FROM results WHERE user_id <= 0") == []


async def test_a_forgotten_host_leaves_no_live_board(club):
    board = await club.ann.submit(await club.ann.slash("hangman host"), secret="wombat")
    await club.ann.tap(await club.ann.slash("hangman forget"), "Delete my data")
    assert "has been deleted" in board.text and not board.buttons


async def test_a_forgotten_runner_leaves_the_standings(club):
    race = await club.bob.slash("hangman race")
    await club.ann.tap(race, "Play")
    await club.wait(5)
    assert "ann ·" in race.text
    await club.ann.tap(await club.ann.slash("hangman forget"), "Delete my data")
    await club.wait(5)
    assert "Nobody has joined" in race.text


async def test_a_servers_data_goes_30_days_after_removal(club):
    await play_everything(club)
    await club.configure(lives=5)
    await club.admin.slash(
        "hangman-admin block", word=await club.secret(await club.bob.slash("hangman daily"))
    )
    await club.mod.slash("hangman daily")
    abroad = await club.elsewhere(club.bob)
    await abroad.slash("hangman-admin settings", lives=4)
    assert await tables_naming(club, club.guild.id) >= await tables_with(
        club, "guild_id", "owner_id"
    )
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.wait(days=29)
    assert await tables_naming(club, club.guild.id) >= {"settings", "packs", "tallies"}
    await club.wait(days=1, hours=1)
    assert await tables_naming(club, club.guild.id, club.channel.id) == set()
    assert await tables_naming(club, "diary") == {"packs", "study_decks", "study_words"}
    assert "Lives: 4" in (await abroad.slash("hangman-admin settings")).text


@pytest.mark.parametrize("is_member", [False, True])
async def test_only_a_server_without_the_bot_expires_a_year_after_last_use(club, is_member):
    manager = Actor(
        1, club.ann.id, club.guild.id if is_member else 4242, 1, 0, token="t", manages=True
    )
    world = Backend(club.db)
    for action, days in enumerate((200, 364)):
        now = int(club.now())
        await server_settings.change(
            world, manager._replace(action_id=action, now=now), {"lives": 5}, reset=False
        )
        await club.wait(days=days)
    assert await club.rows("SELECT lives FROM settings") == [(5,)]
    await club.wait(days=1)
    assert bool(await tables_naming(club, f"({manager.guild_id},")) == is_member
    assert bool(await club.rows("SELECT lives FROM settings")) == is_member


async def test_an_outage_is_not_a_removal(club):
    await club.configure(lives=5)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(hours=1)
    await club.wait(days=40)
    assert await club.rows("SELECT lives FROM settings") == [(5,)]


async def test_a_removal_while_the_bot_was_off_is_noticed(club):
    await club.configure(lives=5)
    await club.wait(hours=1)
    del club.env.backend.guilds[club.guild.id]
    await club.restart()
    await club.wait(days=30)
    assert await club.rows("SELECT * FROM settings") == []


async def test_coming_back_within_30_days_keeps_everything(club):
    await club.configure(lives=5)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(days=29)
    await club.restart()
    await club.wait(days=29)
    assert "Lives: 5" in (await club.configure()).text


async def test_pruning_changes_no_score(club):
    async def scores():
        commands = ("hangman score", "hangman leaderboard")
        return [(await club.ann.slash(command)).text for command in commands]

    await club.win(club.ann, await club.ann.slash("hangman daily"))
    await club.win(club.ann, await club.ann.slash("hangman survival"))
    await club.ann.slash("hangman stop")
    await club.start("wombat")
    final = await club.ann.guess("x", "wombat")
    await club.start("koala")
    await club.wait(days=29)
    before = await scores()
    assert "Review" in (await club.ann.tap(final, "Review")).text
    await club.wait(days=1)
    assert await tables_naming(club, "wombat") - {"daily_puzzles"} == {"seen"}
    assert await club.rows("SELECT * FROM interactions") == []
    assert await scores() == before
    await club.wait(days=28)  # the last day of February
    assert "ann ·" in (await club.ann.slash("hangman leaderboard", period="last_month")).text
    await club.wait(days=12)
    assert await club.rows("SELECT * FROM results") == []
    assert await scores() == before
    assert (await club.ann.tap(final, "Review")).refuses("no longer works")
    assert (await club.ann.guess("o")).mask == "_O___"
