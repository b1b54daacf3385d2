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
from hangman.model.timer import IN_BULK, Due, Timer
from hangman.modes.autoplay import rules as autoplay
from hangman.modes.race import game_night
from hangman.play import clockwork, due, standings
from hangman.play.action import Duplicate, UseCase
from hangman.storage.database import Unavailable
from hangman_cogs.app import POLL_SECONDS, Runtime
from hangman_cogs.delivery.alarm import Alarm
from hangman_cogs.delivery.outbox import Outbox
from hangman_cogs.delivery.responder import SEND_ERRORS

Handler = Callable[[Actor, Timer, Channel], Awaitable[object]]
_AT_ONCE = {True: 12, False: 40}
"""By whether they come in bulk. Few of those, so that a game's edit never queues behind many."""
_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 10, 3600
_POLLS_FOR_SECONDS = 120
"""After a start or a member's action. Then an idle bot leaves its database alone."""
_IDLE_SECONDS = 2 * 3600
"""Longer than between two rounds of housekeeping, which wakes the clock."""

log = logging.getLogger(__name__)


class ClockCog(commands.Cog):
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        backend, outbox = runtime.backend, Outbox(runtime.courier)
        self._handlers: dict[Due, Handler] = {
            Due.GAME: lambda actor, timer, _: due.game(backend, actor, timer),
            Due.SERIES: lambda actor, timer, _: due.series(backend, actor, timer),
            Due.AUTOPLAY: lambda actor, timer, _: autoplay.deal_when_due(backend, actor),
            Due.GAME_NIGHT: lambda actor, timer, _: self._in_turn(
                game_night.announce, actor, timer
            ),
            Due.RACE_START: lambda actor, timer, _: self._in_turn(game_night.start, actor, timer),
            Due.REDRAW_DAILY: outbox.redraw_daily,
            Due.REMINDER: outbox.remind,
            Due.DAILY_POST: outbox.daily_post,
            Due.REDRAW_BOARD: outbox.redraw_board,
            Due.REDRAW_POST: outbox.redraw_post,
            Due.REMOVE_BOARD: outbox.remove_board,
            Due.CONFIRM_POST: outbox.confirm_post,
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
        self._looked_at = 0
        self._look_again = False
        self._shards_down: set[int] = set()
        backend.on_timer = self._wake_by

    @commands.Cog.listener()
    async def on_connect(self) -> None:
        self._loop = self._loop or asyncio.create_task(self._run())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.runtime.backend.away_until = math.inf

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self.runtime.note_heard()
        if not self._shards_down:
            self.runtime.backend.away_until = self.runtime.app.clock()

    @commands.Cog.listener()
    async def on_housekeeping(self) -> None:
        self._wake_by(0)

    @property
    def has_died(self) -> bool:
        return self._loop is not None and self._loop.done()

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
        clock = self.runtime.app.clock
        while True:
            self._look_again, self._wakes_at = False, math.inf
            try:
                next_at = await asyncio.create_task(self._start_what_is_due())
            except Exception as error:
                level = logging.DEBUG if isinstance(error, Unavailable) else logging.ERROR
                log.log(
                    level, "The timers could not be read: %s", error, exc_info=level > logging.DEBUG
                )
                self.runtime.note_away()
                next_at = clock() + POLL_SECONDS
            if not self._look_again:
                self._wakes_at = min(next_at, clock() + self._longest_sleep())
                await self._alarm.wait(max(self._wakes_at - clock(), 0.001))

    def _longest_sleep(self) -> float:
        """Another process can set a timer of ours if it has other shards, or ours in a deploy.

        One that has our shards hears what we hear, so it has nothing to set while all is quiet.
        """
        runtime, shards = self.runtime, self.runtime.shards
        heard_lately = abs(runtime.app.clock() - runtime.last_heard) < _POLLS_FOR_SECONDS
        polls = heard_lately or len(shards.ids) < shards.total
        return runtime.app.poll_seconds if polls else _IDLE_SECONDS

    async def _start_what_is_due(self) -> float:
        """Returns when the next is."""
        await self._notice_clock_set_back()
        runtime, busy_before = self.runtime, set(self._acting)
        timers = await clockwork.earliest(runtime.app.db, runtime.shards, 2 * _AT_ONCE[False])
        now, next_at = runtime.app.clock(), math.inf
        running = Counter(kind in IN_BULK for kind, _ in self._acting)
        for timer in timers:
            key, in_bulk = (timer.kind, timer.subject), timer.kind in IN_BULK
            if timer.ready_ms > 1000 * now and not due.is_stranded(timer, now):
                next_at = min(next_at, timer.ready_ms / 1000)
            elif key not in busy_before and running[in_bulk] < _AT_ONCE[in_bulk]:
                running[in_bulk] += 1
                self._acting[key] = asyncio.create_task(self._act(timer))
        return next_at

    async def _notice_clock_set_back(self) -> None:
        """Housekeeping covers a clock that was set while the bot was down."""
        runtime, now = self.runtime, self.runtime.now()
        if now < self._looked_at - due.CLOCKS_DIFFER_SECONDS:
            await clockwork.forget_turns(runtime.app.db)
            await due.bring_back_far_timers(runtime.backend, runtime.shards, now)
        self._looked_at = now

    async def _act(self, timer: Timer) -> None:
        runtime = self.runtime
        runtime.busy += 1
        try:
            actor, channel = await due.actor_for(runtime.backend, timer, runtime.now())
            with suppress(Duplicate):
                if due.is_stranded(timer, actor.now) or timer.due_at > actor.now:
                    await due.restart_wait(runtime.backend, actor, timer)
                else:
                    await self._handlers[timer.kind](actor, timer, channel)
        except Exception as error:
            expected = isinstance(error, (Unavailable, *SEND_ERRORS))
            log.error("A %s timer failed: %s", timer.kind, error, exc_info=not expected)
            await self._put_off(timer, is_bug=not expected)
        finally:
            runtime.busy -= 1
            del self._acting[timer.kind, timer.subject]
            self._wake_by(0)

    async def _put_off(self, timer: Timer, *, is_bug: bool) -> None:
        """A timer that meets a bug is tried ever more rarely."""
        now = self.runtime.app.clock()
        wait = max(_RETRY_SECONDS, is_bug * min(now - timer.due_at, _LONGEST_RETRY_SECONDS))
        try:
            await clockwork.put_off(self.runtime.app.db, timer, int(1000 * (now + wait)))
        except Exception:
            self.runtime.note_away()
            await Alarm(self.runtime.client, "outage").wait(1)

    async def _in_turn(self, use_case: UseCase[[Timer], None], actor: Actor, timer: Timer) -> None:
        """A race must not start long before Discord's limit lets its message say so."""
        await self.runtime.courier.wait_for_turn()
        await use_case(self.runtime.backend, actor._replace(now=self.runtime.now()), timer)
