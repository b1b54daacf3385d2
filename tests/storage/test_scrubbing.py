"""What a deleted id leaves behind in SQLite's files."""

import asyncio
import random
import re
import subprocess
import sys

import pytest

from hangman.storage import claimed_database, sqlite_path
from hangman.storage.database import Unavailable
from hangman.storage.sqlite import scrubber
from tests.support.processes import eventually

SLOW = """WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 200000)
    SELECT COUNT(*) FROM counters, up WHERE id = 1"""
ID = 1_234_567_890_123_456_789


def traces(url, ids):
    # In another process, since closing a file here would drop the locks that SQLite holds on it.
    path = sqlite_path(url)
    dump = "import sys\nfor name in sys.argv[1:]: sys.stdout.buffer.write(open(name, 'rb').read())"
    files = [path, *path.parent.glob("*-wal")]
    stored = subprocess.check_output([sys.executable, "-SI", "-c", dump, *files])
    first_bytes = re.escape(bytes({number.to_bytes(8)[0] for number in ids}))
    found = set(re.findall(b"(?s)(?=([%s].{7}))" % first_bytes, stored))
    return [number for number in ids if number.to_bytes(8) in found]


async def wiped(url, ids):
    async with asyncio.timeout(20):
        while traces(url, ids):
            await asyncio.sleep(0.05)


async def fill_and_forget(db):
    """Returns the ids that were deleted. ID is not among them."""
    chance = random.Random(1)
    members = [2**60 + chance.getrandbits(60) for _ in range(2000)]
    # Enough to move rows between pages, which leaves copies that secure_delete misses.
    rows = [(n, chance.choice(members)) for n in chance.sample(range(2, 10**6), 20_000)]
    async with db.session(write=True) as session:
        await session.script("CREATE TABLE moves (id BIGINT PRIMARY KEY, member BIGINT);\n")
        await session.script("CREATE INDEX by_member ON moves (member);\n")
        await session.run_many("INSERT INTO moves VALUES ($1, $2)", [(1, ID), *rows])
    forget = "DELETE FROM moves WHERE member = $1"
    await db.transact(lambda tx: tx.run_many(forget, [(each,) for each in members[:500]]), 1)
    return members[:500]


async def test_nothing_is_left_while_others_read_and_write(counters, sqlite_url):
    db, scrubbed = await counters(sqlite_url), asyncio.Event()
    gone = await fill_and_forget(db)

    async def keep(kind, work):
        while not scrubbed.is_set():
            await kind(work, None)

    busy = asyncio.gather(
        keep(db.transact, lambda tx: tx.run("UPDATE counters SET n = n + 1 WHERE id = 1")),
        *(keep(db.read, lambda tx: tx.one("SELECT n FROM counters")) for _ in range(3)),
        *(keep(db.scan, lambda tx: tx.one(SLOW)) for _ in range(3)),
    )
    assert traces(sqlite_url, gone)
    await asyncio.gather(db.scrub(), db.scrub())
    scrubbed.set()
    await busy
    assert traces(sqlite_url, [*gone, ID]) == [ID]


async def test_a_long_reader_delays_the_scrub_but_not_the_writes(counters, sqlite_url):
    backup, db = await counters(sqlite_url), await counters(sqlite_url, 0.5)
    await db.transact(lambda tx: tx.run("INSERT INTO counters VALUES (2, $1)", ID), 1)
    async with backup.session(write=False) as session:
        await session.tables()
        await db.transact(lambda tx: tx.run("DELETE FROM counters WHERE id = 2"), 1)
        with pytest.raises(Unavailable):
            await db.scrub()
        assert await db.transact(lambda tx: tx.run("UPDATE counters SET n = 1"), 1) == 1
        assert traces(sqlite_url, [ID])
    await wiped(sqlite_url, [ID])


@pytest.mark.parametrize("restart", [False, True])
async def test_a_large_file_is_rebuilt_later_even_after_a_restart(sqlite_url, monkeypatch, restart):
    monkeypatch.setattr(scrubber, "_SMALL_FILE_BYTES", 0)
    monkeypatch.setattr(scrubber, "_SECONDS_BETWEEN_REBUILDS", 600 if restart else 0.01)
    async with claimed_database(sqlite_url, alone=False) as db:
        gone = await fill_and_forget(db)
        await db.scrub()
        if not restart:
            return await wiped(sqlite_url, gone)
        assert traces(sqlite_url, gone)
    async with claimed_database(sqlite_url, alone=False):
        await wiped(sqlite_url, gone)


async def test_a_rebuild_gives_way_to_players_until_the_day_is_nearly_over(sqlite_url, monkeypatch):
    outcomes, rebuild = [], scrubber._rebuild
    loop, players = asyncio.get_running_loop(), []

    def rebuild_as_a_player_comes(connection):
        async def play():
            players.append(asyncio.ensure_future(db.transact(lambda tx: tx.one("SELECT 1"), 1)))
            await asyncio.sleep(0)

        asyncio.run_coroutine_threadsafe(play(), loop).result()
        outcomes.append(rebuild(connection))
        return outcomes[-1]

    monkeypatch.setattr(scrubber, "_rebuild", rebuild_as_a_player_comes)
    monkeypatch.setattr(scrubber, "_SMALL_FILE_BYTES", 0)
    monkeypatch.setattr(scrubber, "_SECONDS_BETWEEN_REBUILDS", 0.01)
    monkeypatch.setattr(scrubber, "_GIVE_WAY_AFTER_SECONDS", 0)
    async with claimed_database(sqlite_url, alone=False) as db:
        gone = await fill_and_forget(db)
        await db.scrub()
        await eventually(lambda: len(outcomes) > 1)
        assert not any(outcomes) and traces(sqlite_url, gone)
        later = scrubber._this_hour() + 22
        monkeypatch.setattr(scrubber, "_this_hour", lambda: later)
        await wiped(sqlite_url, gone)
        assert all(await asyncio.gather(*players))
