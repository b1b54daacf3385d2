"""What a release stored, and the buttons that it posted, work in every later one."""

import json
import re

import pytest

from hangman.render.components import COMPONENTS_V2, EPHEMERAL, button, menu, row
from hangman.storage import open_database, schema
from tests.support.club import Club
from tests.support.storage import FIXTURES, everything, load_fixture

POSTED = json.loads((FIXTURES / "schema_1.json").read_text("utf-8"))
CHANNELS = ("shared", "solo", "hosted", "midround", "between", "stopped", "finished", "russian")
WITHOUT_LAYOUT = ("leaderboard", "forget", "reset")


@pytest.fixture
async def club(database_url):
    """The club that wrote the fixture, after an upgrade. SimCord gives out the same ids again."""
    await load_fixture(database_url, 1)
    async with Club.open(database_url) as club:
        channels = [club.channel, *map(club.guild.create_text_channel, CHANNELS)]
        club.channels = {channel.id: channel for channel in channels}
        assert set(club.channels) == {each["channel"] for each in POSTED["messages"].values()}
        assert (club.guild.id, club.ann.id) == (POSTED["guild"], POSTED["members"]["ann"])
        await club.wait(5)
        yield club


async def old_message(club, name, owner=None):
    """A message with the release's buttons, and ann and bob in its channel."""
    posted = POSTED["messages"][name]
    channel = club.channels[posted["channel"]]
    seen = await (owner or club.ann).at(channel).slash("hangman help")
    stored = club.env.backend.get_message(channel.id, seen.message.id)
    stored.flags = EPHEMERAL * posted["private"] | COMPONENTS_V2 * (name not in WITHOUT_LAYOUT)
    stored.components = [
        row(
            menu(id_, label, [{"label": "Ё", "value": "ё"}])
            if ":pick:" in id_
            else button(label, id_)
        )
        for label, id_ in posted["buttons"].items()
    ]
    seen.answer = posted.get("answer")
    return seen, club.ann.at(channel), club.bob.at(channel)


def as_released(form, name):
    form.result.modal["custom_id"] = POSTED["forms"][name]
    return form


def test_the_released_migration_is_unedited():
    assert schema.migrations()[0] in (FIXTURES / "schema_1.sql").read_text("utf-8")


async def test_every_row_is_kept(database_url):
    await load_fixture(database_url, 1)
    before = await everything(database_url)
    await (await open_database(database_url)).close()
    after = await everything(database_url)
    assert set(after) == set(schema.TABLES)
    for table in before.keys() - {"games", "identifies", "blocked_words"}:
        width = len(before[table][0])
        assert set(before[table]) <= {each[:width] for each in after[table]}, table
    assert {words for _, words in after["winning_words"]} == {"jazz quiz", "jazz", "quiz"}
    assert {game[0] for game in after["games"]} == {game[0] for game in before["games"]}


async def test_scores_packs_and_settings_read_the_same(club):
    for member in (club.ann, club.bob):
        score = (await member.slash("hangman score")).text
        assert score == POSTED["texts"][member.name].replace(member.mention, member.name)
    standings = (await club.ann.slash("hangman leaderboard")).text.splitlines()[:11]
    assert standings == POSTED["texts"]["leaderboard"].splitlines()[:11]
    exported = await club.admin.slash("hangman-admin pack export", name="week 1")
    assert exported.file.decode("utf-8-sig") == POSTED["texts"]["Week 1"]
    assert "Lives: 8\nTime zone: UTC-02:00" in (await club.configure()).text
    assert (
        "“gun”, “bomb”" in (await club.admin.slash("hangman-admin unblock", word="gun, bomb")).text
    )


async def test_games_in_progress_go_on(club):
    board, ann, bob = await old_message(club, "shared")
    await ann.tap(board, "M")
    assert board.mask == "WOM___" and "Clue: It digs" in board.text and "6 lives" in board.text
    await ann.submit(as_released(await ann.tap(board, "Solve"), "solve"), answer="wombat")
    assert f"{ann.mention} earns 21 points\n{bob.mention} earns 3 points" in board.text

    board, ann, bob = await old_message(club, "solo")
    assert (await bob.tap(board, "O")).refuses("solo game")
    assert "Clue: It digs" in (await ann.tap(board, "Hint")).text
    assert (await ann.guess("o")).mask == "WO____"

    board, ann, bob = await old_message(club, "hosted")
    assert (await ann.tap(board, "E")).refuses("You are the host")
    assert "Hosted games do not count" in (await bob.solve(board, "sea lion")).text

    board, ann, bob = await old_message(club, "daily")
    assert "Solved here today: 2 of 2" in (await ann.solve(board, board.answer)).text
    assert f"{ann.mention} solved it with 1 miss" in (await ann.tap(board, "Share")).text

    board, ann, bob = await old_message(club, "russian")
    await ann.actor.select(board.message, ["ё"], custom_id=board.menus[0]["custom_id"])
    assert board.mask == "Ё___"


async def test_matches_go_on_with_their_standings(club):
    board, ann, bob = await old_message(club, "midround")
    await ann.solve(board, board.answer)
    assert "Round 2 of 3" in board.text and len(re.findall(r"· \d+ points", board.text)) == 2
    assert "Podium" in (await club.win(ann, await ann.tap(board, "Next round"))).text

    board, ann, bob = await old_message(club, "between")
    following = await ann.tap(board, "Next round")
    assert "Round 2 of 3" in following.text and await club.secret(following) != board.answer

    board, ann, bob = await old_message(club, "stopped")
    assert "Round 2 of 3" in (await ann.slash("hangman board")).text
    assert "Round 1 of 3" in (await bob.tap(board, "Rematch")).text


async def test_the_buttons_of_finished_games(club):
    board, ann, bob = await old_message(club, "finished")
    assert "Misses in this game: 1" in (await ann.tap(board, "Review")).text
    assert (await ann.tap(board, "Rematch")).mask == "______"
    await ann.slash("hangman stop")

    board, *_ = await old_message(club, "hosted finished")
    form = as_released(await ann.tap(board, "Rematch"), "host")
    assert (await ann.submit(form, secret="emu")).mask == "___"

    board, ann, bob = await old_message(club, "daily finished", club.bob)
    assert "solved it with 0 misses" in (await bob.tap(board, "Share")).text


async def test_the_other_buttons_and_forms(club):
    table, ann, _ = await old_message(club, "leaderboard")
    assert (await ann.tap(table, "Next")).refuses("no longer works. `/hangman help`")

    question, *_ = await old_message(club, "forget")
    assert "Cancelled" in (await ann.tap(question, "Cancel")).text
    question, *_ = await old_message(club, "forget")
    await ann.tap(question, "Delete my data")
    assert str(ann.id) not in str(await everything(club.url))

    question, *_ = await old_message(club, "reset", club.admin)
    await club.admin.tap(question, "Reset scores")
    assert "0 games to your 0" in (await club.bob.slash("hangman score")).text
