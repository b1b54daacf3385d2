"""Typed guesses. Only messages in channels that have them on get this far, and none is logged."""

import logging
import re
from contextlib import suppress

from discord.ext import commands

from hangman.admin import channel_settings
from hangman.engine.attempts import MAX_GUESS_LENGTH
from hangman.engine.text import split_cells, tidy
from hangman.model.actor import Actor
from hangman.play import guessing
from hangman.render.components import Payload, custom_id
from hangman.storage.database import Unavailable
from hangman_cogs import actors
from hangman_cogs.app import Runtime

_BURIED_AFTER_MESSAGES = 8
_SPOKEN_TYPES = (0, 19)  # an ordinary message, or a reply
_GUESS_COMMAND = re.compile(r"/guess\s+(?:letter:\s*)?(.+)", re.IGNORECASE)

log = logging.getLogger(__name__)


class ChatCog(commands.Cog):
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime

    @commands.Cog.listener()
    async def on_connect(self) -> None:
        with suppress(Unavailable):  # housekeeping tries again
            await load_channels(self.runtime)

    @commands.Cog.listener()
    async def on_chat(self, event: Payload) -> None:
        runtime, channel, author = self.runtime, event["channel_id"], event["author"]
        since_board = runtime.typed_channels.get(channel)
        if since_board is None:
            return
        is_board = author.get("bot") and custom_id("solve") in str(event.get("components"))
        runtime.typed_channels[channel] = since_board = 0 if is_board else since_board + 1
        if (
            author.get("bot")
            or event.get("webhook_id")
            or event.get("type", 0) not in _SPOKEN_TYPES
        ):
            return
        text = event.get("content", "")
        if 0 < len(text) <= MAX_GUESS_LENGTH and runtime.flood.admits(
            int(author["id"]), runtime.app.clock()
        ):
            await self._play(actors.of_chat(runtime, event), tidy(text), since_board)

    async def _play(self, actor: Actor, text: str, since_board: int) -> None:
        runtime, command = self.runtime, _GUESS_COMMAND.fullmatch(text)
        # Strictly one letter, since ":D" and "o/" are not guesses.
        meant = bool(command) or (len(split_cells(text)) == 1 and text[0].isalpha())
        buried = since_board > _BURIED_AFTER_MESSAGES
        runtime.note_heard()
        runtime.busy += 1
        try:
            await guessing.guess_in_chat(
                runtime.backend, actor, command[1] if command else text, meant=meant, buried=buried
            )
        except Unavailable as error:
            log.error("The database is unavailable: %s", error)
            runtime.note_away()
        finally:
            runtime.busy -= 1


async def load_channels(runtime: Runtime) -> None:
    if runtime.app.chat_guesses:
        known = runtime.typed_channels
        before = set(known)
        stored = set(
            map(str, await channel_settings.typed_channels(runtime.backend, runtime.shards))
        )
        known.update(dict.fromkeys(stored - known.keys(), 0))
        for channel in before - stored:
            known.pop(channel, None)


async def refresh(runtime: Runtime, actor: Actor) -> None:
    """Follow a change in one channel's settings."""
    channel = await channel_settings.current(runtime.backend, actor.guild_id, actor.channel_id)
    if channel.running.typed and runtime.app.chat_guesses:
        runtime.typed_channels.setdefault(str(actor.channel_id), 0)
    else:
        runtime.typed_channels.pop(str(actor.channel_id), None)
