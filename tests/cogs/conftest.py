import pytest

from tests.support.forking import ForkingHost
from tests.support.storage import skip_migrations


@pytest.fixture
async def host(tmp_path, discord_server, sqlite_url):
    await skip_migrations(sqlite_url)
    async with ForkingHost(tmp_path, discord_server, sqlite_url) as host:
        yield host
