"""The panel of a server's packs, and members' own lists."""

from tests.modes.playing import block
from tests.modes.studying import WORDS, add_list, choose, lines_of, open_list
from tests.support.classroom import show_admin_commands_to_all


async def test_a_teacher_pastes_assigns_uploads_and_deletes_by_tapping(club):
    teacher, role = club.ann, club.guild.roles["ann"]
    await club.configure(teacher_role=role)
    await show_admin_commands_to_all(club)
    panel = await teacher.slash("hangman-admin pack list")
    form = await teacher.tap(panel, "New pack")
    saved = await teacher.submit(form, name="Week 1: pets", entries=lines_of(WORDS))
    assert saved.private and "now has 3 entries" in saved.text
    refused = await teacher.submit(await teacher.tap(saved, "Assign"), days="0", words="2")
    assert refused.refuses("Days: please give a whole number from 1 to 90")
    post = await teacher.submit(await teacher.tap(refused, "Try again"), days="3", words="2")
    assert not post.private and "Week 1: pets · 2 words" in post.text
    assert f"<t:{int(club.now()) + 3 * 86_400}:F>" in post.text
    assert not (await teacher.tap(saved, "Play")).private

    for fields, reason in (
        ({"name": "week 1: PETS", "entries": "owl"}, "exists already"),
        ({"name": "both", "entries": "owl", "file": [("a.txt", b"emu")]}, "but not both"),
    ):
        refused = await teacher.submit(await teacher.tap(panel, "New pack"), **fields)
        assert refused.refuses(reason) and refused.file == b"owl"
    file = [("a.csv", "word,clue\npêche,peach".encode())]
    form = await teacher.tap(panel, "New pack")
    saved = await teacher.submit(form, name="fruit", file=file, language=["fr"])
    assert "**fruit** (Français) now has 1 entry" in saved.text

    panel = await teacher.slash("hangman-admin pack list")
    await choose(teacher, panel, "Open a pack", "Week 1: pets")
    await teacher.submit(
        await teacher.tap(panel, "Upload"), file=[("a.csv", b"word,clue\nowl,hoots")]
    )
    assert b"hoots" in (await teacher.tap(panel, "Export")).file
    form = await teacher.tap(panel, "Assign")
    await teacher.tap(panel, "Delete")
    assert "Delete this? **Week 1: pets**" in panel.text

    await club.configure(teacher_role=club.guild.roles["bob"])
    assert "teacher" in (await teacher.submit(form, days="1", words="1")).text
    assert (await teacher.tap(panel, "Delete")).refuses("teacher")
    await club.configure(teacher_role=role)
    await teacher.tap(panel, "Delete", "All packs")
    assert "fruit" in panel.text and "Week 1" not in panel.text


async def test_an_own_list_is_played_anywhere_and_by_nobody_else(club):
    ann, bob = club.ann, club.bob
    await add_list(ann, {"wombat": "digs"}, "diary")
    await add_list(bob, {"koala": "climbs"}, "diary")
    for place in (ann.in_dm(), await club.elsewhere(ann), ann):
        board = await place.slash("hangman start", pack="Diary")
        assert await club.secret(board) == "wombat"
        board = await place.guess("wombat")
    assert (await bob.tap(board, "Rematch")).refuses("another member's own list")
    await club.win(ann, await ann.tap(board, "Rematch"))
    assert await ann.suggestions("hangman race", "pack", "dia") == ["diary"]

    assert await club.admin.suggestions("hangman start", "pack", "dia") == []
    for command in ("hangman start", "hangman study"):
        refused = await club.admin.slash(command, pack="👤 diary")
        assert refused.refuses("no pack") and refused.text.count("diary") == 1
    await add_list(club.admin, {"emu": "runs"}, "mine")
    assert (await club.configure(pack="mine")).refuses("no pack")
    assert "mine" not in (await club.admin.slash("hangman-admin pack list")).text

    await club.add_pack("Diary", "platypus")
    assert await ann.suggestions("hangman start", "pack", "dia") == ["👤 diary", "Diary"]
    for name, answer in (("diary", "platypus"), ("👤 diary", "wombat")):
        assert await club.secret(await ann.slash("hangman start", pack=name)) == answer
        await ann.guess(answer)
    assert b"wombat" in (await ann.tap(await open_list(ann, "diary"), "Export")).file


async def test_an_own_list_earns_nobody_anything(club):
    ann = club.ann
    await add_list(ann, {"wombat": "digs"}, "diary")
    for command in ("start", "survival", "race"):
        board = await ann.slash(f"hangman {command}", pack="diary")
        board = await club.bob.tap(board, "Play") if command == "race" else board
        await (club.bob if command == "race" else ann).solve(board, "wombat")
        assert "unranked" in board.text and "earns" not in board.text
    for table in ("results", "standings", "tallies"):
        assert await club.rows(f"SELECT * FROM {table}") == []


async def test_an_own_list_is_screened_before_others_see_it(club):
    ann = club.ann
    words = {"shit": "a word", "dung": "shit", "owl": "hoots", "cat": "purrs"}
    saved = await add_list(ann, words)
    await block(club, "hoots")
    for _ in range(3):
        assert await club.secret(await ann.tap(saved, "Play in this chat")) == "cat"
        await ann.guess("cat")
    assert await club.secret(await ann.slash("hangman study")) == "shit"
    await add_list(ann, {"cat": "purrs"}, "shit list")
    assert (await ann.slash("hangman race", pack="shit list")).refuses("can be offensive")
    await add_list(ann, {"shit": "a word"}, "rude")
    assert (await ann.slash("hangman start", pack="rude")).refuses("can still study it")


async def test_the_limits_of_own_lists_hold_for_saving_and_undoing(club, monkeypatch):
    monkeypatch.setattr("hangman.admin.packs.MAX_OWN_LISTS", 2)
    monkeypatch.setattr("hangman.admin.packs.MAX_OWN_ENTRIES", 4)
    ann = club.ann
    await add_list(ann, WORDS, "one")
    assert (await add_list(ann, WORDS, "two")).refuses("has 3, and there is room for 1")
    shortened = await add_list(ann, {"cat": "purrs"}, "one")
    assert "3 entries" in (await add_list(ann, WORDS, "two")).text
    assert (await ann.tap(shortened, "Undo")).refuses("room for 1")
    assert (await add_list(ann, WORDS, "three")).refuses("at most 2 lists")
    assert await club.rows("SELECT SUM(size) FROM packs") == [(4,)]


async def test_a_default_pack_that_no_longer_exists_gives_way_to_the_servers(club):
    await club.add_pack("server", "wombat")
    await club.add_pack("channel", "koala")
    await club.configure(pack="server")
    await club.set_channel(pack="channel")
    # As release 1.1 deleted a pack.
    await club.db.transact(lambda tx: tx.run("DELETE FROM packs WHERE name = 'channel'"), 0)
    assert await club.secret(await club.ann.slash("hangman start")) == "wombat"
