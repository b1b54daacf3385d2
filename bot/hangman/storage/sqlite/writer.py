"""SQLite's one writer, with group commit.

Work that arrives while a commit is on its way to disk shares the next one, so a guess costs a
share of one hand-over to the connection's thread and of one fsync.
"""

import asyncio
import math
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from hangman.storage.database import TOO_SLOW, T, Unavailable, Work
from hangman.storage.sqlite.connection import connect, has_code, on_thread_of, unavailable
from hangman.storage.sqlite.work import Deadline, Raised, run_to_end, stop_when

_MAX_BATCH = 100
_MAX_BATCH_SECONDS = 0.05
# Short, since writes wait this long behind a checkpoint that a reader holds up.
_BUSY_WAIT_SECONDS = 0.05


class _Job(NamedTuple):
    work: Work[Any]
    done: "asyncio.Future[Any]"
    deadline: float


_Outcomes = dict[int, object]
"""Each job's result, by its place in the batch. A job without one is run again."""


class Writer:
    """One connection and the queue in front of it. It reconnects by itself after a fault."""

    def __init__(self, path: Path, patience: float) -> None:
        self._path = path
        self._patience = patience
        self._connection: aiosqlite.Connection | None = None
        self._connection_lock = asyncio.Lock()
        self._inode = 0
        self._queue: list[_Job] = []
        self._batch: list[_Job] = []
        self._committing = False
        self._deadline = Deadline(math.inf)
        self._alarm: asyncio.TimerHandle | None = None
        self._draining: asyncio.Task[None] | None = None
        self._closed = False

    def submit(self, work: Work[T]) -> "asyncio.Future[T]":
        if self._closed:
            raise Unavailable("the database is closed")
        loop = asyncio.get_running_loop()
        done: asyncio.Future[T] = loop.create_future()
        self._queue.append(_Job(work, done, time.perf_counter() + self._patience))
        if self._alarm is None:
            self._alarm = loop.call_later(self._patience, self._give_up_on_late_jobs)
        if self._draining is None or self._draining.done():
            self._draining = loop.create_task(self._drain())
        return done

    async def between_batches(
        self, function: Callable[[sqlite3.Connection], T], *, give_way_after: float = math.inf
    ) -> T:
        """Call a function on the connection's thread, outside any transaction.

        Its statement is interrupted once a write has waited `give_way_after` seconds for it.
        """

        def must_stop() -> bool:
            submitted_by = time.perf_counter() - give_way_after
            waiting = self._queue[:1]
            return self._closed or any(j.deadline - self._patience < submitted_by for j in waiting)

        def call(connection: sqlite3.Connection) -> T:
            stop_when(connection, must_stop)
            try:
                return function(connection)
            finally:
                self._deadline.watch(connection)

        async with self._connection_lock:
            if self._closed:
                raise OSError("the database is closed")
            return await on_thread_of(self._connection or await self._reconnect(), call)

    async def close(self) -> None:
        self._closed = True
        if self._draining and not self._draining.done():
            await asyncio.wait([self._draining])
        await self._disconnect()

    def _give_up_on_late_jobs(self) -> None:
        # The clock is read before the flag, and _commit sets the flag before reading the clock,
        # so a job that is given up on here is never committed there.
        now = time.perf_counter()
        self._alarm = None
        for job in self._queue if self._committing else self._batch + self._queue:
            if job.deadline <= now:
                _settle(job, Raised(Unavailable(TOO_SLOW)))
        if waiting := [job.deadline for job in self._batch + self._queue if not job.done.done()]:
            delay = max(min(waiting) - now, 0.01)
            self._alarm = asyncio.get_running_loop().call_later(delay, self._give_up_on_late_jobs)

    async def _drain(self) -> None:
        while self._queue:
            async with self._connection_lock:
                self._batch = [job for job in self._queue[:_MAX_BATCH] if not job.done.done()]
                del self._queue[:_MAX_BATCH]
                try:
                    connection = self._connection or await self._reconnect()
                    outcomes = await on_thread_of(connection, self._run_batch, self._batch)
                except (sqlite3.Error, OSError) as error:
                    outcomes = await self._recover(error)
                batch, self._batch, self._committing = self._batch, [], False
            for place, outcome in outcomes.items():
                _settle(batch[place], outcome)
            self._queue[:0] = [job for job in batch if not job.done.done()]
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    async def _recover(self, error: Exception) -> _Outcomes:
        if has_code(error, sqlite3.SQLITE_BUSY) and not self._closed:
            return {}
        self._batch += self._queue
        self._queue = []
        await self._disconnect()
        return {place: Raised(unavailable(error)) for place in range(len(self._batch))}

    async def _reconnect(self) -> aiosqlite.Connection:
        self._inode = self._path.stat().st_ino
        self._connection = await connect(self._path, write=True, wait=_BUSY_WAIT_SECONDS)
        await on_thread_of(self._connection, self._deadline.watch)
        return self._connection

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    def _run_batch(self, connection: sqlite3.Connection, batch: list[_Job]) -> _Outcomes:
        # SQLite would go on writing to a deleted file, and every move would be lost.
        if self._path.stat().st_ino != self._inode:
            raise OSError("the database file was replaced")
        connection.execute("BEGIN IMMEDIATE")
        try:
            outcomes: _Outcomes = {}
            full_at = time.perf_counter() + _MAX_BATCH_SECONDS
            for place, job in enumerate(batch):
                outcomes[place] = self._run_job(connection, job, first=not place)
                if not connection.in_transaction:
                    return {place: outcomes[place]}
                if time.perf_counter() > full_at:
                    break
            return self._commit(connection, batch, outcomes)
        finally:
            if connection.in_transaction:
                connection.execute("ROLLBACK")

    def _run_job(self, connection: sqlite3.Connection, job: _Job, *, first: bool) -> object:
        """Run one job, and undo it if it fails. The first of a batch needs no savepoint."""
        if not first:
            connection.execute("SAVEPOINT job")
        changes = connection.total_changes
        self._deadline.at = job.deadline
        try:
            outcome = run_to_end(job.work, connection)
        except sqlite3.OperationalError as error:
            if not has_code(error, sqlite3.SQLITE_INTERRUPT):
                raise
            outcome = Raised(unavailable(error))
        finally:
            self._deadline.at = math.inf
        if not connection.in_transaction:  # SQLite rolled back an interrupted write
            return outcome
        if isinstance(outcome, Raised) and connection.total_changes != changes:
            connection.execute("ROLLBACK" if first else "ROLLBACK TO job")
        if not first:
            connection.execute("RELEASE job")
        return outcome

    def _commit(
        self, connection: sqlite3.Connection, batch: list[_Job], outcomes: _Outcomes
    ) -> _Outcomes:
        self._committing = True
        now = time.perf_counter()
        if late := [place for place in outcomes if batch[place].deadline <= now]:
            return {place: Raised(Unavailable(TOO_SLOW)) for place in late}
        connection.execute("COMMIT")
        return outcomes


def _settle(job: _Job, outcome: object) -> None:
    if job.done.done():
        return
    if isinstance(outcome, Raised):
        job.done.set_exception(outcome.error)
    else:
        job.done.set_result(outcome)
