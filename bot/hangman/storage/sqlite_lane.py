"""Group commit for SQLite.

Work that arrives while a commit is on its way to disk shares the next one. A batch runs whole on
aiosqlite's thread, so a guess costs a share of one hand-over and one fsync, not one per statement.
"""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from hangman.storage.database import PATIENCE_SECONDS, Row, T, Unavailable, Work
from hangman.storage.sqlite_connection import connect, in_sqlite_dialect, is_busy, on_thread_of

_MAX_BATCH = 100
# Short, so that a locked database never holds the thread past a shutdown.
_BUSY_WAIT_SECONDS = 0.25


class _Job(NamedTuple):
    work: Work[Any]
    done: "asyncio.Future[Any]"
    deadline: float


class _Raised(NamedTuple):
    """Tells an exception that work raised from one that it returned."""

    error: Exception


class Lane:
    """One connection and the queue in front of it. It reconnects by itself after a fault."""

    def __init__(self, path: Path, *, writes: bool) -> None:
        self._path = path
        self._writes = writes
        self._connection: aiosqlite.Connection | None = None
        self._inode = 0
        self._queue: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None
        self._closed = False

    def submit(self, work: Work[T]) -> "asyncio.Future[T]":
        if self._closed:
            raise Unavailable("the database is closed")
        loop = asyncio.get_running_loop()
        done: asyncio.Future[T] = loop.create_future()
        self._queue.append(_Job(work, done, time.perf_counter() + PATIENCE_SECONDS))
        if self._draining is None or self._draining.done():
            self._draining = loop.create_task(self._drain())
        return done

    async def close(self) -> None:
        self._closed = True
        if self._draining and not self._draining.done():
            await asyncio.wait([self._draining])
        await self._disconnect()

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:_MAX_BATCH], self._queue[_MAX_BATCH:]
            try:
                connection = self._connection or await self._reconnect()
                outcomes = await on_thread_of(connection, self._run_batch, batch)
            except (sqlite3.Error, OSError) as error:
                await self._recover(batch, error)
                continue
            for job, outcome in zip(batch, outcomes, strict=True):
                _settle(job, outcome)

    async def _recover(self, batch: list[_Job], error: Exception) -> None:
        busy = is_busy(error) and not self._closed
        now = time.perf_counter()
        failed = batch + self._queue
        self._queue = [job for job in failed if busy and job.deadline > now]
        for job in failed:
            if not busy or job.deadline <= now:
                _settle(job, _Raised(Unavailable(str(error))))
        if not busy:
            await self._disconnect()

    async def _reconnect(self) -> aiosqlite.Connection:
        self._inode = self._path.stat().st_ino
        connection = await connect(self._path, write=self._writes, wait=_BUSY_WAIT_SECONDS)
        self._connection = connection
        return connection

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    def _run_batch(self, connection: sqlite3.Connection, batch: list[_Job]) -> list[object]:
        tx = _Tx(connection)
        if not self._writes:
            return [_run_to_end(job.work, tx) for job in batch]
        # SQLite would go on writing to a deleted file, and every move would be lost.
        if self._path.stat().st_ino != self._inode:
            raise OSError("the database file was replaced")
        connection.execute("BEGIN IMMEDIATE")
        try:
            outcomes = [_run_in_savepoint(job.work, tx, connection) for job in batch]
            connection.execute("COMMIT")
        finally:
            if connection.in_transaction:
                connection.execute("ROLLBACK")
        return outcomes


def _run_in_savepoint(work: Work[Any], tx: "_Tx", connection: sqlite3.Connection) -> object:
    connection.execute("SAVEPOINT job")
    outcome = _run_to_end(work, tx)
    if isinstance(outcome, _Raised):
        connection.execute("ROLLBACK TO job")
    connection.execute("RELEASE job")
    return outcome


def _run_to_end(work: Work[Any], tx: "_Tx") -> object:
    """The result of the work, or its exception. A fault of the database fails the whole batch."""
    try:
        work(tx).send(None)
    except StopIteration as finished:
        return finished.value
    except Exception as error:
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise
        return _Raised(error)
    return _Raised(RuntimeError("a transaction awaited something other than its own queries"))


def _settle(job: _Job, outcome: object) -> None:
    if job.done.cancelled():
        return
    if isinstance(outcome, _Raised):
        job.done.set_exception(outcome.error)
    else:
        job.done.set_result(outcome)


class _Tx:
    """Never suspends, which lets a whole transaction run on the connection's thread."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def one(self, sql: str, *args: object) -> Row | None:
        row: Row | None = self._connection.execute(in_sqlite_dialect(sql), args).fetchone()
        return row

    async def all(self, sql: str, *args: object) -> Sequence[Row]:
        return self._connection.execute(in_sqlite_dialect(sql), args).fetchall()

    async def run(self, sql: str, *args: object) -> int:
        return self._connection.execute(in_sqlite_dialect(sql), args).rowcount

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        self._connection.executemany(in_sqlite_dialect(sql), rows)

    async def lock(self, key: int) -> None:
        """The one writer holds every lock already."""
