"""Looking into a database from outside the bot, and getting between the two."""

import asyncio
import uuid
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg
import yarl

from hangman.storage import driver_for, games, open_database, sqlite_path

FIXTURES = Path(__file__).parent.parent / "fixtures"
_migrated_file = bytearray()


async def skip_migrations(url):
    """Where there is no SQLite file yet, put a copy of an empty one that is up to date."""
    path = sqlite_path(url)
    if not path or path.exists():
        return
    if not _migrated_file:
        with TemporaryDirectory() as folder:
            await (await open_database(f"sqlite:///{folder}/empty.db")).close()
            _migrated_file.extend(Path(folder, "empty.db").read_bytes())
    path.touch(0o600)
    path.write_bytes(_migrated_file)


@asynccontextmanager
async def connected(url):
    db = driver_for(url)
    try:
        yield db
    finally:
        await db.close()


@asynccontextmanager
async def own_database(server):
    """The URL of an empty PostgreSQL database. Schemas would share their advisory locks."""
    name = f"test_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(server)
    await connection.execute(f"CREATE DATABASE {name}")
    try:
        yield str(yarl.URL(server).with_path(name, keep_query=True))
    finally:
        await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await connection.close()


async def rows(url, sql, *args):
    async with connected(url) as db:
        return [tuple(row) for row in await db.read(lambda tx: tx.all(sql, *args))]


async def everything(url):
    async with connected(url) as db:
        await db.open()
        async with db.session(write=False) as session:
            tables = await session.tables() - {"schema_version"}
    return {table: sorted(await rows(url, f"SELECT * FROM {table}"), key=repr) for table in tables}


async def load_fixture(url, version):
    """Make a database exactly as a release with that schema version left it."""
    async with connected(url) as db:
        await db.open()
        async with db.session(write=True) as session:
            await session.script((FIXTURES / f"schema_{version}.sql").read_text(encoding="utf-8"))


async def stored_game(url, channel=1):
    async with connected(url) as db:
        return (await db.read(lambda tx: games.at_seat(tx, f"channel:{channel}"))).game


@asynccontextmanager
async def locked(url):
    async with connected(url) as db, db.session(write=True) as session:
        if url.startswith("postgres"):
            await session.script("LOCK TABLE games")
        yield


class Cable:
    """A TCP relay to the tests' PostgreSQL, which can be unplugged, or frozen to drop all data."""

    def __init__(self, url):
        self._target, self._writers = yarl.URL(url), []
        self.plugged, self.frozen, self.bytes_sent = True, False, 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = str(self._target.with_host("127.0.0.1").with_port(port))
        return self

    async def __aexit__(self, *_):
        self.unplug()
        self._server.close()

    def unplug(self):
        self.plugged = False
        for writer in self._writers:
            writer.close()

    async def _relay(self, reader, writer):
        if self.plugged:
            far_reader, far_writer = await asyncio.open_connection(
                self._target.host, self._target.port
            )
            self._writers += [writer, far_writer]
            await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))
        writer.close()

    async def _pump(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                self.bytes_sent += len(data)
                if not self.frozen:
                    writer.write(data)
        writer.close()
