"""A pool of connections. asyncpg's own waits on the server to take one back, even in an outage."""

import asyncio
import ssl

import asyncpg

from hangman.storage.database import Unavailable
from hangman.storage.postgres_connection import Connection, PooledConnection
from hangman.storage.postgres_url import MALFORMED, Target, target_of

POOL_SIZE = 8
_UNTRUSTED = (
    "its certificate could not be verified ({}); add sslrootcert=FILE to the URL, naming the CA "
    "certificate that the database's host offers, or, if it has a public one, install this "
    "system's root certificates"
)
_HOSTNAME_MISMATCHES = (62, 64)  # OpenSSL's codes, for a name and for an address


class Pool:
    def __init__(self, url: str, patience: float) -> None:
        self._url = url
        self._patience = patience
        self._target: Target | None = None
        self._idle: list[Connection] = []
        self._slots = asyncio.Semaphore(POOL_SIZE)
        self._leaving: set[asyncio.Task[None]] = set()

    async def take(self) -> Connection:
        await self._slots.acquire()
        try:
            while self._idle:
                if not (connection := self._idle.pop()).raw.is_closed():
                    return connection
            return await self._connect()
        except BaseException:
            self._slots.release()
            raise

    def give_back(self, connection: Connection, *, sound: bool) -> None:
        if sound and not connection.raw.is_closed():
            self._idle.append(connection)
            self._slots.release()
        else:
            leaving = asyncio.create_task(connection.hang_up())
            self._leaving.add(leaving)
            leaving.add_done_callback(self._left)

    async def close(self) -> None:
        if self._leaving:
            await asyncio.wait(self._leaving)
        while self._idle:
            self._idle.pop().raw.terminate()

    def _left(self, leaving: "asyncio.Task[None]") -> None:
        self._leaving.remove(leaving)
        self._slots.release()

    async def _connect(self) -> Connection:
        try:
            self._target = self._target or target_of(self._url)
            async with asyncio.timeout(self._patience):
                if not self._target.pooled and (direct := await _connect_directly(self._target)):
                    return direct
                self._target = self._target._replace(pooled=True)
                dsn, tls, _ = self._target
                return PooledConnection(await asyncpg.connect(dsn, ssl=tls, statement_cache_size=0))
        except ssl.SSLCertVerificationError as error:
            cause = error.verify_message.rstrip(".")
            if error.verify_code in _HOSTNAME_MISMATCHES:
                raise Unavailable(f"its certificate is for another host ({cause})") from None
            raise Unavailable(_UNTRUSTED.format(cause)) from None
        except ssl.SSLError as error:
            advice = "check any sslrootcert, sslcert and sslkey in the URL"
            raise Unavailable(f"TLS failed ({error.reason or error}); {advice}") from None
        except asyncpg.PostgresError as error:
            # Refused over TLS, asyncpg tries without, and the second refusal can hide the reason.
            if isinstance(first := error.__cause__, asyncpg.PostgresError):
                reasons = dict.fromkeys(str(each).partition("\n")[0] for each in (first, error))
                raise Unavailable("; then ".join(reasons)) from None
            raise
        except asyncpg.ClientConfigurationError as error:
            raise Unavailable(str(error).partition("\n")[0]) from None
        except ValueError:
            # The parser's own message may quote part of the password.
            raise Unavailable(MALFORMED) from None


async def _connect_directly(target: Target) -> Connection | None:
    """None if a pooler answers."""
    connection = Connection(await asyncpg.connect(target.dsn, ssl=target.tls))
    pooled = True
    try:
        pooled = await connection.is_pooled()
    finally:
        if pooled:
            connection.raw.terminate()
    return None if pooled else connection
