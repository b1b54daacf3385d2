"""The SQLite driver: opening the file safely, and long transactions on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from hangman.storage import schema
from hangman.storage.database import PATIENCE_SECONDS, STREAM_ROWS, Row, T, Unavailable, Work
from hangman.storage.sqlite_connection import connected, in_sqlite_dialect, is_busy
from hangman.storage.sqlite_lane import Lane

_WAL_ATTEMPTS = 40


class SQLite:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path
        self._writer = Lane(path, writes=True)
        self._reader = Lane(path, writes=False)
        self._scanner = Lane(path, writes=False)

    async def open(self) -> None:
        with _as_unavailable():
            if self._path.is_dir():
                raise Unavailable("that is a folder, not a file")
            if self._path.exists():
                await self.check()
            else:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.touch(mode=0o600)
            await self._switch_to_wal()

    async def check(self) -> None:
        """Refuse a damaged or too new file, through a connection that cannot change it."""
        async with self.session(write=False) as session:
            await schema.version_of(session)
            verdict = [
                row[0] async for rows in session.stream("PRAGMA quick_check(1)") for row in rows
            ]
        if verdict != ["ok"]:
            raise Unavailable("the file is damaged, so restore it from a backup")

    async def close(self) -> None:
        await self._scanner.close()
        await self._reader.close()
        await self._writer.close()

    async def transact(self, work: Work[T], lock: int) -> T:
        return await self._writer.submit(work)

    async def update(self, work: Work[T], key: int) -> T:
        return await self._writer.submit(work)

    async def scrub(self) -> None:
        with _as_unavailable():
            async with connected(self._path, write=True, wait=PATIENCE_SECONDS) as connection:
                await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def read(self, work: Work[T]) -> T:
        return await self._reader.submit(work)

    async def scan(self, work: Work[T]) -> T:
        return await self._scanner.submit(work)

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator["_Session"]:
        with _as_unavailable():
            async with connected(self._path, write=write, wait=PATIENCE_SECONDS) as connection:
                await connection.execute_fetchall("BEGIN IMMEDIATE" if write else "BEGIN")
                yield _Session(connection)
                await connection.commit()

    async def copy_to(self, target: Path) -> None:
        """Write one consistent snapshot, while the bot goes on playing."""
        with _as_unavailable():
            async with connected(self._path, write=False, wait=PATIENCE_SECONDS) as connection:
                await connection.execute_fetchall("VACUUM INTO ?", [str(target)])

    async def _switch_to_wal(self) -> None:
        # This pragma ignores the busy timeout when two processes start together.
        async with connected(self._path, write=True, wait=0.1) as connection:
            for attempts_left in reversed(range(_WAL_ATTEMPTS)):
                try:
                    await connection.execute_fetchall("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if not is_busy(error) or not attempts_left:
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


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise Unavailable(str(error)) from error
