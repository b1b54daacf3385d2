"""Keeping within Discord's limits on new gateway sessions.

Using up the daily allowance resets the token. Discord's own count of it is trusted, since that
survives a wiped disk and covers every process.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import discord

from hangman.client import HangmanBot
from hangman.config import Settings
from hangman.storage import shards
from hangman.storage.database import Tx, Unavailable
from hangman_cogs import internals
from hangman_cogs.app import App
from hangman_cogs.delivery.responder import SEND_ERRORS

_RESERVE_SHARE = 0.05
_SPACING_MS = 5_250  # five seconds, and a margin for clocks and networks
_IDENTIFY_LOCK = -3

log = logging.getLogger(__name__)


def seconds_to_hold_back(allowance: Any, needed: int) -> float:
    """How long to wait before starting `needed` sessions.

    There is no wait while half the allowance is left. The rest is spread out until it is renewed.
    """
    total, remaining = allowance["total"], allowance["remaining"]
    if remaining - needed >= total / 2:
        return 0.0
    starts_left = int(remaining - total * _RESERVE_SHARE) // needed
    return float(allowance["reset_after"] / 1000 / max(starts_left, 1))


class PacedBot(HangmanBot):
    """The bot, with its gateway logins spaced out as Discord requires."""

    def __init__(self, app: App, settings: Settings) -> None:
        shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        super().__init__(app, shard_count=settings.shard_count, shard_ids=shard_ids)
        self._gateway_url = settings.gateway_url
        self._buckets = 1
        self._already_waited: set[int] = set()
        self._hold_until: dict[int, float] = {}

    async def plan_shards(self) -> None:
        """Learn the shard count and the gateway's address, and wait if starts are running out."""
        recommended, url, allowance = await internals.gateway(self)
        internals.use_gateway(self._gateway_url or url)
        self.shard_count = self.shard_count or recommended
        self._buckets = allowance["max_concurrency"]
        self._already_waited = set(self.shard_ids or range(self.shard_count))
        await asyncio.sleep(self._announced_wait(allowance, len(self._already_waited)))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        shard_id = shard_id or 0
        if shard_id in self._already_waited:
            self._already_waited.remove(shard_id)
        else:
            await self._wait_to_reconnect(shard_id)
        if self.shard_count != 1:
            await self._take_turn(shard_id % self._buckets)

    async def _wait_to_reconnect(self, shard_id: int) -> None:
        # The library gives up on a long wait and calls again, so the deadline is remembered.
        if shard_id not in self._hold_until:
            wait = _SPACING_MS / 1000
            with suppress(*SEND_ERRORS, discord.GatewayNotFound):
                wait = max(wait, self._announced_wait((await internals.gateway(self))[2], 1))
            self._hold_until[shard_id] = time.monotonic() + wait
        await asyncio.sleep(self._hold_until[shard_id] - time.monotonic())
        del self._hold_until[shard_id]

    def _announced_wait(self, allowance: Any, needed: int) -> float:
        wait = seconds_to_hold_back(allowance, needed)
        if wait:
            log.warning(
                "Only %d of today's %d session starts are left, which suggests a crash loop. "
                "Waiting %.0f seconds so that Discord does not reset the token.",
                allowance["remaining"],
                allowance["total"],
                wait,
            )
        return wait

    async def _take_turn(self, bucket: int) -> None:
        """Wait until no process has used this bucket for five seconds, and use it."""

        async def take_or_wait(tx: Tx) -> float:
            now = int(time.time() * 1000)
            since = abs(now - await shards.last_identify(tx, bucket))
            if since < _SPACING_MS:
                return (_SPACING_MS - since) / 1000
            await shards.note_identify(tx, bucket, now)
            return 0

        try:
            while wait := await self.app.db.transact(take_or_wait, _IDENTIFY_LOCK):
                await asyncio.sleep(wait)
        except Unavailable:
            await asyncio.sleep(_SPACING_MS / 1000)
