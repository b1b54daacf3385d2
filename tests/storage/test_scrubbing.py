"""What a deleted id leaves behind in SQLite's files."""

import asyncio
import random
import subprocess
import sys

import pytest

from hangman.storage import sqlite_path
from hangman.storage.database import Unavailable

SLOW = """WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 200000)
    SELECT COUNT(*) FROM counters, up WHERE id = 1"""
ID = 1_234_567_890_123_456_789


def traces(url, ids):
    # In another process, since closing a file here would drop the locks that SQLite holds on it.
    path = sqlite_path(url)
    dump = "import sys\nfor name in sys.argv[1:]: sys.stdout.buffer.write(open(name, 'rb').read())"
    stored = subprocess.check_output([sys.executable, "-SI", "-c", dump, path, f"{path}-wal"])
    return [number for number in ids if number.to_bytes(8) in stored]


async def test_nothing_is_left_while_others_read_and_write(counters, sqlite_url):
    db, chance = await counters(sqlite_url), random.Random(1)
    members = [2**60 + chance.getrandbits(60) for _ in range(2000)]
    # Enough to move rows between pages, which leaves copies that secure_delete misses.
    rows = [(n, chance.choice(members)) for n in chance.sample(range(2, 10**6), 20_000)]
    async with db.session(write=True) as session:
        await session.script("CREATE INDEX by_member ON counters (n);\n")
        await session.run_many("INSERT INTO counters VALUES ($1, $2)", rows)
    gone, scrubbed = members[:500], asyncio.Event()

    async def keep(kind, work):
        while not scrubbed.is_set():
            await kind(work, None)

    busy = asyncio.gather(
        keep(db.update, lambda tx: tx.run("UPDATE counters SET n = n + 1 WHERE id = 1")),
        *(keep(db.read, lambda tx: tx.one("SELECT n FROM counters")) for _ in range(3)),
        *(keep(db.scan, lambda tx: tx.one(SLOW)) for _ in range(3)),
    )
    forget = "DELETE FROM counters WHERE n = $1"
    await db.transact(lambda tx: tx.run_many(forget, [(member,) for member in gone]), 1)
    assert traces(sqlite_url, gone)
    await asyncio.gather(db.scrub(), db.scrub())
    scrubbed.set()
    await busy
    assert traces(sqlite_url, [*gone, members[-1]]) == [members[-1]]


async def test_a_long_reader_delays_the_scrub_but_not_the_writes(counters, sqlite_url):
    backup, db = await counters(sqlite_url), await counters(sqlite_url, 0.5)
    await db.transact(lambda tx: tx.run("INSERT INTO counters VALUES (2, $1)", ID), 1)
    async with backup.session(write=False) as session:
        await session.tables()
        await db.transact(lambda tx: tx.run("DELETE FROM counters WHERE id = 2"), 1)
        with pytest.raises(Unavailable):
            await db.scrub()
        assert await db.update(lambda tx: tx.run("UPDATE counters SET n = 1"), 1) == 1
        assert traces(sqlite_url, [ID])
    async with asyncio.timeout(20):
        while traces(sqlite_url, [ID]):
            await asyncio.sleep(0.1)
