"""Checking an installation, without connecting to the gateway or migrating the database."""

from collections.abc import AsyncIterator
from typing import Literal, NamedTuple

from hangman.client import HangmanBot
from hangman.config import Settings
from hangman.errors import SetupError
from hangman.hosting.disks import refuse_wiped_disk
from hangman.hosting.identify import seconds_to_hold_back
from hangman.hosting.login import CHAT_IS_OFF, explained, log_in
from hangman.storage import driver_for, schema
from hangman.storage.database import Damaged, Unavailable
from hangman_cogs import internals
from hangman_cogs.app import App

_CHECK_THE_URL = " Check DATABASE_URL, and that the bot may write there."
_ADD_SCOPES = "In the Developer Portal, under Installation, add {} to the scopes of Guild Install."


class Finding(NamedTuple):
    level: Literal["ok", "warning", "fault"]
    text: str


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    for check in (_database, _discord):
        try:
            async for finding in check(settings):
                yield finding
        except SetupError as error:
            yield Finding("fault", str(error))


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    refuse_wiped_disk(settings.database_url)
    db = driver_for(settings.database_url)
    try:
        await db.open()
        await db.check()
        async with db.session(write=True) as session:
            version = await schema.version_of(session)
        if version:
            await schema.check_writable(db)
    except Unavailable as error:
        advice = "" if isinstance(error, Damaged) else _CHECK_THE_URL
        raise SetupError(f"Cannot use the database {db.name}: {error}.{advice}") from error
    finally:
        await db.close()
    current = version == len(schema.migrations())
    state = "is up to date" if current else "will be brought up to date by hangman run"
    yield Finding("ok", f"The database {db.name} {state}.")


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    # The bot receives no interactions here, so its database is never opened.
    async with HangmanBot(App(driver_for("sqlite:///unused.db"))) as bot:
        await log_in(bot, settings)
        yield Finding("ok", f"The token belongs to {bot.user}.")
        yield Finding("ok", f"Invite link: {bot.invite_link()}")
        for finding in _application(bot) + _install_scopes(bot) or [
            Finding("ok", "The application's settings are right.")
        ]:
            yield finding
        if settings.chat_guesses and not bot.may_read_chat():
            yield Finding("warning", CHAT_IS_OFF)
        with explained():
            current = await bot.commands_are_current()
            needed, _, allowance = await internals.gateway(bot)
    if current:
        yield Finding("ok", "The registered commands are current.")
    else:
        yield Finding(
            "fault", "The commands are missing or out of date. hangman run registers them."
        )
    if settings.shard_count and settings.shard_count < needed:
        yield Finding("warning", f"Discord recommends {needed} shards. Raise SHARD_COUNT.")
    if seconds_to_hold_back(allowance, 1):
        left = f"{allowance['remaining']} of {allowance['total']}"
        yield Finding("warning", f"Only {left} session starts are left. Look for a crash loop.")


def _application(bot: HangmanBot) -> list[Finding]:
    info = bot.application
    assert info is not None
    faults = {
        "Discord sends interactions to a URL instead of this bot. In the Developer Portal, under "
        "General Information, clear Interactions Endpoint URL.": info.interactions_endpoint_url,
        "The invite link cannot work. In the Developer Portal, under Bot, turn off Requires OAuth2 "
        "Code Grant.": info.bot_require_code_grant,
        "No server can add the bot. In the Developer Portal, under Installation, turn on Guild "
        "Install.": info.user_integration_config and not info.guild_integration_config,
    }
    warnings = {
        "Members cannot add the bot to their own account. In the Developer Portal, under "
        "Installation, turn on User Install.": not bot.allows_user_install(),
        "Only you can invite the bot. To let others, turn on Public Bot under Bot in the Developer "
        "Portal.": not info.bot_public,
    }
    return [Finding("fault", text) for text, found in faults.items() if found] + [
        Finding("warning", text) for text, found in warnings.items() if found
    ]


def _install_scopes(bot: HangmanBot) -> list[Finding]:
    """Check what the Add App button gives a server. The invite link names its own scopes."""
    info = bot.application
    assert info is not None
    config = info.guild_integration_config
    defaults = (config and config.oauth2_install_params) or info.install_params
    if defaults is None or {"bot", "applications.commands"} <= set(defaults.scopes):
        return []
    if "bot" in defaults.scopes:
        return [Finding("ok", "Guild Install lacks applications.commands, but bot includes it.")]
    if "applications.commands" in defaults.scopes:
        meaning = (
            "Add App gives a server the commands without the bot as a member, so the bot cannot "
            "post there unasked, and is not told when it is removed."
        )
        return [Finding("warning", f"{meaning} {_ADD_SCOPES.format('bot')}")]
    cure = _ADD_SCOPES.format("applications.commands and bot")
    return [Finding("fault", f"Add App gives a server no commands. {cure}")]
