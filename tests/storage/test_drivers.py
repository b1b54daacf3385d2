"""Deadlines, fairness and retries, on SQLite, PostgreSQL and PgBouncer."""

import asyncio
import threading
from contextlib import suppress

import asyncpg
import pytest

from hangman.hosting.metrics import database_fault
from hangman.storage import schema
from hangman.storage.database import READS_AT_ONCE, Conflict, Unavailable
from hangman.storage.postgres.driver import POOL_SIZE
from tests.support.storage import Cable

BRIEF = 0.4
ENDLESS = "(WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n FROM up) SELECT COUNT(*) FROM up)"


async def everything(db):
    return [
        tuple(row) for row in await db.read(lambda tx: tx.all("SELECT * FROM counters ORDER BY 1"))
    ]


async def increment(tx):
    (seen,) = await tx.one("SELECT n FROM counters WHERE id = $1", 1)
    if not await tx.run("UPDATE counters SET n = n + 1 WHERE id = 1 AND n = $1", seen):
        raise Conflict
    return seen + 1


def insert(number):
    return lambda tx: tx.run("INSERT INTO counters VALUES ($1, 0)", number)


async def given_up(*jobs):
    """The limit only turns a hang into a failure."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    _, hung = await asyncio.wait(tasks, timeout=20)
    return not hung and all(isinstance(task.exception(), Unavailable) for task in tasks)


async def server_falls_idle(url):
    busy = """SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()
        AND backend_type = 'client backend' AND state <> 'idle' AND pid <> pg_backend_pid()"""
    connection = await asyncpg.connect(url, statement_cache_size=0)
    async with asyncio.timeout(20):
        while await connection.fetchval(busy):
            await asyncio.sleep(0.01)
    await connection.close()


class Jam:
    """Work that keeps its connection, without using the processor, until the jam is left."""

    def __init__(self, url):
        self._on_a_thread, self._over, self.stuck = url.startswith("sqlite"), threading.Event(), []
        self._tasks = []

    async def __call__(self, tx):
        self.stuck.append(tx)
        while not self._over.wait(30 if self._on_a_thread else 0):
            await asyncio.sleep(0.01)

    async def start(self, jobs, stuck):
        self._tasks += map(asyncio.ensure_future, jobs)
        async with asyncio.timeout(20):
            while len(self.stuck) < stuck:
                await asyncio.sleep(0.005)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self._over.set()
        await asyncio.gather(*self._tasks)


async def test_statements_that_run_too_long_are_stopped_and_change_nothing(counters, any_url):
    async def write_then_dawdle(tx):
        await insert(2)(tx)
        await tx.run(f"UPDATE counters SET n = {ENDLESS}")

    patient, db = await counters(any_url), await counters(any_url, BRIEF)
    assert await given_up(
        db.transact(write_then_dawdle, 1),
        db.transact(lambda tx: tx.run(f"UPDATE counters SET n = {ENDLESS}"), 2),
        db.read(lambda tx: tx.one(f"SELECT {ENDLESS}")),
        db.scan(lambda tx: tx.one(f"SELECT {ENDLESS}")),
    )
    if any_url.startswith("postgres"):
        await server_falls_idle(any_url)
    assert await patient.transact(increment, 1) == 1
    assert await everything(db) == [(1, 1)]


async def test_work_that_waits_too_long_is_never_done_later(counters, any_url):
    other, db = await counters(any_url), await counters(any_url, BRIEF)
    async with other.session(write=True) as session:
        await session.script("UPDATE counters SET n = n;\n")
        jobs = [db.transact(increment, key) for key in range(POOL_SIZE * 2)]
        assert await given_up(*jobs)
        await db.close()
    assert await other.transact(increment, 0) == 1


@pytest.mark.parametrize("ending", ["deadline", "cancellation"])
async def test_a_bulk_write_that_is_cut_short_frees_its_connection(counters, postgres_url, ending):
    # More than the sockets can hold, so that asyncpg is still sending.
    rows = [("x" * 10_000,)] * 5000
    sql = "INSERT INTO counters SELECT 2, length($1) FROM pg_sleep(60)"
    other = await counters(postgres_url)
    db = await counters(postgres_url, BRIEF if ending == "deadline" else 60)

    async def attempt(key):
        try:
            async with asyncio.timeout(BRIEF if ending == "cancellation" else None):
                await db.transact(lambda tx: tx.run_many(sql, rows), key)
        except TimeoutError:
            raise Unavailable from None

    assert await given_up(*map(attempt, range(POOL_SIZE)))
    await server_falls_idle(postgres_url)
    await db.close()  # waits until every connection has been let go
    assert await other.transact(increment, 0) == 1 and await everything(db) == [(1, 1)]


async def test_a_frozen_server_is_given_up_on_and_the_pool_recovers(counters, postgres_url):
    keys = range(POOL_SIZE * 2)
    async with Cable(postgres_url) as cable:
        db = await counters(cable.url, 1)
        await asyncio.gather(*(db.transact(lambda tx: tx.one("SELECT 1"), key) for key in keys))
        cable.frozen = True
        assert await given_up(*(db.transact(increment, key) for key in keys))
        cable.frozen = False
        async with asyncio.timeout(20):
            while await given_up(db.transact(lambda tx: tx.one("SELECT 1"), 1)):
                pass
        assert await everything(db) == [(1, 0)]
        await db.close()


async def test_a_stuck_sqlite_writer_keeps_nobody_past_the_deadline(counters, sqlite_url):
    db = await counters(sqlite_url, BRIEF)
    async with Jam(sqlite_url) as jam:

        async def write_and_stick(tx):
            await insert(2)(tx)
            await jam(tx)

        stuck = asyncio.ensure_future(db.transact(write_and_stick, 1))
        await jam.start([], stuck=1)
        assert await given_up(stuck, db.transact(increment, 2))
    await db.close()
    assert await everything(await counters(sqlite_url)) == [(1, 0)]


async def test_failed_work_is_undone_without_harming_its_neighbours(counters, any_url):
    async def insert_if_odd(tx, number):
        await insert(number)(tx)
        return 1 / (number % 2)

    db = await counters(any_url)
    jobs = [db.transact(lambda tx, n=n: insert_if_odd(tx, n), n) for n in range(2, 8)]
    outcomes = await asyncio.gather(*jobs, db.transact(increment, 1), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [ZeroDivisionError, float] * 3 + [int]
    assert await everything(db) == [(1, 1), (3, 0), (5, 0), (7, 0)]


async def test_scans_and_one_servers_reads_leave_room_for_others(counters, any_url):
    db = await counters(any_url)
    async with Jam(any_url) as jam:
        await jam.start([kind(jam, 1) for kind in (db.read, db.scan) for _ in range(20)], stuck=2)
        assert await db.scan(lambda tx: tx.all("SELECT 1"), 2)
        await jam.start([db.scan(jam) for _ in range(20)], stuck=3)
        assert await everything(db) == [(1, 0)]
        await jam.start([db.read(jam) for _ in range(20)], stuck=5)
        assert await db.transact(increment, 1) == 1


async def test_the_health_check_notices_a_starved_pool(counters, database_url):
    db = await counters(database_url)
    await schema.migrate(db)
    writers = 1 if database_url.startswith("sqlite") else POOL_SIZE
    for kind, many in ((db.read, READS_AT_ONCE), (db.transact, writers)):
        async with Jam(database_url) as jam:
            await jam.start([kind(jam, key + 1) for key in range(many)], stuck=many)
            assert "connections are busy" in await database_fault(db, 0.1)
        assert await database_fault(db, 20) is None


async def test_two_processes_updating_one_row_lose_and_repeat_nothing(counters, any_url):
    processes = [await counters(any_url), await counters(any_url)]
    jobs = [db.transact(increment, lock) for lock in [1, 2] * 25 for db in processes]
    seen = await asyncio.gather(*jobs)
    assert sorted(seen) == list(range(1, 101))
    assert await everything(processes[0]) == [(1, 100)]


async def test_work_is_tried_again_only_if_its_commit_was_never_sent(counters, postgres_url):
    other = await counters(postgres_url)
    async with other.session(write=True) as session:
        await session.script(
            """CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_sleep(0.5); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER slow_commit AFTER UPDATE ON counters
                INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION dawdle()"""
        )
    async with Cable(postgres_url) as cable:
        db, runs = await counters(cable.url), []

        def cut():
            cable.unplug()
            cable.plugged = True

        async def work(tx):
            runs.append(tx)
            if len(runs) == 1:
                cut()
            await tx.one("SELECT n FROM counters")
            await tx.run("UPDATE counters SET n = n + $1", 1)

        updating = asyncio.ensure_future(db.transact(work, 1))
        sleeping = """SELECT 1 FROM pg_stat_activity
            WHERE wait_event = 'PgSleep' AND datname = current_database()"""
        while not (updating.done() or await other.read(lambda tx: tx.all(sleeping))):
            pass
        cut()
        with suppress(Unavailable):
            await updating
    await server_falls_idle(postgres_url)
    assert len(runs) == 2 and await everything(other) == [(1, 1)]


async def test_only_a_direct_connection_keeps_statements_on_the_server(
    counters, postgres_url, pgbouncer_url
):
    async def kept(tx):
        await increment(tx)
        return await tx.all("SELECT 1 FROM pg_prepared_statements")

    assert await (await counters(postgres_url)).transact(kept, 1)
    pooled = await counters(pgbouncer_url)
    await schema.migrate(pooled)
    await schema.migrate(pooled)
    assert not any(await asyncio.gather(*(pooled.transact(kept, 1) for _ in range(5))))


async def test_the_bot_plays_behind_pgbouncer(host, pgbouncer_url):
    await host.bot(DATABASE_URL=pgbouncer_url)
    starts = [host.discord.slash("hangman start", user=n, channel=n) for n in range(1, 41)]
    boards = await asyncio.gather(*starts)
    taps = [host.discord.tap(board, "E", user=board.channel) for board in boards]
    assert await asyncio.gather(*taps) == boards and not any(board.private for board in boards)
