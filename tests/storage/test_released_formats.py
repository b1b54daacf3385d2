"""What a release stored, and the buttons that it posted, work in every later one."""

import pytest
from hangman.services.caller import Caller

from hangman.services import own_packs, play, scores
from hangman.storage import open_database, schema
from hangman.storage.scores import Mode
from tests.support.loopback import Message
from tests.support.storage import FIXTURES, connected, everything, load_fixture

ANN, GUILD, CHANNEL = 1456074443980800010, 1456074443980800005, 1456074443980800008
VERSIONS = range(1, len(schema.migrations()) + 1)


@pytest.mark.parametrize("version", VERSIONS)
async def test_each_released_schema_opens_whole(database_url, version):
    await load_fixture(database_url, version)
    before = await everything(database_url)
    await (await open_database(database_url)).close()
    after = await everything(database_url)
    assert all(len(after[table]) == len(rows) > 0 for table, rows in before.items())

    ann = Caller(1, ANN, GUILD, CHANNEL, now=1_767_225_700, manages=True)
    async with connected(database_url) as db:
        scene = (await play.guess(db, ann, "eleve")).scene
        score = await scores.score(db, ann, ANN)
        _, exported = await own_packs.export(db, ann, "week 1")
    assert (scene.view.rules.drawing, scene.view.misses, scene.view.clue) == (
        "snowman",
        1,
        "In class",
    )
    assert [standing.points for standing in scene.match.standings] == [21, 18]
    assert [score.tallies[mode].wins for mode in Mode] == [2, 0, 0, 1]
    assert score.daily_streaks == (1, 1) and "élève" in exported.decode()


@pytest.mark.parametrize("version", VERSIONS)
def test_released_migrations_are_unedited(version):
    assert schema.migrations()[version - 1] in (FIXTURES / f"schema_{version}.sql").read_text(
        "utf-8"
    )


async def test_a_button_from_the_first_release_works(host):
    await load_fixture(host.database_url, 1)
    async with connected(host.database_url) as db:  # so that the game is never pruned as too old
        await db.transact(lambda tx: tx.run("UPDATE games SET expires_at = expires_at * 2"), 0)
    await host.bot()
    old = Message(1, CHANNEL, {}, private=False)
    await host.discord.tap(old, custom_id="hm:key:1456074443980800041:0:v", user=ANN, guild=GUILD)
    assert old.mask == "_L_V_"


async def test_every_table_is_known_to_copying_and_deleting(db):
    async with db.session(write=False) as session:
        assert await session.tables() == {"schema_version", *schema.TABLES}
