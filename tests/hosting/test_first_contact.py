"""What an operator is told about install scopes and certificates."""

import asyncio
import ssl
from contextlib import asynccontextmanager

import aiohttp
import pytest

from hangman.errors import SetupError
from hangman.hosting.login import explained
from tests.support import payloads
from tests.support.certificates import self_signed


@pytest.mark.parametrize(
    ("scopes", "level", "meaning"),
    [
        (["applications.commands"], "warning", "without the bot as a member"),
        (["bot"], "ok", "bot includes it"),
        ([], "fault", "gives a server no commands"),
    ],
)
async def test_doctor_explains_the_default_install_scopes(host, scopes, level, meaning):
    host.discord.application["integration_types_config"]["0"] = payloads.install_defaults(*scopes)
    lines = (await host.run("doctor")).out.splitlines()
    assert [line.split()[0] for line in lines if meaning in line] == [level]


@asynccontextmanager
async def serving_tls(certificate, key):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    async with await asyncio.start_server(
        lambda reader, writer: writer.close(), "127.0.0.1", 0, ssl=context
    ) as server:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def test_a_certificate_failure_names_its_cure(host):
    certificate, key = self_signed(host.folder, "proxy", "DNS:elsewhere.invalid")
    async with serving_tls(certificate, key) as url:
        untrusted, misnamed = await asyncio.gather(
            host.run("run", DISCORD_API_URL=url),
            host.run_afresh("doctor", DISCORD_API_URL=url, SSL_CERT_FILE=certificate),
        )
    assert untrusted.status == 1 and untrusted.err.count("\n") == 1
    assert "SSL_CERT_FILE" in untrusted.err and "network" not in untrusted.err
    assert "Another host answered" in misnamed.out


async def test_on_macos_the_cure_is_pythons_own_command(tmp_path, monkeypatch):
    async with serving_tls(*self_signed(tmp_path, "host")) as url, aiohttp.ClientSession() as web:
        monkeypatch.setattr("sys.platform", "darwin")
        with pytest.raises(SetupError, match=r"Install Certificates\.command"), explained():
            await web.get(url)
