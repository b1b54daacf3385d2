import pytest

from tests.support.forking import ForkingHost


@pytest.fixture
async def host(tmp_path, discord_server, sqlite_url):
    async with ForkingHost(tmp_path, discord_server, sqlite_url) as host:
        yield host
