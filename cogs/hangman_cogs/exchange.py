"""One interaction from arrival to answer, and the one place where errors become replies."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Sequence
from types import TracebackType
from typing import Self, TypeVar

import discord

from hangman.engine.refusal import Refusal
from hangman.model.scene import BoardReply, Post
from hangman.play.action import Duplicate, P, UseCase
from hangman.play.starting import language_for
from hangman.render import notices
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload
from hangman.storage.database import Unavailable
from hangman_cogs import actors
from hangman_cogs.app import Runtime
from hangman_cogs.delivery import replies
from hangman_cogs.delivery.courier import CONTENT_REFUSED
from hangman_cogs.delivery.responder import DEFER_AFTER_SECONDS, SEND_ERRORS, Reply, Responder

T = TypeVar("T")
_LANGUAGE_WAIT_SECONDS = 0.3

log = logging.getLogger(__name__)


class Exchange:
    """Use as `async with`. Whatever is raised inside is answered privately and goes no further."""

    def __init__(self, runtime: Runtime, event: Payload, reply: Reply) -> None:
        self.runtime = runtime
        self.event = event
        self.actor = actors.of_interaction(runtime, event, reply)
        self.responder = Responder(runtime.client, self.actor, reply)
        self.unsaved_text = ""
        """A long form's text, handed back as a file if it is refused."""
        self._began = time.perf_counter()
        self._retry: tuple[str | None, Sequence[str]] = None, ()
        self._shown_game = 0

    async def __aenter__(self) -> Self:
        self.runtime.busy += 1
        return self

    async def __aexit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        try:
            if not isinstance(error, Exception | None):
                return False
            outcome = await self._answer_error(error) if error else "answered"
            await self.responder.stand_down()
            if self.runtime.app.observe:
                self.runtime.app.observe(outcome, time.perf_counter() - self._began)
            await self.runtime.settler.settle_if_amiss(self._shown_game)
        finally:
            self.runtime.busy -= 1
        return True

    def run(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
        return use_case(self.runtime.backend, self.actor, *args, **kwargs)

    async def show(self, shown: BoardReply | Post) -> None:
        runtime, responder = self.runtime, self.responder
        may_edit = responder.reply is Reply.PUBLIC and actors.may_post(runtime, self.event)
        if isinstance(shown, Post):
            await replies.show_post(runtime, self.actor, responder, shown, may_edit=may_edit)
        else:
            self._shown_game = shown.scene.game_id
            await replies.show_board(runtime, self.actor, responder, shown, may_edit=may_edit)

    def offer_retry(self, button_id: str, *typed: str) -> None:
        """If what was typed into a form is refused, offer a button that reopens it as it was."""
        self._retry = button_id, typed

    async def language(self) -> str:
        """The server's language or, if the database is slow to say, Discord's suggestion."""
        try:
            async with asyncio.timeout(_LANGUAGE_WAIT_SECONDS):
                return await self.run(language_for)
        except (TimeoutError, Unavailable):
            return self.actor.locale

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
            self.runtime.note_away()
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
        file = ("list.txt", self.unsaved_text.encode()) if self.unsaved_text else None
        try:
            await self.responder.send_privately(notices.refusal(refusal, say, *self._retry), file)
        except SEND_ERRORS as failure:
            log.warning("A refusal was not delivered: %s", failure)
        return outcome


async def refuse(runtime: Runtime, event: Payload, refusal: Refusal) -> None:
    async with Exchange(runtime, event, Reply.PRIVATE):
        raise refusal


async def admit(runtime: Runtime, event: Payload) -> bool:
    """False, after telling them so, for a member who is flooding."""
    runtime.note_heard()
    if runtime.flood.admits(int(actors.user_of(event)["id"]), runtime.app.clock()):
        return True
    async with Exchange(runtime, event, Reply.PRIVATE) as exchange:
        refusal = Refusal("error.flood")
        refusal.language = exchange.actor.locale  # a flood must not reach the database
        raise refusal
    return False
