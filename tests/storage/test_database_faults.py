"""A database that is locked, slow, full, read-only, away, damaged or too new."""

import asyncio
import os
import re
import sqlite3
import sys
from contextlib import closing, suppress

import pytest

from hangman.errors import SetupError
from hangman.storage import open_database, sqlite_path
from hangman.storage.database import Unavailable
from tests.support.processes import eventually
from tests.support.storage import Cable, locked, stored_game

TOLD = "cannot reach my database"


async def assert_told_and_recovers(host, board, mend):
    refusal = await host.discord.tap(board, "W")
    assert refusal.private and TOLD in refusal.text
    mend()
    assert (await host.discord.tap(board, "O")).mask == "_O____"
    assert (await stored_game(host.database_url)).tries == {"o": 1}


async def test_a_slow_database_is_deferred_and_each_reply_keeps_its_privacy(host, database_url):
    discord, host.database_url = host.discord, database_url
    await host.bot()
    board = await discord.host_game("wombat")
    await discord.host_game("koala", channel=2)
    calls = tap, repeat, typed, refused, daily = [
        discord.press(board, "W"),
        discord.press(board, "W"),
        discord.command("guess", channel=2, letter="k"),
        discord.command("guess", channel=3, letter="k"),
        discord.command("hangman daily"),
    ]
    async with locked(database_url):
        for call in calls:
            await discord.send(call)
        form = discord.press(board, "Solve")
        await discord.ask(form)
        await eventually(lambda: all(call.deferred for call in calls))
    await asyncio.gather(*(call.answered for call in calls))
    assert form.form and tap.answered.result() is board and board.mask == "W_____"
    assert typed.answered.result().mask == "K____"
    assert [c.answered.result().private for c in (repeat, typed, refused, daily)] == [1, 0, 1, 1]
    assert [message.private for message in discord.messages if message.channel == 3] == [True]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
async def test_a_full_disk(host):
    import resource

    bot = await host.bot()
    board = await host.discord.host_game("wombat")
    unlimited = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    await assert_told_and_recovers(
        host, board, lambda: resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, unlimited)
    )


async def test_a_read_only_database(club, database_url):
    board = await club.start("wombat")
    sqlite = database_url.startswith("sqlite")
    switch = "PRAGMA query_only = ON" if sqlite else "SET default_transaction_read_only = on"
    # File modes do not bind root, so the bot's own connections are made read-only instead.
    with suppress(Unavailable):
        await asyncio.gather(*(club.db.transact(lambda tx: tx.all(switch), n) for n in range(8)))
    assert (await club.ann.tap(board, "W")).refuses(TOLD)
    for _ in range(8):
        if not (await club.ann.tap(board, "O")).private:
            break
    assert board.mask == "_O____"


async def test_a_file_that_is_moved_away(host):
    await host.bot()
    board = await host.discord.host_game("wombat")
    path = sqlite_path(host.database_url)
    away = path.rename(path.with_name("away.db"))
    await assert_told_and_recovers(host, board, lambda: away.rename(path))


async def test_postgres_going_away(host, postgres_url):
    async with Cable(postgres_url) as cable:
        host.database_url = cable.url
        await host.bot()
        board = await host.discord.host_game("wombat")
        cable.unplug()
        await assert_told_and_recovers(host, board, lambda: setattr(cable, "plugged", True))
        cable.unplug()
        cable.plugged = True
        assert (await host.discord.tap(board, "M")).mask == "_OM___"


async def test_an_old_sqlite_is_named(sqlite_url, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"needs 3\.35 or newer"):
        await open_database(sqlite_url)


def overwrite(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 200)


def set_version(path, version):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE schema_version SET version = ?", [version])


def damaged_and_old(path):
    set_version(path, 0)
    overwrite(path, 4096 * 8)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: overwrite(path, 0), "not a database"),
        (lambda path: os.truncate(path, 4096 * 8), "damaged"),
        (damaged_and_old, "damaged"),
        (lambda path: set_version(path, 999), "newer version"),
    ],
    ids=["header", "cut short", "damaged and due to migrate", "newer"],
)
async def test_a_bad_file_is_refused_and_left_untouched(host, spoil, cause):
    await (await open_database(host.database_url)).close()
    path = sqlite_path(host.database_url)
    spoil(path)
    before = path.read_bytes()
    finished = await host.run("run")
    assert finished.status == 1 and re.fullmatch(f"hangman: .*({cause}).*\n", finished.err)
    assert path.read_bytes() == before


async def test_a_damaged_page_is_left_to_doctor_and_backup(host):
    await (await open_database(host.database_url)).close()
    path = sqlite_path(host.database_url)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE spare (n)")
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'spare'")
    overwrite(path, 4096 * (page[0] - 1))
    before = path.read_bytes()
    for finished in await asyncio.gather(host.run("doctor"), host.run("backup", "copy.db")):
        assert finished.status == 1 and "damaged, so restore it" in finished.out + finished.err
    assert path.read_bytes() == before and not (host.folder / "copy.db").exists()
    await (await open_database(host.database_url)).close()
