import gc
import logging
import os
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from hangman.storage import open_database
from tests.support.club import Club
from tests.support.loopback import Loopback
from tests.support.processes import Host
from tests.support.storage import own_database, skip_migrations

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis would parse every loaded module for constants to try. That is slow, and makes the
# examples depend on which tests a worker has run before.
providers._get_local_constants = providers.Constants

_SLOW = ("tests/hosting/", "tests/walk/", "tests/cli/test_demo.py", "tests/cli/test_setting_up.py")
"""They kill real processes, walk at random, or drive a browser."""


def pytest_configure():
    gc.set_threshold(50_000, 20, 100)  # at its default, collecting is much of the run


def pytest_collection_finish():
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{reason} ({count} tests)")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'hangman.db'}"


@pytest.fixture
async def postgres_url():
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("no PostgreSQL: set TEST_POSTGRES_URL, as .ci/run does")
    async with own_database(server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def db(database_url):
    await skip_migrations(database_url)
    database = await open_database(database_url)
    yield database
    await database.close()


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run only the tests on PostgreSQL")
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")
    parser.addoption("--slow", action="store_true", help="run only the slow tests")


def pytest_collection_modifyitems(config, items):
    """The tests run on both databases, but for speed not in the same run."""

    def is_on_postgres(item):
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        return "postgres_url" in item.fixturenames or parameters.get("database_url") == "postgres"

    items[:] = [item for item in items if is_on_postgres(item) == config.getoption("--postgres")]
    slow = config.getoption("--slow")
    if slow or config.getoption("--quick"):
        items[:] = [item for item in items if item.nodeid.startswith(_SLOW) == slow]


@pytest.fixture
async def club(database_url, caplog):
    async with Club.open(database_url) as club:
        yield club
    # The bot answers its own bugs politely, so they show only in the log.
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR and r.exc_info]


@pytest.fixture
async def discord_server():
    async with Loopback() as server:
        yield server


@pytest.fixture
async def host(tmp_path, discord_server, sqlite_url):
    async with Host(tmp_path, discord_server, sqlite_url) as host:
        yield host
