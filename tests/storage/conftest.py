"""The drivers on their own, with a table of counters, and PgBouncer in front of PostgreSQL."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager, suppress

import pytest
import yarl

from hangman.storage import driver_for
from tests.support.forking import ForkingHost
from tests.support.processes import free_port

PASSWORD = "hunter2"


@asynccontextmanager
async def pgbouncer(url, folder, **settings):
    """The URL of a PgBouncer in transaction mode, which hands its connections round."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("no pgbouncer: .ci/run installs it")
    server, port = yarl.URL(url), free_port()
    settings = {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "unix_socket_dir": "",
        "pool_mode": "transaction",
        "server_round_robin": 1,
        "auth_type": "scram-sha-256",
        "auth_file": folder / "users.txt",
    } | settings
    login = f"user={server.user}" + (f" password={server.password}" if server.password else "")
    lines = ["[databases]", f"* = host={server.host} port={server.port} {login}", "[pgbouncer]"]
    lines += [f"{name} = {value}" for name, value in settings.items()]
    (folder / "pgbouncer.ini").write_text("\n".join(lines))
    (folder / "users.txt").write_text(f'"{server.user}" "{PASSWORD}"\n')
    user = ["-u", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
    process = await asyncio.create_subprocess_exec(program, "-q", *user, folder / "pgbouncer.ini")
    try:
        while process.returncode is None:
            with suppress(ConnectionError):
                (await asyncio.open_connection("127.0.0.1", port))[1].close()
                break
            await asyncio.sleep(0.01)
        assert process.returncode is None
        yield str(server.with_host("127.0.0.1").with_port(port).with_password(PASSWORD))
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


@pytest.fixture
async def host(tmp_path, discord_server, sqlite_url):
    async with ForkingHost(tmp_path, discord_server, sqlite_url) as host:
        yield host


@pytest.fixture
async def pgbouncer_url(postgres_url, tmp_path):
    async with pgbouncer(postgres_url, tmp_path) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres", "pgbouncer"])
def any_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def counters():
    """Opens a driver on a URL. Its table `counters` starts with one row, (1, 0)."""
    opened = []

    async def open_driver(url, patience=30):
        opened.append(db := driver_for(url, patience))
        await db.open()
        async with db.session(write=True) as session:
            if "counters" not in await session.tables():
                await session.script(
                    "CREATE TABLE counters (id BIGINT PRIMARY KEY, n BIGINT);\n"
                    "INSERT INTO counters VALUES (1, 0);\n"
                )
        return db

    yield open_driver
    for db in opened:
        await db.close()
