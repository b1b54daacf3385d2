"""One interaction from arrival to answer, and the one place where errors become replies."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from types import TracebackType
from typing import Self, TypeVar

import discord

from hangman.engine.refusal import Refusal
from hangman.render import notices
from hangman.render.catalogue import Catalogue, catalogue, language_of_locale
from hangman.services.caller import DIRECT_MESSAGES, Caller, Duplicate, language_for
from hangman.services.scene import Turn
from hangman.storage.database import Unavailable
from hangman_cogs.app import App
from hangman_cogs.boards import CONTENT_REFUSED, ChannelBoards
from hangman_cogs.responder import DEFER_AFTER_SECONDS, SEND_ERRORS, Reply, Responder

T = TypeVar("T")
_LANGUAGE_WAIT_SECONDS = 0.3

log = logging.getLogger(__name__)


class Exchange:
    """Use as `async with`. Whatever is raised inside is answered privately and goes no further."""

    def __init__(self, app: App, interaction: discord.Interaction, reply: Reply) -> None:
        self._app = app
        self._began = time.perf_counter()
        self.db = app.db
        self.interaction = interaction
        self.caller = caller_of(interaction, app)
        self.responder = Responder(interaction, reply)
        self.retry_id: str | None = None
        """A button that reopens the form, offered if what was typed into it is refused."""
        self.unsaved_text = ""
        """A long form's text, handed back as a file if it is refused."""
        channel_id = self.caller.channel_id
        self._boards = app.busy_channels.get(channel_id) or ChannelBoards(app.db)

    async def __aenter__(self) -> Self:
        self._app.busy_channels[self.caller.channel_id] = self._boards
        self._boards.handlers += 1
        return self

    async def __aexit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        try:
            if not isinstance(error, Exception | None):
                return False
            outcome = await self._answer_error(error) if error else "answered"
            await self.responder.stand_down()
            if self._app.observe:
                self._app.observe(outcome, time.perf_counter() - self._began)
            await self._boards.settle(self.interaction)
        except Unavailable as unavailable:
            log.warning("Could not check a board against the database: %s", unavailable)
        finally:
            self._boards.handlers -= 1
            if not self._boards.handlers:
                del self._app.busy_channels[self.caller.channel_id]
        return True

    async def show(self, turn: Turn) -> None:
        await self._boards.show(self.interaction, self.responder, turn)

    async def language(self) -> str:
        """The server's language or, if the database is slow to say, Discord's suggestion."""
        try:
            async with asyncio.timeout(_LANGUAGE_WAIT_SECONDS):
                return await language_for(self.db, self.caller)
        except (TimeoutError, Unavailable):
            return self.caller.locale

    async def say(self) -> Catalogue:
        return catalogue(await self.language())

    async def in_time(self, lookup: Awaitable[T]) -> T:
        """Wait no longer than a reply that cannot be deferred can afford."""
        try:
            async with asyncio.timeout(DEFER_AFTER_SECONDS - (time.perf_counter() - self._began)):
                return await lookup
        except TimeoutError:
            raise Unavailable("it did not answer in time") from None

    async def _answer_error(self, error: Exception) -> str:
        if isinstance(error, Duplicate):
            return "duplicate"
        if isinstance(error, Refusal):
            outcome, refusal = "refused", error
        elif isinstance(error, Unavailable):
            log.error("The database is unavailable: %s", error)
            outcome, refusal = "database_error", Refusal("error.database")
        elif isinstance(error, discord.HTTPException) and error.status in (400, 403):
            log.warning("Discord refused a reply: %s", error)
            outcome, filtered = "discord_error", error.code in CONTENT_REFUSED
            refusal = Refusal("error.filtered") if filtered else Refusal("error.unexpected")
        elif isinstance(error, SEND_ERRORS):
            log.warning("A reply was not delivered: %s", error)
            return "discord_error"
        else:
            log.error("Unexpected error in an interaction", exc_info=error)
            outcome, refusal = "bug", Refusal("error.unexpected")
        say = catalogue(refusal.language or await self.language())
        try:
            notice = notices.refusal(refusal, say, self.retry_id)
            if self.unsaved_text:
                await self.responder.send_file(
                    notice["content"], "list.txt", self.unsaved_text.encode()
                )
            else:
                await self.responder.send_privately(notice)
        except SEND_ERRORS as failure:
            log.warning("A refusal was not delivered: %s", failure)
        return outcome


def caller_of(interaction: discord.Interaction, app: App) -> Caller:
    locale = interaction.guild_locale if interaction.guild_id else interaction.locale
    permissions = interaction.permissions
    return Caller(
        interaction.id,
        interaction.user.id,
        interaction.guild_id or DIRECT_MESSAGES,
        interaction.channel_id or interaction.user.id,
        int(app.clock()),
        (locale and language_of_locale(locale.value)) or "en",
        interaction.token,
        moderates=permissions.manage_messages or permissions.administrator,
        manages=permissions.manage_guild or permissions.administrator,
    )


async def refuse(app: App, interaction: discord.Interaction, refusal: Refusal) -> None:
    async with Exchange(app, interaction, Reply.PRIVATE):
        raise refusal


async def admit(app: App, interaction: discord.Interaction) -> bool:
    """False, after telling them so, for a member who is flooding."""
    if app.flood.admits(interaction.user.id, app.clock()):
        return True
    refusal = Refusal("error.flood")
    refusal.language = caller_of(interaction, app).locale  # a flood must not reach the database
    await refuse(app, interaction, refusal)
    return False
