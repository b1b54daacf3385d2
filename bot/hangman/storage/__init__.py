"""The database: two thin drivers, numbered migrations, and each query written once."""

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
        from hangman.storage.sqlite import SQLite

        return SQLite(path, patience)
    try:
        from hangman.storage.postgres import Postgres
    except ModuleNotFoundError as error:
        raise SetupError(
            'PostgreSQL needs an extra: run pip install ".[postgres]" in the project folder.'
        ) from error
    return Postgres(url, patience)


async def open_database(url: str) -> Database:
    """Connect and bring the schema up to date, or say in one line why that cannot be done."""
    database = driver_for(url)
    try:
        await database.open()
        await schema.migrate(database)
    except BaseException as error:
        await database.close()
        if isinstance(error, Unavailable):
            raise SetupError(f"Cannot use the database {database.name}: {error}.") from error
        raise
    return database
