"""Backing up a SQLite database, and putting a backup in its place."""

import os
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hangman.storage import schema
from hangman.storage.database import PATIENCE_SECONDS, Unavailable
from hangman.storage.sqlite.connection import as_unavailable, connected
from hangman.storage.sqlite.driver import SQLite


async def back_up(database: Path, target: Path) -> None:
    """Write one consistent snapshot, while the bot goes on playing."""
    async with _checked_copy(database, target.parent) as copy:
        copy.rename(target)


async def restore(backup: Path, database: Path) -> Path | None:
    """Replace the database with a backup. Returns where the old one is kept, if there was one."""
    database = database.resolve()
    live = SQLite(database)
    async with live.claim_alone(), _checked_copy(backup, database.parent) as copy:
        async with SQLite(copy).session(write=False) as session:
            if not await schema.version_of(session):
                raise Unavailable("it is not one of this bot's databases")
        kept = await _keep(database) if database.exists() else None
        _take_owner(copy, of=database if kept else database.parent)
        # SQLite would apply the old database's log to the new one.
        for suffix in ("-wal", "-shm"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        copy.replace(database)
    return kept


@asynccontextmanager
async def _checked_copy(source: Path, folder: Path) -> AsyncIterator[Path]:
    """A whole, sound copy under a temporary name in the folder, for the caller to rename."""
    with as_unavailable(), TemporaryDirectory(dir=folder, prefix=".copy-") as scratch:
        copy = Path(scratch) / "copy.db"
        await SQLite(source).check()
        async with connected(source, write=False, wait=PATIENCE_SECONDS) as connection:
            await connection.execute_fetchall("VACUUM INTO ?", [str(copy)])
        await SQLite(copy).check()
        copy.chmod(0o600)
        _flush(copy)
        yield copy


async def _keep(database: Path) -> Path:
    """Copy the database's bytes, however damaged, to a new name beside it."""
    stem = f"{database.stem}-replaced-{time.strftime('%Y%m%d-%H%M%S')}"
    while (kept := database.with_name(f"{stem}.db")).exists():
        stem += "+"
    for suffix in ("", "-wal"):
        if Path(f"{database}{suffix}").exists():
            _flush(Path(shutil.copy(f"{database}{suffix}", f"{kept}{suffix}")))
    # This folds in the log that a killed bot left, so that the one file holds everything.
    with suppress(Unavailable), as_unavailable():
        async with connected(kept, write=True, wait=0) as connection:
            await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    return kept


def _take_owner(path: Path, *, of: Path) -> None:
    """A file that root restores must stay writable for the bot's own user."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        os.chown(path, of.stat().st_uid, of.stat().st_gid)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
