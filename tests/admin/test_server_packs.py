"""Choosing puzzles, and a server's own packs."""

import pytest

from hangman.model.settings import PackInfo
from hangman.storage import packs


async def test_no_puzzle_twice_until_the_selection_is_used_up(club):
    words = {"apple", "lemon", "mango", "peach"}
    await club.add_pack("fruit", *words)
    drawn = []
    for number in range(8):
        if number == 2:
            await club.restart()
        await club.ann.slash("hangman start", pack="FRUIT")
        drawn.append(await club.secret())
        await club.ann.slash("hangman stop")
    assert set(drawn[:4]) == set(drawn[4:]) == words
    assert drawn[3] != drawn[4]


async def test_selections(club):
    board = await club.ann.slash("hangman start", pack="animals", difficulty="hard")
    assert "Animals · hard" in board.text
    await club.ann.slash("hangman stop")
    await club.add_pack("mine", "rate")
    await club.grade("mine", "easy")
    for options, reason in (
        ({"pack": "nope"}, "no pack “nope” in this language (English). Choose from: mine, Animals"),
        ({"pack": "mine", "difficulty": "hard"}, "It has: easy"),
        ({"rules": "aussie", "language": "fr"}, "no pack “aussie”"),
    ):
        assert (await club.ann.slash("hangman start", **options)).refuses(reason)
    assert await club.ann.suggestions("hangman start", "pack", "MI") == ["mine"]
    assert await club.ann.suggestions("hangman start", "pack", "жив", language="ru") == ["animals"]


async def test_import_counts_and_names_what_it_left_out(club):
    reply = await club.add_pack(
        "pets", "word;clue", "cat;Purrs", "Cat;Again", "кот;Purrs", "dog;Barks"
    )
    assert reply.private and "now has 2 entries" in reply.text
    assert "same as row 2" in reply.text and "Row 4 (кот" in reply.text
    many = await club.add_pack("pets", "cat", "dog", *map(str, range(100, 300)))
    assert "200 rows were left out" in many.text and len(many.file.splitlines()) == 200


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"123\n456", "not been changed"),
        (b"%PDF-1.7" + bytes(9000), "PDF files cannot be read"),
        (b"a" * 2**21 + b"a", "2 MB"),
    ],
    ids=["no entries", "pdf", "too large"],
)
async def test_a_failed_import_leaves_the_old_pack_whole(club, data, reason):
    await club.add_pack("pets", "cat", "dog")
    failed = await club.admin.slash(
        "hangman-admin pack import", name="Pets", file=("new.txt", data)
    )
    assert failed.refuses(reason)
    listed = await club.admin.slash("hangman-admin pack list")
    assert listed.text.splitlines()[1:] == ["- **pets** (English): 2 entries"]


async def test_edit_export_and_delete(club):
    admin = club.admin
    form = await admin.slash("hangman-admin pack edit", name="Week 3")
    await admin.submit(form, entries="cat, Purrs\n=sum, Adds up")
    form = await admin.slash("hangman-admin pack edit", name="week 3")
    text = form.result.modal["components"][0]["component"]["value"]
    assert "3 entries" in (await admin.submit(form, entries=text + "\ndog, Barks")).text

    exported = (await admin.slash("hangman-admin pack export", name="week 3")).file
    assert b"\n=" not in exported and b'"=' not in exported
    copied = await admin.slash("hangman-admin pack import", name="copy", file=("x.csv", exported))
    assert {"Assign", "Play"} <= set(copied.buttons) and "left out" not in copied.text
    assert (await admin.slash("hangman-admin pack export", name="copy")).file == exported

    await club.configure(pack="week 3")
    assert await admin.suggestions("hangman-admin pack delete", "name", "w") == ["Week 3"]
    await admin.slash("hangman-admin pack delete", name="week 3")
    assert "Pack: as the rules say" in (await club.configure()).text
    assert (await admin.slash("hangman-admin pack export", name="week 3")).refuses("It has: copy")


async def test_a_refused_form_hands_its_text_back(club, monkeypatch):
    form = await club.admin.slash("hangman-admin pack edit", name="late")
    monkeypatch.setattr("hangman.admin.packs.MAX_PACKS", 2)
    for number in range(2):
        await club.add_pack(f"pack {number}", "cat")
    refused = await club.admin.submit(form, entries="cat, Purrs")
    assert refused.refuses("at most 2 packs") and refused.file == b"cat, Purrs"
    assert "1 entry" in (await club.add_pack("pack 0", "dog")).text


async def test_a_long_pack_is_not_cut_short_by_the_form(club):
    await club.add_pack("long", *(f"word number {number}" for number in range(400)))
    assert (await club.admin.slash("hangman-admin pack edit", name="long")).refuses("too long")


async def test_no_server_sees_anothers_packs(club):
    await club.add_pack("secret list", "wombat")
    abroad = await club.elsewhere(club.admin)
    assert (await abroad.slash("hangman start", pack="secret list")).refuses("no pack")
    assert (await abroad.slash("hangman-admin pack export", name="secret list")).refuses("no packs")
    assert await abroad.suggestions("hangman start", "pack", "secret") == []


async def test_a_list_of_packs_is_whole_or_says_what_it_left_out(club):
    names = [f"{number:02}" + "_" * 30 for number in range(50)]

    async def save(tx):
        for name in names:
            await packs.save(
                tx, club.guild.id, packs.StoredPack(PackInfo(name, "pt", 20_000), "[]")
            )

    await club.db.transact(save, 0)
    panel = await club.admin.slash("hangman-admin pack list")
    _, *lines, last = panel.text.splitlines()
    assert [option["value"] for menu in panel.menus for option in menu["options"]] == names
    assert [line[4:6] for line in lines] == [name[:2] for name in names[: len(lines)]]
    assert last == f"…and {50 - len(lines)} more"
