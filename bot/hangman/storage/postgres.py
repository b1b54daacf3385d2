"""The PostgreSQL driver."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any
from weakref import WeakValueDictionary

import asyncpg

from hangman.storage.database import (
    PATIENCE_SECONDS,
    STREAM_ROWS,
    Conflict,
    Row,
    T,
    Unavailable,
    Work,
)

_POOL_SIZE = 8
_ATTEMPTS = _POOL_SIZE + 2  # enough to get past a pool full of dead connections
_SESSION_LOCK = 0x68616E676D616E  # "hangman"; far below any Discord id
_LOST_RACE = (Conflict, asyncpg.DeadlockDetectedError, asyncpg.SerializationError)
_CONNECTION_LOST = (
    ConnectionError,
    asyncpg.PostgresConnectionError,
    asyncpg.AdminShutdownError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
# A frozen process must not keep its channels locked against the others.
_BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'"


class Postgres:
    def __init__(self, url: str) -> None:
        address = re.search(r"@([\w.-]+(:\d+)?(/[\w-]+)?)[^@]*$", url)
        self.name = f"at {address[1]}" if address else "on PostgreSQL"
        self._url = url
        self._idle: list[asyncpg.Connection[Any]] = []
        self._slots = asyncio.Semaphore(_POOL_SIZE)
        self._scans = asyncio.Semaphore(2)
        # Queueing here keeps one busy channel from taking every connection.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        with _as_unavailable():
            try:
                self._idle.append(await self._connect())
            except ValueError:
                # The parser's own message may quote part of the password.
                raise Unavailable(
                    "the URL is malformed; percent-encode any @ : / ? # in the password"
                ) from None

    async def close(self) -> None:
        while self._idle:
            self._idle.pop().terminate()

    async def transact(self, work: Work[T], lock: int) -> T:
        with _as_unavailable():
            async with (
                asyncio.timeout(PATIENCE_SECONDS),
                self._locks.setdefault(lock, asyncio.Lock()),
            ):
                return await self._attempt(
                    work, f"{_BEGIN}; SELECT pg_advisory_xact_lock({lock:d})"
                )

    async def update(self, work: Work[T], key: int) -> T:
        with _as_unavailable():
            async with (
                asyncio.timeout(PATIENCE_SECONDS),
                self._locks.setdefault(key, asyncio.Lock()),
            ):
                return await self._attempt(work, begin=None)

    async def scrub(self) -> None:
        """PostgreSQL recycles its log by itself."""

    async def read(self, work: Work[T]) -> T:
        with _as_unavailable():
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self._attempt(work, begin=None)

    async def scan(self, work: Work[T]) -> T:
        with _as_unavailable():
            async with asyncio.timeout(PATIENCE_SECONDS), self._scans:
                return await self._attempt(work, begin=None)

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator["_Session"]:
        with _as_unavailable():
            isolation: Any = "read_committed" if write else "repeatable_read"
            async with self._borrow() as connection, connection.transaction(isolation=isolation):
                if write:
                    await connection.execute(f"SELECT pg_advisory_xact_lock({_SESSION_LOCK})")
                yield _Session(connection)

    async def _attempt(self, work: Work[T], begin: str | None) -> T:
        for _ in range(_ATTEMPTS):
            async with self._borrow() as connection:
                try:
                    if begin:
                        await connection.execute(begin)
                    result = await work(_Tx(connection))
                except _CONNECTION_LOST:
                    if not connection.is_closed():
                        raise
                    continue
                except Exception as error:
                    if begin and not connection.is_closed():
                        await connection.execute("ROLLBACK")
                    if isinstance(error, _LOST_RACE):
                        continue
                    raise
                # Never retried: a commit whose answer was lost may have happened.
                if begin:
                    await connection.execute("COMMIT")
                return result
        raise Unavailable("the transaction kept being interrupted")

    @asynccontextmanager
    async def _borrow(self) -> AsyncIterator["asyncpg.Connection[Any]"]:
        # asyncpg's pool waits on the server to take a connection back, which hangs in an outage.
        async with self._slots:
            connection = self._idle.pop() if self._idle else await self._connect()
            try:
                yield connection
            # After a failover, only a new connection finds the server that takes writes.
            except (asyncio.CancelledError, asyncpg.ReadOnlySQLTransactionError):
                connection.terminate()
                raise
            finally:
                if connection.is_closed() or connection.is_in_transaction():
                    connection.terminate()
                else:
                    self._idle.append(connection)

    async def _connect(self) -> "asyncpg.Connection[Any]":
        return await asyncpg.connect(self._url, timeout=PATIENCE_SECONDS)


class _Tx:
    def __init__(self, connection: "asyncpg.Connection[Any]") -> None:
        self._connection = connection

    async def one(self, sql: str, *args: object) -> Row | None:
        row: Row | None = await self._connection.fetchrow(sql, *args)
        return row

    async def all(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._connection.fetch(sql, *args)

    async def run(self, sql: str, *args: object) -> int:
        status = await self._connection.execute(sql, *args)
        return int(status.rpartition(" ")[2])

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        await self._connection.executemany(sql, rows)

    async def lock(self, key: int) -> None:
        await self._connection.execute(f"SELECT pg_advisory_xact_lock({key:d})")


class _Session(_Tx):
    async def tables(self) -> set[str]:
        rows = await self.all("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {row[0] for row in rows}

    async def script(self, sql: str) -> None:
        await self._connection.execute(sql)

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        cursor = await self._connection.cursor(sql)
        while rows := await cursor.fetch(STREAM_ROWS):
            yield rows


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise Unavailable("it did not answer in time") from None
    except (OSError, asyncpg.PostgresError, *_CONNECTION_LOST) as error:
        # The lines after the first can quote a row, and a row can hold a live answer.
        raise Unavailable(str(error).partition("\n")[0] or type(error).__name__) from None
