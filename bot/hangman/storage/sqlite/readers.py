"""A few read-only connections to SQLite, opened as they are needed."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import cast

import aiosqlite

from hangman.storage.database import T, Unavailable, Work
from hangman.storage.sqlite.connection import as_unavailable, connect, on_thread_of, unavailable
from hangman.storage.sqlite.work import Deadline, Raised, run_to_end
from hangman.storage.turns import Turns

# In WAL mode a reader waits only for another process to recover or close the log.
_BUSY_WAIT_SECONDS = 1.0


class Readers:
    def __init__(self, path: Path, size: int, patience: float) -> None:
        self._path = path
        self._size = size
        self._patience = patience
        self._slots = asyncio.Semaphore(size)
        self._turns = Turns()
        self._idle: list[aiosqlite.Connection] = []
        self._running: dict[asyncio.Task[object], Deadline] = {}
        self._closed = False

    async def run(self, work: Work[T], key: int | None) -> T:
        deadline = Deadline(time.perf_counter() + self._patience)
        with as_unavailable():
            async with asyncio.timeout(self._patience), self._turns.of(key):
                await self._slots.acquire()
                # Its own task, since the slot is not free until the thread has let go.
                task = asyncio.create_task(self._read(work, deadline))
                self._running[task] = deadline
                task.add_done_callback(self._release)
                try:
                    outcome = await asyncio.shield(task)
                finally:
                    deadline.at = 0
        if isinstance(outcome, Raised):
            raise outcome.error
        return cast(T, outcome)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Wait for the reads under way, and hold back new ones."""
        async with AsyncExitStack() as held:
            for _ in range(self._size):
                await held.enter_async_context(self._slots)
            yield

    async def close(self) -> None:
        self._closed = True
        for deadline in self._running.values():
            deadline.at = 0
        if self._running:
            await asyncio.wait(self._running)
        while self._idle:
            await self._idle.pop().close()

    def _release(self, task: "asyncio.Task[object]") -> None:
        del self._running[task]
        self._slots.release()

    async def _read(self, work: Work[T], deadline: Deadline) -> object:
        if self._closed:
            return Raised(Unavailable("the database is closed"))
        connection = self._idle.pop() if self._idle else None
        try:
            connection = connection or await connect(
                self._path, write=False, wait=_BUSY_WAIT_SECONDS
            )
            outcome = await on_thread_of(connection, _run, work, deadline)
        except BaseException as error:
            if connection:
                await connection.close()
            if isinstance(error, sqlite3.Error | OSError):
                return Raised(unavailable(error))
            raise
        self._idle.append(connection)
        return outcome


def _run(connection: sqlite3.Connection, work: Work[T], deadline: Deadline) -> object:
    deadline.watch(connection)
    return run_to_end(work, connection)
