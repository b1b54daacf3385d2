"""A lock between processes, which the system lets go of when its holder ends, however it ends."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hangman.storage.database import BEING_COPIED, BOT_OR_COPY, InUse, Unavailable
from hangman.storage.sqlite.connection import as_unavailable, has_code

_WAIT_SECONDS = 0.2


@contextmanager
def locked(path: Path, *, alone: bool) -> Iterator[None]:
    """Hold an empty file's lock, alone or shared with others. Raises InUse if it is taken.

    The file is opened as a database, because SQLite's locks work alike on every system.
    """
    with as_unavailable():
        connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
    with closing(connection):
        # On a file that it may only read, SQLite would take a shared lock and say nothing.
        if alone and not os.access(path, os.W_OK):
            raise Unavailable(f"{path} is not writable, so run this as its owner")
        with as_unavailable():
            try:
                connection.execute("PRAGMA journal_mode = OFF")
                connection.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
                connection.execute("SELECT 1 FROM sqlite_master").fetchall()
            except sqlite3.OperationalError as error:
                if has_code(error, sqlite3.SQLITE_BUSY):
                    raise InUse(BOT_OR_COPY if alone else BEING_COPIED) from None
                raise
        yield
