"""Reaching Discord, with one clear line for each way that it can fail."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from hangman.config import Settings
from hangman.errors import SetupError
from hangman_cogs import internals
from hangman_cogs.responder import SEND_ERRORS

_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Press Reset Token on the Bot page of the Developer Portal, "
    "and use the new one (not the client secret or the public key)."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord rejected the shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise SHARD_COUNT, or unset it.",
}


async def log_in(bot: discord.Client, settings: Settings) -> None:
    if settings.api_url:
        internals.use_api(settings.api_url)
    if settings.gateway_url:
        internals.use_gateway(settings.gateway_url)
    with explained():
        await bot.login(settings.require_token())


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise SetupError(_REJECTED) from error
    except discord.ConnectionClosed as error:
        other = f"Discord closed the gateway with code {error.code}."
        raise SetupError(_CLOSE_CODES.get(error.code, other)) from error
    except (*SEND_ERRORS, discord.DiscordException) as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise SetupError(f"Could not talk to Discord: {cause}. Check the network.") from error
