"""Wiping deleted rows from SQLite's files while the bot plays on.

secure_delete zeroes a row where it stands. Its older versions stay in the log until that is
emptied, and a row that once moved between pages can leave a copy in a page's unused part, which
only VACUUM clears.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable

from hangman.storage.sqlite_connection import as_unavailable, has_code
from hangman.storage.sqlite_readers import Readers
from hangman.storage.sqlite_writer import Writer

# Writes wait for a VACUUM, so a larger file does without.
_MAX_VACUUM_BYTES = 4 * 2**20
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.05, 5.0


class Scrubber:
    def __init__(self, writer: Writer, scanners: Readers, patience: float) -> None:
        self._writer = writer
        self._scanners = scanners
        self._patience = patience
        self._one_at_a_time = asyncio.Lock()
        self._rounds: set[asyncio.Task[Exception | None]] = set()
        self._next_round: asyncio.Task[Exception | None] | None = None

    async def scrub(self) -> None:
        """Callers share a round that has not begun, and it goes on if they stop waiting."""
        if self._next_round is None:
            self._next_round = asyncio.create_task(self._round())
            self._rounds.add(self._next_round)
            self._next_round.add_done_callback(self._rounds.remove)
        with as_unavailable():
            async with asyncio.timeout(self._patience):
                if fault := await asyncio.shield(self._next_round):
                    raise fault

    async def close(self) -> None:
        if cancelled := [task for task in self._rounds if task.cancel()]:
            await asyncio.wait(cancelled)

    async def _round(self) -> Exception | None:
        """Returns its fault, since by then nobody may be waiting to catch one."""
        async with self._one_at_a_time:
            self._next_round = None
            try:
                await _persist(lambda: self._writer.between_batches(_vacuum_if_small))
                await _persist(self._empty_log)
            except (sqlite3.Error, OSError) as error:
                return error
        return None

    async def _empty_log(self) -> bool:
        # The log is kept for whoever is reading, and scans can overlap without end.
        async with self._scanners.paused():
            return await self._writer.between_batches(_truncate_log)


async def _persist(attempt: Callable[[], Awaitable[bool]]) -> None:
    pause = _FIRST_PAUSE_SECONDS
    while not await attempt():
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)


def _vacuum_if_small(connection: sqlite3.Connection) -> bool:
    try:
        sizes = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if connection.execute(sizes).fetchall()[0][0] <= _MAX_VACUUM_BYTES:
            connection.execute("VACUUM")
    except sqlite3.OperationalError as error:
        if has_code(error, sqlite3.SQLITE_BUSY):
            return False
        raise
    return True


def _truncate_log(connection: sqlite3.Connection) -> bool:
    ((busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy
