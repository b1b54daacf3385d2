"""Connections to SQLite, and the only uses of aiosqlite's private parts."""

import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from pathlib import Path

import aiosqlite

from hangman.storage.database import TOO_SLOW, Damaged, T, Unavailable

# secure_delete: a forgotten member leaves no bytes behind in the file.
_PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"


async def connect(path: Path, *, write: bool, wait: float) -> aiosqlite.Connection:
    """Connect to a file that exists: a missing one must never come back empty."""
    uri = f"{path.as_uri()}?mode={'rw' if write else 'ro'}"
    connection = aiosqlite.connect(uri, uri=True, timeout=wait, isolation_level=None)
    try:
        await connection
        await connection.executescript(_PRAGMAS)
    except BaseException:
        await connection.close()
        # After a failed open its thread is still ending, and would outlive the event loop.
        connection._thread.join()
        raise
    return connection


async def on_thread_of(
    connection: aiosqlite.Connection, function: Callable[..., T], *args: object
) -> T:
    """Call function(sqlite3 connection, *args) on aiosqlite's thread, which has no public way."""
    result: T = await connection._execute(function, connection._conn, *args)  # type: ignore[no-untyped-call]
    return result


@lru_cache(maxsize=256)
def in_sqlite_dialect(sql: str) -> str:
    # Only a primary key spelled INTEGER becomes the row id, which saves an index.
    return sql.replace("$", "?").replace("BIGINT", "INTEGER")


def has_code(error: Exception, code: int) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == code


def unavailable(error: Exception) -> Unavailable:
    if has_code(error, sqlite3.SQLITE_CORRUPT):
        return Damaged()
    late = isinstance(error, TimeoutError) or has_code(error, sqlite3.SQLITE_INTERRUPT)
    return Unavailable(TOO_SLOW if late else str(error))


@contextmanager
def as_unavailable() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise unavailable(error) from error


@asynccontextmanager
async def connected(path: Path, *, write: bool, wait: float) -> AsyncIterator[aiosqlite.Connection]:
    connection = await connect(path, write=write, wait=wait)
    try:
        yield connection
    finally:
        await connection.close()
