"""Backing up, restoring and migrating, and keeping those apart from a running bot."""

import asyncio
import itertools
import sqlite3
from contextlib import closing

from hangman.storage import sqlite_path
from tests.support.load import assert_whole, keep_playing
from tests.support.processes import eventually
from tests.support.storage import everything, load_fixture, stored_game


async def test_backup_under_load_and_restore_to_the_default_database(host):
    host.database_url, answered = None, []
    bot = await host.bot()
    (database,) = host.folder.glob("**/discord-hangman/hangman.db")
    load = asyncio.create_task(keep_playing(host.discord, 1, itertools.count(1000), answered))
    await eventually(lambda: len(answered) > 50)
    before = list(answered)
    assert (await host.run("backup", "copy.db")).status == 0
    load.cancel()
    assert "already exists" in (await host.run("backup", "copy.db")).err
    await host.discord.host_game("wombat", channel=77)
    refused = await host.run("restore", "copy.db")
    assert refused.status == 1 and "a bot is using it" in refused.err
    bot.kill()
    await bot.wait()

    restored = await host.run("restore", "copy.db")
    (kept,) = database.parent.glob("*replaced*")
    assert restored.status == 0 and str(kept) in restored.out
    assert (await stored_game(f"sqlite:///{kept}", 77)).puzzle.answer == "wombat"
    await assert_whole(f"sqlite:///{database}", before)
    await host.bot()
    assert not (await host.discord.slash("hangman board")).private
    assert (await host.discord.slash("hangman board", channel=77)).private


async def test_restore_refuses_a_bad_copy_and_replaces_a_ruined_database(host):
    folder, database = host.folder, sqlite_path(host.database_url)
    await load_fixture(f"sqlite:///{folder / 'good.db'}", 1)
    good = (folder / "good.db").read_bytes()
    files = {"empty": b"", "text": b"hello" * 99, "cut": good[:8192], "newer": good}
    for name, content in (files | {database.name: b"ruined"}).items():
        (folder / name).write_bytes(content)
    with closing(sqlite3.connect(folder / "newer")) as connection, connection:
        connection.execute("UPDATE schema_version SET version = 999")
    causes = {
        "empty": "not one of this bot's",
        "text": "not a database",
        "cut": "is damaged",
        "newer": "newer version",
        "missing": "no file",
        database.name: "the database itself",
    }
    for name, cause in causes.items():
        finished = await host.run("restore", name)
        assert finished.status == 1 and cause in finished.err and finished.err.count("\n") == 1
    assert database.read_bytes() == b"ruined" and not list(folder.glob("*replaced*"))

    assert (await host.run("restore", "good.db")).status == 0
    assert [kept.read_bytes() for kept in folder.glob("*replaced*")] == [b"ruined"]
    assert await everything(host.database_url) == await everything(f"sqlite:///{folder}/good.db")


async def test_migrate_moves_everything_and_only_into_an_empty_database(host, database_url):
    source = f"sqlite:///{host.folder / 'old.db'}"
    await load_fixture(source, 1)
    moved = await host.run("migrate", "--to", database_url, DATABASE_URL=source)
    assert moved.status == 0 and "results: " in moved.out and "verified" in moved.out
    assert await everything(database_url) == await everything(source)
    again = await host.run("migrate", "--to", database_url, DATABASE_URL=source)
    assert again.status == 1 and "not empty" in again.err
    back = await host.run("migrate", "--to", "sqlite:///back.db", DATABASE_URL=database_url)
    assert back.status == 0
    assert await everything(f"sqlite:///{host.folder / 'back.db'}") == await everything(source)
