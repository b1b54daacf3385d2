"""The SQLite driver: opening the file safely, and long transactions on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

import aiosqlite

from hangman.storage import schema
from hangman.storage.database import (
    PATIENCE_SECONDS,
    READS_AT_ONCE,
    SCANS_AT_ONCE,
    STREAM_ROWS,
    Damaged,
    Row,
    T,
    Unavailable,
    Work,
)
from hangman.storage.sqlite.connection import as_unavailable, connected, has_code, in_sqlite_dialect
from hangman.storage.sqlite.lock_file import locked
from hangman.storage.sqlite.readers import Readers
from hangman.storage.sqlite.scrubber import NOTHING_TO_WIPE, Scrubber
from hangman.storage.sqlite.writer import Writer

_WAL_ATTEMPTS = 40
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING


class SQLite:
    def __init__(self, path: Path, patience: float = PATIENCE_SECONDS) -> None:
        self.name = str(path)
        self._path = path
        self._patience = patience
        self._writer = Writer(path, patience)
        self._readers = Readers(path, READS_AT_ONCE, patience)
        self._scanners = Readers(path, SCANS_AT_ONCE, patience)
        self._scrubber = Scrubber(self._writer, self._scanners, patience)

    async def open(self) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise Unavailable(
                f"this Python has SQLite {sqlite3.sqlite_version} and the bot needs 3.35 or newer, "
                "so use a newer Python or system, the Dockerfile, or PostgreSQL"
            )
        with as_unavailable():
            self._make_folder()
            is_new = not self._path.exists()
            if not is_new:
                # A bad header or a newer version is found by a connection that changes nothing.
                async with self.session(write=False) as session:
                    version = await schema.version_of(session)
                # A migration would spread any damage, and is too rare to need to be quick.
                if version < len(schema.migrations()):
                    await self.check()
            else:
                self._path.touch(mode=0o600)
            await self._switch_to_wal()
        if is_new:
            await self._writer.submit(lambda tx: tx.run(f"PRAGMA user_version = {NOTHING_TO_WIPE}"))

    async def check(self) -> None:
        async with self.session(write=False) as session:
            await schema.version_of(session)
            verdict = [
                row[0] async for rows in session.stream("PRAGMA quick_check(1)") for row in rows
            ]
        if verdict != ["ok"]:
            raise Damaged

    async def close(self) -> None:
        await self._scrubber.close()
        await self._scanners.close()
        await self._readers.close()
        await self._writer.close()

    async def transact(self, work: Work[T], lock: int) -> T:
        return await self._writer.submit(work)

    async def read(self, work: Work[T], key: int | None = None) -> T:
        return await self._readers.run(work, key)

    async def scan(self, work: Work[T], key: int | None = None) -> T:
        return await self._scanners.run(work, key)

    async def scrub(self) -> None:
        await self._scrubber.scrub()

    def resume_scrubbing(self) -> None:
        self._scrubber.resume()

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator["_Session"]:
        with as_unavailable():
            async with connected(self._path, write=write, wait=self._patience) as connection:
                await connection.execute_fetchall("BEGIN IMMEDIATE" if write else "BEGIN")
                yield _Session(connection)
                await connection.commit()

    def claim_for_bot(self) -> AbstractAsyncContextManager[None]:
        return self._claim(alone=False)

    def claim_alone(self, *, bots_are_stopped: bool = False) -> AbstractAsyncContextManager[None]:
        return self._claim(alone=True)

    @asynccontextmanager
    async def _claim(self, *, alone: bool) -> AsyncIterator[None]:
        with as_unavailable():
            self._make_folder()
        # In a file of its own, since a restore replaces the database's.
        with locked(Path(f"{self._path.resolve()}-lock"), alone=alone):
            try:
                yield
            finally:
                await self.close()  # its last writes must not follow the lock's release

    def _make_folder(self) -> None:
        if self._path.is_dir():
            raise Unavailable("that is a folder, not a file")
        self._path.parent.mkdir(parents=True, exist_ok=True)

    async def _switch_to_wal(self) -> None:
        # This pragma ignores the busy timeout when two processes start together.
        async with connected(self._path, write=True, wait=0.1) as connection:
            for attempts_left in reversed(range(_WAL_ATTEMPTS)):
                try:
                    await connection.execute_fetchall("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if not has_code(error, sqlite3.SQLITE_BUSY) or not attempts_left:
                        raise
                    await asyncio.sleep(0.1)


class _Session:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def tables(self) -> set[str]:
        rows = await self._connection.execute_fetchall(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        )
        return {row[0] for row in rows}

    async def columns(self, table: str) -> list[str]:
        sql = "SELECT name FROM pragma_table_info(?)"
        return [row[0] for row in await self._connection.execute_fetchall(sql, [table])]

    async def script(self, sql: str) -> None:
        # executescript() would commit first, and a migration must be all or nothing.
        statement = ""
        for line in sql.splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                await self._connection.execute_fetchall(in_sqlite_dialect(statement))
                statement = ""

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        await self._connection.executemany(in_sqlite_dialect(sql), [tuple(row) for row in rows])

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        async with self._connection.execute(sql) as cursor:
            while rows := await cursor.fetchmany(STREAM_ROWS):
                yield list(rows)
