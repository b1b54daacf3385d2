"""Wiping deleted rows from SQLite's files while the bot plays on.

secure_delete zeroes a row where it stands. Its older versions stay in the write-ahead log until
that is emptied. A row that once moved between pages can also leave a copy in a page's unused part,
which only a rebuild of the whole file (VACUUM) clears.

Writes wait during a rebuild. So a large file is rebuilt later, in attempts that give way to
players. Only when the day is nearly over does an attempt keep them waiting until it is done.
"""

import asyncio
import logging
import math
import sqlite3
import time
from collections.abc import Coroutine
from typing import Any

from hangman.storage.database import T, Tx, Unavailable, count
from hangman.storage.sqlite.connection import as_unavailable, has_code
from hangman.storage.sqlite.readers import Readers
from hangman.storage.sqlite.writer import Writer

NOTHING_TO_WIPE = -1
"""The file's user_version. Any other value is the hour, since 1970, of the oldest unwiped deletion.

Files from before 1.2 hold 0, and so are rebuilt once.
"""
_SMALL_FILE_BYTES = 4 * 2**20
_SECONDS_BETWEEN_REBUILDS = 600.0
_GIVE_WAY_AFTER_SECONDS = 0.25
_GIVE_WAY_FOR_HOURS = 22
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.05, 5.0

log = logging.getLogger(__name__)


class Scrubber:
    def __init__(self, writer: Writer, scanners: Readers, patience: float) -> None:
        self._writer = writer
        self._scanners = scanners
        self._patience = patience
        self._one_at_a_time = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._next_round: asyncio.Task[Exception | None] | None = None
        self._rebuilding: asyncio.Task[None] | None = None

    async def scrub(self) -> None:
        """Do what is quick now, and leave the rest to the background.

        Callers share a round that has not begun, and it goes on if they stop waiting.
        """
        await self._writer.submit(_note_deletion)
        self._rebuild_later(after=_SECONDS_BETWEEN_REBUILDS)
        self._next_round = self._next_round or self._start(self._round())
        with as_unavailable():
            async with asyncio.timeout(self._patience):
                if fault := await asyncio.shield(self._next_round):
                    raise fault

    def resume(self) -> None:
        """Take up any wiping that an earlier process left undone."""
        self._rebuild_later(after=0)

    async def close(self) -> None:
        if cancelled := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(cancelled)

    def _start(self, job: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)
        return task

    async def _round(self) -> Exception | None:
        """Returns its error and does not raise it, since nobody may be waiting any more."""
        async with self._one_at_a_time:
            self._next_round = None
            try:
                await self._writer.between_batches(_rebuild_if_small)
                await self._empty_log()
            except (sqlite3.Error, OSError) as error:
                return error
        return None

    def _rebuild_later(self, *, after: float) -> None:
        if self._rebuilding is None:
            self._rebuilding = self._start(self._rebuild_until_clean(after))

    async def _rebuild_until_clean(self, pause: float) -> None:
        while True:
            await asyncio.sleep(pause)
            pause = _SECONDS_BETWEEN_REBUILDS
            try:
                with as_unavailable():
                    if await self._try_rebuilding():
                        return
            except Unavailable as error:
                log.warning("Deleted rows could not be wiped from the database yet: %s", error)

    async def _try_rebuilding(self) -> bool:
        """Returns whether nothing is left to wipe."""
        since = await self._writer.between_batches(_oldest_deletion)
        if since != NOTHING_TO_WIPE:
            can_wait = 0 <= _this_hour() - since < _GIVE_WAY_FOR_HOURS
            limit = _GIVE_WAY_AFTER_SECONDS if can_wait else math.inf
            if not await self._writer.between_batches(_rebuild, give_way_after=limit):
                return False
        await self._empty_log()
        if await self._writer.between_batches(_oldest_deletion) != NOTHING_TO_WIPE:
            return False
        self._rebuilding = None
        return True

    async def _empty_log(self) -> None:
        pause = _FIRST_PAUSE_SECONDS
        while True:
            # The log is kept for whoever is reading, and scans can overlap without end.
            async with self._scanners.paused():
                if await self._writer.between_batches(_truncate_log):
                    return
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)


def _this_hour() -> int:
    return int(time.time() // 3600)


async def _note_deletion(tx: Tx) -> None:
    if await count(tx, "PRAGMA user_version") == NOTHING_TO_WIPE:
        await tx.run(f"PRAGMA user_version = {_this_hour()}")


def _oldest_deletion(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchall()[0][0])


def _rebuild_if_small(connection: sqlite3.Connection) -> None:
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if connection.execute(size).fetchall()[0][0] <= _SMALL_FILE_BYTES:
        _rebuild(connection)


def _rebuild(connection: sqlite3.Connection) -> bool:
    """Returns False if it gave way to a player or to another process."""
    try:
        connection.execute("VACUUM")
        connection.execute(f"PRAGMA user_version = {NOTHING_TO_WIPE}")
    except sqlite3.OperationalError as error:
        if has_code(error, sqlite3.SQLITE_BUSY) or has_code(error, sqlite3.SQLITE_INTERRUPT):
            return False
        raise
    return True


def _truncate_log(connection: sqlite3.Connection) -> bool:
    ((busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy
