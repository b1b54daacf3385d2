"""Reaching Discord, with one clear line for each way that it can fail."""

import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from hangman.config import Settings
from hangman.errors import SetupError
from hangman_cogs import internals
from hangman_cogs.delivery.responder import SEND_ERRORS

_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Press Reset Token on the Bot page of the Developer Portal, "
    "and use the new one (not the client secret or the public key)."
)
CHAT_IS_OFF = (
    "CHAT_GUESSES is on, but Discord does not let the bot read messages, so typed guesses are off. "
    "In the Developer Portal, under Bot, turn on Message Content Intent, and restart."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord rejected the shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise SHARD_COUNT, or unset it.",
}
# OpenSSL's verification codes.
_OUT_OF_DATE, _FOR_ANOTHER_HOST = (9, 10), (62, 64)


async def log_in(bot: discord.Client, settings: Settings) -> None:
    if settings.api_url:
        internals.use_api(settings.api_url)
    if settings.gateway_url:
        internals.use_gateway(settings.gateway_url)
    with explained():
        await bot.login(settings.require_token())


@contextmanager
def explained() -> Iterator[None]:
    """Turn a failure to reach Discord into a SetupError that names the cure."""
    try:
        yield
    except discord.PrivilegedIntentsRequired:
        raise
    except discord.LoginFailure as error:
        raise SetupError(_REJECTED) from error
    except discord.ConnectionClosed as error:
        other = f"Discord closed the gateway with code {error.code}."
        raise SetupError(_CLOSE_CODES.get(error.code, other)) from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise SetupError(_distrust(error.host, error.certificate_error)) from error
    except (*SEND_ERRORS, discord.DiscordException) as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise SetupError(f"Could not talk to Discord: {cause}. Check the network.") from error


def _distrust(host: str, error: Exception) -> str:
    assert isinstance(error, ssl.SSLCertVerificationError)
    proxy = "Behind a proxy that inspects TLS, set SSL_CERT_FILE to its certificate."
    if error.verify_code in _OUT_OF_DATE:
        cure = "Check this computer's date, and update its root certificates."
    elif error.verify_code in _FOR_ANOTHER_HOST:
        cure = "Another host answered. Check DISCORD_API_URL, and any proxy or Wi-Fi login page."
    elif sys.platform == "darwin":
        folder = f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}"
        cure = f"With Python from python.org, run Install Certificates.command in {folder}. {proxy}"
    else:
        cure = f"Install the system's root certificates (on Linux, ca-certificates). {proxy}"
    return f"The certificate of {host} is not trusted: {error.verify_message.rstrip('.')}. {cure}"
