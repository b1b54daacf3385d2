"""One connection to PostgreSQL, direct or through a pooler: making it, and querying on it."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any

import asyncpg

from hangman.storage.database import STREAM_ROWS, Row, Unavailable
from hangman.storage.postgres.url import MALFORMED, target_of

_GOODBYE_SECONDS = 1.0
_UNTRUSTED = (
    "its certificate could not be verified ({}); add sslrootcert=FILE to the URL, naming the CA "
    "certificate that the database's host offers, or, if it has a public one, install this "
    "system's root certificates"
)
_NO_TLS = (
    "it rejected SSL, so the password was not sent; turn on TLS at the server or, only if you "
    "trust the whole network between the two, put sslmode=disable in the URL"
)
_HOSTNAME_MISMATCHES = (62, 64)  # OpenSSL's codes, for a name and for an address


class Connector:
    """Makes the pool's connections, and says in one line why it cannot."""

    def __init__(self, url: str, patience: float) -> None:
        self._url = url
        self._patience = patience
        self._behind_pooler = False

    async def connect(self, *_: object, **__: object) -> "asyncpg.Connection[Any]":
        try:
            async with asyncio.timeout(self._patience):
                return await self._connect()
        except ssl.SSLCertVerificationError as error:
            cause = error.verify_message.rstrip(".")
            if error.verify_code in _HOSTNAME_MISMATCHES:
                raise Unavailable(f"its certificate is for another host ({cause})") from None
            raise Unavailable(_UNTRUSTED.format(cause)) from None
        except ssl.SSLError as error:
            advice = "check any sslrootcert, sslcert and sslkey in the URL"
            raise Unavailable(f"TLS failed ({error.reason or error}); {advice}") from None
        except ConnectionError as error:
            if "rejected SSL" in str(error):
                raise Unavailable(_NO_TLS) from None
            raise
        except (asyncpg.PostgresError, asyncpg.ClientConfigurationError) as error:
            # Refused over TLS, asyncpg may try without, and the second refusal can hide the reason.
            first = error.__cause__ if isinstance(error.__cause__, asyncpg.PostgresError) else error
            reasons = dict.fromkeys(str(each).partition("\n")[0] for each in (first, error))
            raise Unavailable("; then ".join(reasons)) from None
        except ValueError:
            # The parser's own message may quote part of the password.
            raise Unavailable(MALFORMED) from None

    async def _connect(self) -> "asyncpg.Connection[Any]":
        target = await target_of(self._url)
        if not (target.behind_pooler or self._behind_pooler):
            direct = await asyncpg.connect(target.dsn, ssl=target.tls)
            try:
                # A pooler introduces itself with a process id that is not the server's.
                same = f"SELECT 1 WHERE pg_backend_pid() = {direct.get_server_pid():d}"
                if _rows_in(await direct.execute(same)):
                    return direct
            except BaseException:
                direct.terminate()
                raise
            direct.terminate()
            self._behind_pooler = True
        # A pooler may send each statement to another server process, so none can be kept there.
        return await asyncpg.connect(target.dsn, ssl=target.tls, statement_cache_size=0)


class Connection:
    """A connection taken from the pool. It serves as both a Tx and a Session."""

    def __init__(self, raw: "asyncpg.pool.PoolConnectionProxy[Any]") -> None:
        self._raw = raw
        self.reusable = False
        """Set once the connection is known to be idle and sound, for the pool to keep it."""

    async def one(self, sql: str, *args: object) -> Row | None:
        row: Row | None = await self._raw.fetchrow(sql, *args)
        return row

    async def all(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._raw.fetch(sql, *args)

    async def run(self, sql: str, *args: object) -> int:
        return _rows_in(await self._raw.execute(sql, *args))

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        # executemany swallows a cancellation and then waits for ever, so it gets its own task.
        sending = asyncio.create_task(self._raw.executemany(sql, rows))
        try:
            await asyncio.wait([sending])
        except asyncio.CancelledError:
            # It ends, with an error that tells nothing new, when the connection is hung up.
            sending.add_done_callback(lambda task: task.cancelled() or task.exception())
            sending.cancel()
            raise
        sending.result()

    async def lock(self, key: int) -> None:
        await self.script(f"SELECT pg_advisory_xact_lock({key:d})")

    async def tables(self) -> set[str]:
        """The schema's tables, without the driver's own."""
        rows = await self.all(
            """SELECT tablename FROM pg_tables
            WHERE schemaname = current_schema() AND tablename <> 'running_bots'"""
        )
        return {row[0] for row in rows}

    async def columns(self, table: str) -> list[str]:
        rows = await self.all(
            """SELECT column_name FROM information_schema.columns
            WHERE table_schema = current_schema() AND table_name = $1""",
            table,
        )
        return [row[0] for row in rows]

    async def script(self, sql: str) -> None:
        await self._raw.execute(sql)

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        # A named statement would outlive the transaction on a pooler's shared connection.
        cursor = await (await self._raw.prepare(sql, name="")).cursor()
        while rows := await cursor.fetch(STREAM_ROWS):
            yield rows

    def is_lost(self) -> bool:
        try:
            return self._raw.is_closed()
        except asyncpg.InterfaceError:  # the pool takes a lost connection back by itself
            return True

    async def hang_up(self) -> None:
        """Close, and stop any statement under way, which would keep its locks and might commit."""
        with suppress(Exception):  # asyncpg then cuts the connection
            await self._raw.close(timeout=_GOODBYE_SECONDS)


def _rows_in(status: str) -> int:
    return int(status.rpartition(" ")[2])
