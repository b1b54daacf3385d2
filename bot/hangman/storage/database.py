"""What the two drivers have in common. SQL is written with $1, $2 placeholders."""

from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = Sequence[Any]

PATIENCE_SECONDS = 8.0
"""How long work may take, waiting included."""
TOO_SLOW = "it did not answer in time"
READS_AT_ONCE = 3
SCANS_AT_ONCE = 2
STREAM_ROWS = 5000


class Unavailable(Exception):
    """The database is locked, full, read-only, damaged or away."""


class Damaged(Unavailable):
    def __init__(self) -> None:
        super().__init__("the file is damaged, so restore it from a backup")


class Conflict(Exception):
    """Another process changed the same game first. The transaction is tried again."""


class Tx(Protocol):
    async def one(self, sql: str, *args: object) -> Row | None: ...

    async def all(self, sql: str, *args: object) -> Sequence[Row]: ...

    async def run(self, sql: str, *args: object) -> int:
        """Run a statement and return how many rows it changed."""

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    async def lock(self, key: int) -> None:
        """Take one more lock, until the transaction ends."""


Work = Callable[[Tx], Coroutine[Any, Any, T]]
"""Awaits nothing but its Tx, and may be run again after a rollback."""


class Session(Protocol):
    """One long transaction with no time limit, for migrating and copying."""

    async def tables(self) -> set[str]: ...

    async def columns(self, table: str) -> list[str]: ...

    async def script(self, sql: str) -> None: ...

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]: ...


class Database(Protocol):
    name: str
    """Says which database this is, without its password."""

    async def open(self) -> None: ...

    async def close(self) -> None: ...

    async def transact(self, work: Work[T], lock: int) -> T:
        """Do all of the work or none, durably. Work under the same lock never overlaps."""

    async def update(self, work: Work[T], key: int) -> T:
        """Cheaper than transact, for work whose one write comes last and checks a version.

        It takes no lock that other processes see. Work under the same key takes turns in this one.
        It is run again after a Conflict, but never after a write whose answer was lost.
        """

    async def read(self, work: Work[T], key: int | None = None) -> T:
        """Run short queries without waiting for writers.

        Reads under the same key take turns, so that one server's cannot crowd out another's.
        """

    async def scan(self, work: Work[T], key: int | None = None) -> T:
        """Like read, for queries that may be long. Scans wait only for each other."""

    async def scrub(self) -> None:
        """Wipe deleted rows from the database's own files, where a client can ask that.

        If this raises Unavailable because of a long reader, it goes on trying by itself.
        """

    async def check(self) -> None:
        """Read everything, where a client can ask that, and raise Damaged if it is not sound."""

    def session(self, *, write: bool) -> AbstractAsyncContextManager[Session]: ...


async def count(tx: Tx, sql: str, *args: object) -> int:
    """The number that a query gives, or 0 if it gives no row."""
    row = await tx.one(sql, *args)
    return int(row[0]) if row else 0


async def until_done(db: Database, do_some: Work[bool], lock: int) -> None:
    """Repeat a transaction while it says that more is left, so that others can come between."""
    while await db.transact(do_some, lock):
        pass
