"""What the two drivers have in common. SQL is written with $1, $2 placeholders."""

from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = Sequence[Any]

PATIENCE_SECONDS = 8.0
"""How long a read or a transaction may take, waiting included."""
TOO_SLOW = "it did not answer in time"
BEING_COPIED = "hangman restore or hangman migrate is working on it, so wait for that to end"
BOT_OR_COPY = "a bot is using it (or another restore or migrate is), so stop that first"
READS_AT_ONCE = 3
SCANS_AT_ONCE = 2
STREAM_ROWS = 5000


class Unavailable(Exception):
    """The database is locked, full, read-only, damaged or away."""


class Damaged(Unavailable):
    def __init__(self) -> None:
        super().__init__("the file is damaged, so restore it from a backup")


class InUse(Unavailable):
    """A bot and a restore or migrate wanted the database at the same time."""


class Conflict(Exception):
    """Another process changed the same game first. The transaction is tried again."""


class Tx(Protocol):
    """What a piece of work sends its queries through."""

    async def one(self, sql: str, *args: object) -> Row | None: ...

    async def all(self, sql: str, *args: object) -> Sequence[Row]: ...

    async def run(self, sql: str, *args: object) -> int:
        """Run a statement and return how many rows it changed."""

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    async def lock(self, key: int) -> None:
        """Take one more lock, until the transaction ends."""


Work = Callable[[Tx], Coroutine[Any, Any, T]]
"""A function of queries. It must await nothing but its Tx, and may be run more than once."""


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

    async def read(self, work: Work[T], key: int | None = None) -> T:
        """Run short queries without waiting for writers.

        Reads under the same key take turns, so that one server's cannot crowd out another's.
        """

    async def scan(self, work: Work[T], key: int | None = None) -> T:
        """Like read, for queries that may be long. Scans wait only for each other."""

    async def scrub(self) -> None:
        """Have deleted rows wiped from a SQLite database's files, within a day.

        Once the request is stored, the wiping goes on by itself, also after a restart and even if
        this raises Unavailable because a backup is holding it up.
        """

    def resume_scrubbing(self) -> None:
        """Go on, in the background, with any wiping that an earlier process left undone."""

    async def check(self) -> None:
        """Read all of a SQLite database, and raise Damaged if it is not sound."""

    def session(self, *, write: bool) -> AbstractAsyncContextManager[Session]: ...

    def claim_for_bot(self) -> AbstractAsyncContextManager[None]:
        """Mark the database as used by a bot. Raises InUse while it is claimed alone.

        Once either kind of claim has ended, the database may only be closed.
        """

    def claim_alone(self, *, bots_are_stopped: bool = False) -> AbstractAsyncContextManager[None]:
        """Keep bots from starting. Raises InUse if one is running.

        `bots_are_stopped` is the host's word for bots on other machines, which cannot be checked.
        """


async def count(tx: Tx, sql: str, *args: object) -> int:
    """The number that a query gives, or 0 if it gives no row."""
    row = await tx.one(sql, *args)
    return int(row[0]) if row else 0


async def until_done(db: Database, do_some: Work[bool], lock: int) -> None:
    """Repeat a transaction while it says that more is left, so that others can come between."""
    while await db.transact(do_some, lock):
        pass
