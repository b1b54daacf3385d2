"""The PostgreSQL driver: deadlines, locks, and what may be tried again."""

import asyncio
import random
import re
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Any

import asyncpg

from hangman.storage.database import (
    PATIENCE_SECONDS,
    READS_AT_ONCE,
    SCANS_AT_ONCE,
    TOO_SLOW,
    Conflict,
    T,
    Unavailable,
    Work,
)
from hangman.storage.postgres import running_bots
from hangman.storage.postgres.connection import Connection, Connector
from hangman.storage.turns import Turns

POOL_SIZE = 8
_ATTEMPTS = 40
_LONGEST_BACK_OFF_SECONDS = 0.02
_SESSION_LOCK = 0x68616E676D616E  # "hangman"; far below any Discord id
_LOST_RACE = (Conflict, asyncpg.DeadlockDetectedError, asyncpg.SerializationError)
_FAULTS = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
# A frozen process must not keep its channels locked against the others.
_BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'"


class _TryAgain(Exception):
    """The attempt changed nothing, and another may succeed."""


class Postgres:
    def __init__(self, url: str, patience: float = PATIENCE_SECONDS) -> None:
        address = re.search(r"@([\w.-]+(:\d+)?(/[\w-]+)?)[^@]*$", url)
        self.name = f"at {address[1]}" if address else "on PostgreSQL"
        self._patience = patience
        self._connector = Connector(url, patience)
        self._pool: asyncpg.Pool[Any] | None = None
        self._hanging_up: set[asyncio.Task[None]] = set()
        self._used = asyncio.Event()
        self._write_turns, self._read_turns, self._scan_turns = Turns(), Turns(), Turns()
        # Together they leave some of the pool to writes.
        self._reads = asyncio.Semaphore(READS_AT_ONCE)
        self._scans = asyncio.Semaphore(SCANS_AT_ONCE)

    async def open(self) -> None:
        with _as_unavailable():
            async with self._connection() as connection:
                connection.reusable = True

    async def close(self) -> None:
        if self._hanging_up:
            await asyncio.wait(self._hanging_up)
        pool, self._pool = self._pool, None
        if pool:
            pool.terminate()

    async def transact(self, work: Work[T], lock: int) -> T:
        with _as_unavailable():
            async with asyncio.timeout(self._patience), self._write_turns.of(lock):
                begin = f"{_BEGIN}; SELECT pg_advisory_xact_lock({lock:d})"
                return await self._with_retries(work, begin)

    async def read(self, work: Work[T], key: int | None = None) -> T:
        with _as_unavailable():
            async with asyncio.timeout(self._patience), self._read_turns.of(key), self._reads:
                return await self._with_retries(work, begin=None)

    async def scan(self, work: Work[T], key: int | None = None) -> T:
        with _as_unavailable():
            async with asyncio.timeout(self._patience), self._scan_turns.of(key), self._scans:
                return await self._with_retries(work, begin=None)

    async def scrub(self) -> None:
        """Does nothing: PostgreSQL recycles its log and vacuums by itself."""

    def resume_scrubbing(self) -> None:
        """Does nothing, as scrub does."""

    async def check(self) -> None:
        """Does nothing: only the server can read its files."""

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator[Connection]:
        level = "READ COMMITTED" if write else "REPEATABLE READ"
        with _as_unavailable():
            async with self._connection() as connection:
                await connection.script(f"BEGIN ISOLATION LEVEL {level}")
                if write:
                    await connection.lock(_SESSION_LOCK)
                yield connection
                await connection.script("COMMIT")
                connection.reusable = True

    def claim_for_bot(self) -> AbstractAsyncContextManager[None]:
        return running_bots.listed(self, self._used)

    @asynccontextmanager
    async def claim_alone(self, *, bots_are_stopped: bool = False) -> AsyncIterator[None]:
        with _as_unavailable():
            async with self._connection() as connection:
                await connection.script("BEGIN ISOLATION LEVEL READ COMMITTED")
                await running_bots.keep_out(connection, bots_are_stopped=bots_are_stopped)
                yield  # the transaction, and its lock, end with the connection

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        # The pool sends nothing by itself, so that a serverless database can go to sleep.
        pool = self._pool = self._pool or await asyncpg.create_pool(
            connect=self._connector.connect,
            min_size=0,
            max_size=POOL_SIZE,
            max_queries=sys.maxsize,
            max_inactive_connection_lifetime=0,
            reset=_leave_as_it_is,
        )
        raw = await pool.acquire()
        connection = Connection(raw)
        self._used.set()
        try:
            yield connection
        finally:
            if connection.reusable:
                await pool.release(raw)
            else:
                # In the background, so that a frozen server cannot keep a player past the deadline.
                task = asyncio.create_task(connection.hang_up())
                self._hanging_up.add(task)
                task.add_done_callback(self._hanging_up.remove)

    async def _with_retries(self, work: Work[T], begin: str | None) -> T:
        for attempt in range(_ATTEMPTS):
            try:
                async with self._connection() as connection:
                    return await _attempt(connection, work, begin)
            except _TryAgain:
                # At random, so that two processes after one game do not stay in step.
                longest = min(attempt / 500, _LONGEST_BACK_OFF_SECONDS)
                await asyncio.sleep(random.uniform(0, longest))
        raise Unavailable("the transaction kept being interrupted")


async def _attempt(connection: Connection, work: Work[T], begin: str | None) -> T:
    """Run the work once, in a transaction if there is a statement to begin one."""
    try:
        if begin:
            await connection.script(begin)
        result = await work(connection)
    except Exception as error:
        is_fault = isinstance(error, _FAULTS) and not isinstance(error, _LOST_RACE)
        # A fault costs the connection: after a failover only a new one finds the server that
        # takes writes, and after a migration only a new one knows the columns.
        if not is_fault and not connection.is_lost():
            if begin:
                await connection.script("ROLLBACK")
            connection.reusable = True
        if isinstance(error, _LOST_RACE) or (is_fault and connection.is_lost()):
            raise _TryAgain from None
        raise
    # Never tried again: a commit whose answer was lost may have happened.
    if begin:
        await connection.script("COMMIT")
    connection.reusable = True
    return result


async def _leave_as_it_is(connection: object) -> None:
    """Replaces the pool's reset query, since nothing here outlasts a transaction."""


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise Unavailable(TOO_SLOW) from None
    except _FAULTS as error:
        # The lines after the first can quote a row, and a row can hold a live answer.
        raise Unavailable(str(error).partition("\n")[0] or type(error).__name__) from None
