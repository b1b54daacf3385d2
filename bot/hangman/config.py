"""Settings, from the environment or the working directory's .env file."""

import codecs
import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from hangman.errors import SetupError

HOW_TO_GET_A_TOKEN = (
    "create an application at https://discord.com/developers/applications, press Reset Token on "
    "its Bot page, and put DISCORD_TOKEN=... in a file named .env"
)
_PADDING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’`"
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_API_PATH = "/api/v10"
_LONGEST_LINK = 512  # Discord's limit for a link button
_LINK = re.compile(r"https?://([\w-]+\.)+[\w-]{2,}(:[0-9]{1,5})?([/?#][^\s<>]*)?")


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database_url: str = field(repr=False)
    shard_count: int | None
    shard_ids: tuple[int, ...] | None
    metrics_port: int | None
    metrics_host: str
    api_url: str | None
    gateway_url: str | None
    log_level: str
    chat_guesses: bool
    support_url: str | None
    privacy_url: str | None

    def require_token(self) -> str:
        if not self.token:
            raise SetupError(f"DISCORD_TOKEN is not set: {HOW_TO_GET_A_TOKEN}.")
        if not re.fullmatch("[!-~]+", self.token):
            raise SetupError("DISCORD_TOKEN has a space or a stray character in it; copy it again.")
        return self.token


def load() -> Settings:
    """Read the settings. The environment wins over the file, and an empty value counts as unset."""
    values = {
        name.upper(): value.strip(_PADDING)
        for source in (_read_env_file(), os.environ)
        for name, value in source.items()
        if value and value.strip(_PADDING)
    }
    shard_count = _number(values, "SHARD_COUNT", 1, 100_000)
    log_level = values.get("LOG_LEVEL", "INFO").upper()
    if log_level not in _LOG_LEVELS:
        raise SetupError(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    api_url = _address(values, "DISCORD_API_URL", "http")
    if api_url and api_url.count("/") == 2:
        api_url += _API_PATH
    return Settings(
        token=re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", "")).strip(_PADDING),
        database_url=values.get("DATABASE_URL") or _default_database_url(),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        metrics_port=_number(values, "METRICS_PORT", 1, 65_535),
        metrics_host=values.get("METRICS_HOST", "127.0.0.1"),
        api_url=api_url,
        gateway_url=_address(values, "DISCORD_GATEWAY_URL", "ws"),
        log_level=log_level,
        chat_guesses=_switch(values, "CHAT_GUESSES"),
        support_url=_link(values, "SUPPORT_URL"),
        privacy_url=_link(values, "PRIVACY_URL"),
    )


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('discord-hangman', appauthor=False) / 'hangman.db'}"


def _read_env_file() -> Mapping[str, str | None]:
    # Notepad adds .txt to a name unless it is told not to.
    path = next((path for path in (Path(".env"), Path(".env.txt")) if path.is_file()), None)
    if path is None:
        return {}
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from error
    return dotenv_values(stream=io.StringIO(_decode(data), newline=None), interpolate=False)


def _decode(data: bytes) -> str:
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.replace(b"\0", b"")  # PowerShell's >> appends UTF-16 to a file of any encoding
    if data.isascii():  # the usual case, in which chardet would cost the bot 30 MB for nothing
        return data.decode()
    import chardet

    encoding = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    return data.decode(encoding or "utf-8", "replace")


def _number(values: Mapping[str, str], name: str, lowest: int, highest: int) -> int | None:
    if name not in values:
        return None
    if not re.fullmatch("[0-9]{1,9}", values[name]) or not lowest <= int(values[name]) <= highest:
        raise SetupError(f"{name} must be a whole number from {lowest} to {highest}.")
    return int(values[name])


def _switch(values: Mapping[str, str], name: str) -> bool:
    value = values.get(name, "off").lower()
    if value not in (*_ON, *_OFF):
        raise SetupError(f"{name} must be on or off.")
    return value in _ON


def _shard_ids(listed: str | None, shard_count: int | None) -> tuple[int, ...] | None:
    if listed is None:
        return None
    if shard_count is None:
        raise SetupError("SHARD_IDS needs SHARD_COUNT, the number of shards over all processes.")
    ids = re.split(r"[,\s]+", listed.strip(","))
    if not all(re.fullmatch("[0-9]{1,9}", each) and int(each) < shard_count for each in ids):
        raise SetupError(f"SHARD_IDS must list numbers from 0 to {shard_count - 1}, such as 0,1.")
    return tuple(sorted(set(map(int, ids))))


def _link(values: Mapping[str, str], name: str) -> str | None:
    """A web address for members to open. Discord refuses a whole message that has a bad one."""
    link = values.get(name)
    if link and not (len(link) <= _LONGEST_LINK and link.isprintable() and _LINK.fullmatch(link)):
        raise SetupError(
            f"{name} must be a web address such as https://example.com/page, with no spaces and "
            f"at most {_LONGEST_LINK} characters."
        )
    return link


def _address(values: Mapping[str, str], name: str, scheme: str) -> str | None:
    if name in values and not re.match(f"{scheme}s?://[^/]", values[name]):
        raise SetupError(f"{name} must start with {scheme}:// or {scheme}s://.")
    return values.get(name, "").rstrip("/") or None
