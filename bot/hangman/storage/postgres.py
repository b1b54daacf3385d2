"""The PostgreSQL driver: deadlines, locks, and what may be tried again."""

import asyncio
import random
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg

from hangman.storage.database import (
    PATIENCE_SECONDS,
    READS_AT_ONCE,
    SCANS_AT_ONCE,
    TOO_SLOW,
    Conflict,
    Session,
    T,
    Unavailable,
    Work,
)
from hangman.storage.postgres_connection import Connection
from hangman.storage.postgres_pool import Pool
from hangman.storage.turns import Turns

_ATTEMPTS = 40
_LONGEST_BACK_OFF_SECONDS = 0.02
_SESSION_LOCK = 0x68616E676D616E  # "hangman"; far below any Discord id
_LOST_RACE = (Conflict, asyncpg.DeadlockDetectedError, asyncpg.SerializationError)
_CONNECTION_LOST = (
    ConnectionError,
    asyncpg.PostgresConnectionError,
    asyncpg.AdminShutdownError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_FAULTS = (OSError, asyncpg.PostgresError, *_CONNECTION_LOST)
# A frozen process must not keep its channels locked against the others.
_BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'"


class _TryAgain(Exception):
    """Nothing was changed."""


class Postgres:
    def __init__(self, url: str, patience: float = PATIENCE_SECONDS) -> None:
        address = re.search(r"@([\w.-]+(:\d+)?(/[\w-]+)?)[^@]*$", url)
        self.name = f"at {address[1]}" if address else "on PostgreSQL"
        self._patience = patience
        self._pool = Pool(url, patience)
        self._write_turns, self._read_turns, self._scan_turns = Turns(), Turns(), Turns()
        # Together they leave some of the pool to writes.
        self._reads = asyncio.Semaphore(READS_AT_ONCE)
        self._scans = asyncio.Semaphore(SCANS_AT_ONCE)

    async def open(self) -> None:
        try:
            self._pool.give_back(await self._pool.take(), sound=True)
        except _FAULTS as error:
            raise _unavailable(error) from None

    async def close(self) -> None:
        await self._pool.close()

    async def transact(self, work: Work[T], lock: int) -> T:
        try:
            async with asyncio.timeout(self._patience), self._write_turns.of(lock):
                return await self._persist(
                    work, f"{_BEGIN}; SELECT pg_advisory_xact_lock({lock:d})"
                )
        except _FAULTS as error:
            raise _unavailable(error) from None

    async def update(self, work: Work[T], key: int) -> T:
        try:
            async with asyncio.timeout(self._patience), self._write_turns.of(key):
                return await self._persist(work, begin=None)
        except _FAULTS as error:
            raise _unavailable(error) from None

    async def read(self, work: Work[T], key: int | None = None) -> T:
        try:
            async with asyncio.timeout(self._patience), self._read_turns.of(key), self._reads:
                return await self._persist(work, begin=None)
        except _FAULTS as error:
            raise _unavailable(error) from None

    async def scan(self, work: Work[T], key: int | None = None) -> T:
        try:
            async with asyncio.timeout(self._patience), self._scan_turns.of(key), self._scans:
                return await self._persist(work, begin=None)
        except _FAULTS as error:
            raise _unavailable(error) from None

    async def scrub(self) -> None:
        """PostgreSQL recycles its log and vacuums by itself."""

    async def check(self) -> None:
        """Only the server can read its files."""

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator[Session]:
        try:
            connection, sound = await self._pool.take(), False
            try:
                level = "READ COMMITTED" if write else "REPEATABLE READ"
                await connection.script(f"BEGIN ISOLATION LEVEL {level}")
                if write:
                    await connection.lock(_SESSION_LOCK)
                yield connection
                await connection.script("COMMIT")
                sound = True
            finally:
                self._pool.give_back(connection, sound=sound)
        except _FAULTS as error:
            raise _unavailable(error) from None

    async def _persist(self, work: Work[T], begin: str | None) -> T:
        for attempt in range(_ATTEMPTS):
            try:
                return await self._attempt(await self._pool.take(), work, begin)
            except _TryAgain:
                # By chance, so that two processes after one game do not stay in step.
                await asyncio.sleep(
                    random.uniform(0, min(attempt / 500, _LONGEST_BACK_OFF_SECONDS))
                )
        raise Unavailable("the transaction kept being interrupted")

    async def _attempt(self, connection: Connection, work: Work[T], begin: str | None) -> T:
        connection.may_have_written = sound = False
        try:
            try:
                if begin:
                    await connection.script(begin)
                result = await work(connection)
            except Exception as error:
                if connection.raw.is_closed():
                    # Outside a transaction, a write whose answer was lost may have happened. Run
                    # again, the work would read the new version and make its move a second time.
                    if isinstance(error, _FAULTS) and (begin or not connection.may_have_written):
                        raise _TryAgain from None
                    raise
                # A fault costs the connection: after a failover only a new one finds the server
                # that takes writes, and after a migration only a new one knows the columns.
                if isinstance(error, _LOST_RACE) or not isinstance(error, _FAULTS):
                    if begin:
                        await connection.script("ROLLBACK")
                    sound = True
                if isinstance(error, _LOST_RACE):
                    raise _TryAgain from None
                raise
            # Never tried again: a commit whose answer was lost may have happened.
            if begin:
                await connection.script("COMMIT")
            sound = True
            return result
        finally:
            self._pool.give_back(connection, sound=sound)


def _unavailable(error: Exception) -> Unavailable:
    if isinstance(error, TimeoutError):
        return Unavailable(TOO_SLOW)
    # The lines after the first can quote a row, and a row can hold a live answer.
    return Unavailable(str(error).partition("\n")[0] or type(error).__name__)
