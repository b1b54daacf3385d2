"""The URLs that hosts hand out, against a server that asks for TLS and a password."""

import pytest

from hangman.storage import driver_for
from hangman.storage.database import Unavailable
from hangman.storage.postgres.url import target_of
from tests.storage.conftest import PASSWORD, pgbouncer
from tests.support.certificates import self_signed

VERIFYING = [
    "sslmode=require&channel_binding=require",
    "channel_binding=require",
    "sslmode=verify-full",
    "sslmode=verify-ca",
    "sslrootcert=system",
    "sslmode=verify-full&sslrootcert=system&channel_binding=require",
]
ONLY_ENCRYPTING = [
    "",
    "sslmode=require",
    "sslmode=require&channel_binding=prefer&connect_timeout=15",
    "sslmode=require&supa=base-pooler.x",
    "sslmode=require&pgbouncer=true&connection_limit=1&pool_timeout=0&schema=public",
    "sslmode=no-verify&gssencmode=disable&keepalives=1&application_name=hangman",
    "ssl=true",
]


@pytest.fixture(autouse=True)
def no_roots_of_ones_own(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))


async def refusal(url):
    """Why the database cannot be used, or "" if it can."""
    db = driver_for(url)
    try:
        await db.open()
        await db.read(lambda tx: tx.one("SELECT 1"))
    except Unavailable as error:
        assert PASSWORD not in str(error)
        return str(error)
    finally:
        await db.close()
    return ""


def hosted(postgres_url, folder, certificate, key):
    tls = {"client_tls_cert_file": certificate, "client_tls_key_file": key}
    return pgbouncer(postgres_url, folder, client_tls_sslmode="require", **tls)


async def test_urls_work_as_pasted_and_verify_when_they_ask_to(postgres_url, tmp_path, monkeypatch):
    certificate, key = self_signed(tmp_path, "host")
    monkeypatch.setenv("SSL_CERT_FILE", str(self_signed(tmp_path, "stranger")[0]))
    async with hosted(postgres_url, tmp_path, certificate, key) as url:
        for query in [*ONLY_ENCRYPTING, f"channel_binding=require&sslrootcert={certificate}"]:
            assert await refusal(f"{url}?{query}") == "", query
        for query in VERIFYING:
            assert "add sslrootcert=FILE" in await refusal(f"{url}?{query}"), query
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        for query in VERIFYING:
            assert await refusal(f"{url}?{query}") == "", query
        assert "authentication failed" in await refusal(url.replace(PASSWORD, "wrong"))


async def test_a_trusted_certificate_for_another_host_is_refused(
    postgres_url, tmp_path, monkeypatch
):
    certificate, key = self_signed(tmp_path, "host", "DNS:elsewhere.invalid")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    async with hosted(postgres_url, tmp_path, certificate, key) as url:
        for query in VERIFYING:
            assert "for another host" in await refusal(f"{url}?{query}"), query
        assert await refusal(f"{url}?sslmode=verify-ca&sslrootcert={certificate}") == ""


async def test_a_url_that_asks_for_tls_never_goes_without(pgbouncer_url):
    for query in [*VERIFYING, "ssl=true", "sslmode=no-verify"]:
        assert "rejected SSL" in await refusal(f"{pgbouncer_url}?{query}"), query
    assert await refusal(f"{pgbouncer_url}?sslmode=disable") == ""


@pytest.mark.parametrize(
    ("address", "required"),
    [
        *[(f"me:pw@{host}/db", False) for host in ("localhost", "10.0.0.5:6432", "[fdaa::3]:5432")],
        *[(each, False) for each in ("100.64.0.1/db", "/db", "%2Frun%2Fpg/db", "/db?host=/run/pg")],
        *[(each, True) for each in ("me:pw@1.2.3.4/db", "[2600::1]/db", "/db?host=1.2.3.4")],
        ("me@10.0.0.5:5432,1.2.3.4:5432/db", True),
        ("1.2.3.4/db?sslmode=disable", False),
    ],
)
async def test_tls_is_required_unless_the_address_is_private(address, required):
    # Nothing is connected to here.
    assert ("sslmode=require" in (await target_of(f"postgresql://{address}")).dsn) == required


async def test_a_public_server_that_declines_tls_is_refused(pgbouncer_url, monkeypatch):
    assert await refusal(pgbouncer_url) == ""
    monkeypatch.setattr("ipaddress.IPv4Address.is_global", True)
    assert "the password was not sent" in await refusal(pgbouncer_url)


async def test_other_parameters_reach_the_server(counters, postgres_url):
    db = await counters(f"{postgres_url}?options=-c%20work_mem%3D5MB&connect_timeout=10")
    assert tuple(await db.read(lambda tx: tx.one("SHOW work_mem"))) == ("5MB",)
    assert '"sslmod"' in await refusal(f"{postgres_url}?sslmod=require")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda url: f"{url}?sslmode=required", "sslmode in the URL must be one of"),
        (lambda url: f"{url}?gssencmode=require", "gssencmode in the URL must be one of"),
        (lambda url: f"{url}?channel_binding=require&sslmode=disable", "needs TLS"),
        (lambda url: f"{url}?sslrootcert=missing.crt", "missing.crt, and there is no such file"),
        (lambda url: f"{url}?sslmode=require&sslrootcert={__file__}", "check any sslrootcert"),
        (lambda url: f"{url}?target_session_attrs=best", "target_session_attrs"),
        (lambda url: url.replace(PASSWORD, "[YOUR-PASSWORD]"), "in place of [YOUR-PASSWORD]"),
        *[
            (lambda url, sign=sign: url.replace(PASSWORD, f"{PASSWORD}{sign}x"), "percent-encode")
            for sign in "@/?#["
        ],
    ],
)
async def test_a_bad_url_is_told_its_real_fault(discord_server, spoil, cause):
    url = f"postgresql://me:{PASSWORD}@{discord_server.address}/hangman"
    assert cause in await refusal(spoil(url))
