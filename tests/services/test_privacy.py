"""Forgetting members and servers, and pruning."""

from hangman.storage.schema import TABLES


async def tables_naming(club, *traces):
    dumps = {table: str(await club.rows(f"SELECT * FROM {table}")) for table in TABLES}
    return {table for table, dump in dumps.items() if any(str(t) in dump for t in traces)}


async def play_everything(club):
    ann, alone = club.ann, club.ann.in_dm()
    await alone.slash("hangman start")
    await alone.guess(await club.secret())
    await ann.solve(await ann.slash("hangman daily"), await club.secret())
    await ann.submit(await ann.slash("hangman challenge"), secret="jazz")
    await ann.submit(await ann.slash("hangman host"), secret="my own secret")
    await club.bob.guess("my own secret")
    await club.start("wombat")
    await ann.guess("o")
    await club.bob.guess("wombat")
    await club.start("koala")
    return await ann.guess("a", "qzzqz", "qzzqz")


async def test_forget_leaves_no_trace_and_spares_the_others(club):
    await play_everything(club)
    traces = (club.ann.id, club.ann.actor.user.dm_channel.id, "my own secret", "qzzqz", "'jazz'")
    question = await club.ann.slash("hangman forget")
    assert question.private and len(await tables_naming(club, *traces)) >= 8
    await club.ann.tap(question, "Delete my data")
    assert await tables_naming(club, *traces) - {"daily_puzzles"} == set()

    board = await club.bob.slash("hangman board")
    assert board.mask == "__A_A" and "6 lives left" in board.text
    assert "0 games to your 2" in (await club.bob.guess("koala")).text
    assert await club.rows("SELECT * FROM results WHERE user_id = 0") == []


async def test_a_servers_data_goes_30_days_after_removal(club):
    await play_everything(club)
    await club.configure(lives=5)
    await club.admin.slash("hangman-admin block", word="spider")
    abroad = await club.elsewhere(club.bob)
    await abroad.slash("hangman-admin settings", lives=4)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.wait(days=29)
    assert len(await tables_naming(club, club.guild.id)) >= 9
    await club.wait(days=1)
    assert await tables_naming(club, club.guild.id) == set()
    assert "Lives: 4" in (await abroad.slash("hangman-admin settings")).text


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

    await club.start("wombat")
    final = await club.ann.guess("x", "wombat")
    await club.start("koala")
    await club.wait(days=29)
    before = await scores()
    assert "Review" in (await club.ann.tap(final, "Review")).text
    await club.wait(days=1)
    assert await tables_naming(club, "wombat") == {"seen"}
    assert await club.rows("SELECT * FROM interactions") == []
    assert await scores() == before
    assert (await club.ann.tap(final, "Review")).refuses("no longer works")
    assert (await club.ann.guess("o")).mask == "_O___"
