"""Running all of a piece of work on a connection's thread, not switching for each query."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hangman.storage.database import Row, Work
from hangman.storage.sqlite.connection import in_sqlite_dialect

# A few milliseconds. Each look at the clock has to wait for the interpreter's lock.
_STEPS_PER_LOOK = 100_000


class Raised(NamedTuple):
    """An exception that the work raised, passed back as a value."""

    error: Exception


class Deadline:
    """Interrupts statements at a time on perf_counter, since the demo fakes the other clocks."""

    def __init__(self, at: float) -> None:
        self.at = at

    def watch(self, connection: sqlite3.Connection) -> None:
        stop_when(connection, self.has_passed)

    def has_passed(self) -> bool:
        return time.perf_counter() >= self.at


def stop_when(connection: sqlite3.Connection, condition: Callable[[], bool]) -> None:
    """Interrupt the connection's statements whenever the condition holds."""
    connection.set_progress_handler(condition, _STEPS_PER_LOOK)


def run_to_end(work: Work[Any], connection: sqlite3.Connection) -> object:
    """The result of the work, or what it Raised. A fault of the database is raised."""
    try:
        work(_Tx(connection)).send(None)
    except StopIteration as finished:
        return finished.value
    except Exception as error:
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise
        return Raised(error)
    return Raised(RuntimeError("a transaction awaited something other than its own queries"))


class _Tx:
    """Its methods never wait, so the work can run to its end with no event loop."""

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
        """Does nothing: SQLite has only one writer at a time."""
