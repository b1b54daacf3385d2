"""One connection to PostgreSQL, direct or through a pooler."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import suppress
from typing import Any

import asyncpg
from asyncpg.prepared_stmt import PreparedStatement

from hangman.storage.database import STREAM_ROWS, Row

_GOODBYE_SECONDS = 1.0
_MAX_DESCRIBED = 200


class Connection:
    """Both a Tx and a Session."""

    def __init__(self, raw: "asyncpg.Connection[Any]") -> None:
        self.raw = raw
        self.may_have_written = False

    async def one(self, sql: str, *args: object) -> Row | None:
        self._note(sql)
        row: Row | None = await self.raw.fetchrow(sql, *args)
        return row

    async def all(self, sql: str, *args: object) -> Sequence[Row]:
        self._note(sql)
        return await self.raw.fetch(sql, *args)

    async def run(self, sql: str, *args: object) -> int:
        self.may_have_written = True
        return _rows_in(await self.raw.execute(sql, *args))

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        self.may_have_written = True
        # executemany swallows a cancellation and then waits for ever, so it gets its own task.
        await _apart(self.raw.executemany(sql, rows))

    async def lock(self, key: int) -> None:
        await self.script(f"SELECT pg_advisory_xact_lock({key:d})")

    async def tables(self) -> set[str]:
        rows = await self.all("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {row[0] for row in rows}

    async def columns(self, table: str) -> list[str]:
        rows = await self.all(
            """SELECT column_name FROM information_schema.columns
            WHERE table_schema = current_schema() AND table_name = $1""",
            table,
        )
        return [row[0] for row in rows]

    async def script(self, sql: str) -> None:
        await self.raw.execute(sql)

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        # A named statement would outlive the transaction on a pooler's shared connection.
        cursor = await (await self.raw.prepare(sql, name="")).cursor()
        while rows := await cursor.fetch(STREAM_ROWS):
            yield rows

    async def is_pooled(self) -> bool:
        """A pooler introduces itself with a process id that is not the server's."""
        same = f"SELECT 1 WHERE pg_backend_pid() = {self.raw.get_server_pid():d}"
        return not _rows_in(await self.raw.execute(same))

    async def hang_up(self) -> None:
        """Stop the statement under way too, which would keep its locks and might yet commit."""
        with suppress(Exception):  # asyncpg then cuts the connection
            await self.raw.close(timeout=_GOODBYE_SECONDS)

    def _note(self, sql: str) -> None:
        if not sql.startswith("SELECT"):
            self.may_have_written = True


class PooledConnection(Connection):
    """Keeps nothing on the server, since the next statement may reach another process there.

    With its cache off, asyncpg asks for a statement's types before every run. Remembering them
    here saves that round trip, and the text is still sent each time.
    """

    def __init__(self, raw: "asyncpg.Connection[Any]") -> None:
        super().__init__(raw)
        self._described: dict[str, PreparedStatement[Any]] = {}

    async def one(self, sql: str, *args: object) -> Row | None:
        self._note(sql)
        row: Row | None = await (await self._statement(sql)).fetchrow(*args)
        return row

    async def all(self, sql: str, *args: object) -> Sequence[Row]:
        self._note(sql)
        return await (await self._statement(sql)).fetch(*args)

    async def run(self, sql: str, *args: object) -> int:
        self.may_have_written = True
        statement = await self._statement(sql)
        await statement.fetch(*args)
        return _rows_in(statement.get_statusmsg() or "")

    async def _statement(self, sql: str) -> "PreparedStatement[Any]":
        if sql not in self._described:
            if len(self._described) >= _MAX_DESCRIBED:
                self._described.clear()
            self._described[sql] = await self.raw.prepare(sql, name="")
        return self._described[sql]


def _rows_in(status: str) -> int:
    return int(status.rpartition(" ")[2])


async def _apart(sending: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(sending)
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        # It ends, with an error that tells nothing new, when the connection is hung up.
        task.add_done_callback(lambda task: task.cancelled() or task.exception())
        task.cancel()
        raise
    task.result()
