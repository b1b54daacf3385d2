"""The database: a driver each for SQLite and PostgreSQL, migrations, and the queries."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from hangman.errors import SetupError
from hangman.storage import schema
from hangman.storage.database import PATIENCE_SECONDS, Database, Unavailable

_SQLITE_PREFIX = "sqlite:///"


def sqlite_path(url: str) -> Path | None:
    """The file that a database URL names, or None for PostgreSQL."""
    if url.startswith(("postgres://", "postgresql://")):
        return None
    name = url.removeprefix(_SQLITE_PREFIX)
    if name in (url, "", ":memory:"):
        raise SetupError(
            "A database URL must look like sqlite:///relative.db, sqlite:////absolute.db "
            "or postgresql://user:password@host/name."
        )
    return Path(name).expanduser().absolute()


def driver_for(url: str, patience: float = PATIENCE_SECONDS) -> Database:
    """The driver for a URL, not yet connected."""
    if path := sqlite_path(url):
        from hangman.storage.sqlite.driver import SQLite

        return SQLite(path, patience)
    try:
        from hangman.storage.postgres.driver import Postgres
    except ModuleNotFoundError as error:
        raise SetupError(
            'PostgreSQL needs an extra: run pip install ".[postgres]" in the project folder.'
        ) from error
    return Postgres(url, patience)


async def open_database(url: str) -> Database:
    """Connect and bring the schema up to date, or say in one line why that cannot be done."""
    database = driver_for(url)
    try:
        with _explained(database):
            await database.open()
            await schema.migrate(database)
    except BaseException:
        await database.close()
        raise
    return database


@asynccontextmanager
async def claimed_database(
    url: str, *, alone: bool, bots_are_stopped: bool = False
) -> AsyncIterator[Database]:
    """Like open_database, for a bot or, alone, for a copy. The two never run at the same time."""
    database = driver_for(url)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(database.close)
        with _explained(database):
            await stack.enter_async_context(
                database.claim_alone(bots_are_stopped=bots_are_stopped)
                if alone
                else database.claim_for_bot()
            )
            await database.open()
            await schema.migrate(database)
        if not alone:
            database.resume_scrubbing()
        yield database


@contextmanager
def _explained(database: Database) -> Iterator[None]:
    """Turn Unavailable into one line for the host."""
    try:
        yield
    except Unavailable as error:
        raise SetupError(f"Cannot use the database {database.name}: {error}.") from error
