"""The one loop that acts on this process's timers. It sleeps until the next is due."""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from discord.ext import commands

from hangman.admin import privacy
from hangman.model.actor import Actor
from hangman.model.settings import Channel
from hangman.model.timer import SCHEDULED, Due, Timer
from hangman.play import clockwork, due, standings
from hangman.play.action import Duplicate
from hangman.storage.database import Unavailable
from hangman_cogs.app import Runtime
from hangman_cogs.delivery.alarm import Alarm
from hangman_cogs.delivery.outbox import Outbox
from hangman_cogs.delivery.responder import SEND_ERRORS

Handler = Callable[[Actor, Timer, Channel], Awaitable[object]]
_AT_ONCE = {True: 12, False: 40}
"""By whether they are scheduled. Few of those, so that a game's edit never queues behind many."""
_RETRY_MS = 10_000

log = logging.getLogger(__name__)


class ClockCog(commands.Cog):
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        backend, outbox = runtime.backend, Outbox(runtime.courier)
        self._handlers: dict[Due, Handler] = {
            Due.GAME: lambda actor, timer, _: due.game(backend, actor, timer),
            Due.SERIES: lambda actor, timer, _: due.series(backend, actor, timer),
            Due.AUTOPLAY: lambda actor, timer, _: due.autoplay(backend, actor),
            Due.GAME_NIGHT: self._game_night,
            Due.DAILY_POST: outbox.daily_post,
            Due.REDRAW_BOARD: outbox.redraw_board,
            Due.REDRAW_POST: outbox.redraw_post,
            Due.REMOVE_BOARD: outbox.remove_board,
            Due.FORGET: lambda actor, timer, _: privacy.forget(
                backend, actor._replace(user_id=int(timer.detail))
            ),
            Due.RESET_SCORES: lambda actor, timer, _: standings.reset(
                backend, actor, int(timer.detail) if timer.detail else None
            ),
        }
        self._alarm = Alarm(runtime.client, "clock")
        self._loop: asyncio.Task[None] | None = None
        self._acting: dict[tuple[Due, int], asyncio.Task[None]] = {}
        self._wakes_at = math.inf
        self._look_again = False
        backend.on_timer = self._wake_by

    @commands.Cog.listener()
    async def on_connect(self) -> None:
        self._loop = self._loop or asyncio.create_task(self._run())

    async def cog_unload(self) -> None:
        self.stop()
        for task in list(self._acting.values()):
            task.cancel()

    def stop(self) -> None:
        """Take up no more timers."""
        if self._loop:
            self._loop.cancel()

    def _wake_by(self, at: float) -> None:
        if at < self._wakes_at:
            self._look_again = True
            self._alarm.ring()

    async def _run(self) -> None:
        app = self.runtime.app
        while True:
            self._look_again, self._wakes_at = False, math.inf
            next_at = await asyncio.create_task(self._start_what_is_due())
            if not self._look_again:
                self._wakes_at = min(next_at, app.clock() + app.poll_seconds)
                await self._alarm.wait(max(self._wakes_at - app.clock(), 0.001))

    async def _start_what_is_due(self) -> float:
        """Returns when the next is."""
        runtime, busy_before = self.runtime, set(self._acting)
        try:
            timers = await clockwork.earliest(runtime.app.db, runtime.shards, 2 * _AT_ONCE[False])
        except Unavailable as error:
            log.debug("The timers could not be read: %s", error)
            return math.inf
        now, next_at = runtime.app.clock(), math.inf
        running = Counter(kind in SCHEDULED for kind, _ in self._acting)
        for timer in timers:
            key, scheduled = (timer.kind, timer.subject), timer.kind in SCHEDULED
            if timer.ready_ms > 1000 * now:
                next_at = min(next_at, timer.ready_ms / 1000)
            elif key not in busy_before and running[scheduled] < _AT_ONCE[scheduled]:
                running[scheduled] += 1
                self._acting[key] = asyncio.create_task(self._act(timer))
        return next_at

    async def _act(self, timer: Timer) -> None:
        runtime = self.runtime
        runtime.busy += 1
        try:
            actor, channel = await due.actor_for(runtime.backend, timer, runtime.now())
            with suppress(Duplicate):
                await self._handlers[timer.kind](actor, timer, channel)
        except Exception as error:
            expected = isinstance(error, (Unavailable, *SEND_ERRORS))
            log.error("A %s timer failed: %s", timer.kind, error, exc_info=not expected)
            await self._put_off(timer)
        finally:
            runtime.busy -= 1
            del self._acting[timer.kind, timer.subject]
            self._wake_by(0)

    async def _put_off(self, timer: Timer) -> None:
        try:
            later = int(1000 * self.runtime.app.clock()) + _RETRY_MS
            await clockwork.hold(self.runtime.app.db, timer, later)
        except Unavailable:
            await Alarm(self.runtime.client, "outage").wait(1)

    async def _game_night(self, actor: Actor, timer: Timer, channel: Channel) -> None:
        # A race must not start long before its message can be posted.
        await self.runtime.courier.wait_for_turn()
        await due.game_night(self.runtime.backend, actor._replace(now=self.runtime.now()), timer)
