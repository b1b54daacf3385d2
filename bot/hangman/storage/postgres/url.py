"""What asyncpg's own reading of a URL lacks: other clients' parameters, and TLS by default."""

import asyncio
import os
import ssl
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from hangman.storage.database import Unavailable

MALFORMED = "the URL is malformed; percent-encode any @ : / ? # [ ] in the password"
# They tune other clients, and asyncpg would send them to the server as settings.
_IGNORED = {
    *("connect_timeout", "tcp_user_timeout", "fallback_application_name", "load_balance_hosts"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("sslcompression", "sslsni", "uselibpqcompat", "supa", "workaround"),
    *("connection_limit", "pool_timeout", "pool_mode", "statement_cache_size"),
}
_CHOICES = {
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "ssl": ("true", "require"),
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")


class Target(NamedTuple):
    dsn: str
    tls: ssl.SSLContext | None
    """Takes the place of the DSN's own TLS parameters."""
    behind_pooler: bool


async def target_of(url: str) -> Target:
    given = _parameters(url)
    pooled = given.pop("pgbouncer", "") == "true"
    given.pop("gssencmode", None)
    if given.pop("ssl", None):
        given.setdefault("sslmode", "require")
    if (schema := given.pop("schema", "public")) != "public":
        given.setdefault("search_path", schema)

    mode, roots = _setting(given, "sslmode"), _setting(given, "sslrootcert")
    # asyncpg has no channel binding. A verified certificate keeps out the same impostor.
    binding = given.pop("channel_binding", None) == "require"
    if binding or roots == "system":
        if mode == "disable":
            asked = "channel_binding=require" if binding else "sslrootcert=system"
            raise Unavailable(f"{asked} needs TLS, so remove sslmode=disable from the URL")
        mode = given["sslmode"] = "verify-full"
    if not mode and not await _is_private(url, given):
        given["sslmode"] = "require"
    tls = None
    if roots == "system" or (mode.startswith("verify") and not (roots or _in_home("root.crt"))):
        tls = _trusting_the_system(given)
    return Target(f"{url.partition('?')[0]}?{urlencode(given)}", tls, pooled)


async def _is_private(url: str, given: dict[str, str]) -> bool:
    """Whether every address that the URL leads to is on this machine or a private network."""
    hosts = urlsplit(url).netloc.rpartition("@")[2] or _setting(given, "host")
    for host in hosts.split(","):
        if host and not unquote(host).startswith("/"):  # the others are local sockets
            parts = urlsplit(f"//{host}")
            found = await asyncio.get_running_loop().getaddrinfo(parts.hostname, parts.port)
            if any(ip_address(address[0]).is_global for *_, address in found):
                return False
    return True


def _parameters(url: str) -> dict[str, str]:
    if "[YOUR-PASSWORD]" in url:
        raise Unavailable("put the database's password in place of [YOUR-PASSWORD] in the URL")
    parts = urlsplit(url)
    signs = parts.netloc.count("@")
    if signs > 1 or (parts.netloc and not signs and "@" in parts.path + parts.fragment):
        raise Unavailable(MALFORMED)
    given = {name: value for name, value in parse_qsl(parts.query) if name not in _IGNORED}
    if given.get("sslmode") == "no-verify":  # node-postgres's word
        given["sslmode"] = "require"
    for name, choices in _CHOICES.items():
        if given.get(name, choices[0]) not in choices:
            raise Unavailable(f"{name} in the URL must be one of {', '.join(choices)}")
    for name in _FILES:
        if (file := _setting(given, name)) not in ("", "system") and not Path(file).is_file():
            raise Unavailable(f"{name} names {file}, and there is no such file")
    return given


def _setting(given: dict[str, str], name: str) -> str:
    """A parameter from the URL, or else from its PG... environment variable."""
    return given.get(name) or os.environ.get(f"PG{name.upper().replace('_', '')}", "")


def _in_home(name: str) -> str | None:
    """The file of that name where libpq looks by default, if it is there."""
    try:
        path = Path.home() / ".postgresql" / name
        return str(path) if path.is_file() else None
    except (RuntimeError, OSError):  # a service may have no home
        return None


def _trusting_the_system(given: dict[str, str]) -> ssl.SSLContext:
    """TLS that trusts the system's root certificates, which asyncpg cannot be asked for.

    It always checks the host's name, since anyone can get a certificate from a public authority.
    """
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    context.set_alpn_protocols(["postgresql"])
    if revoked := _setting(given, "sslcrl") or _in_home("root.crl"):
        context.load_verify_locations(revoked)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if certificate := _setting(given, "sslcert") or _in_home("postgresql.crt"):
        key = _setting(given, "sslkey") or _in_home("postgresql.key")
        context.load_cert_chain(certificate, key, lambda: given.get("sslpassword", ""))
    for end, bound in (("min", "minimum_version"), ("max", "maximum_version")):
        if version := _setting(given, f"ssl_{end}_protocol_version"):
            if not (known := ssl.TLSVersion.__members__.get(version.replace(".", "_"))):
                raise Unavailable(f"there is no TLS version {version}")
            setattr(context, bound, known)
    return context
