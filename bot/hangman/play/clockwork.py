"""Sharing the timers, and Discord's global limit, among processes."""

from hangman.model.timer import Timer
from hangman.storage import timers
from hangman.storage.database import Database, Tx
from hangman.storage.shards import Shards

_SPACING_MS = 25
"""40 calls a second, which leaves a fifth of Discord's 50 for timing that wavers."""
_LONGEST_QUEUE_MS = 120_000
_PACING_KEY = -4


async def earliest(db: Database, shards: Shards, limit: int) -> list[Timer]:
    """The next few that come in bulk, and the next few others."""

    async def work(tx: Tx) -> list[Timer]:
        return [
            *await timers.earliest(tx, shards, limit, in_bulk=False),
            *await timers.earliest(tx, shards, limit, in_bulk=True),
        ]

    return await db.read(work)


async def hold(db: Database, timer: Timer, until_ms: int) -> Timer | None:
    """Take a timer for a while. If this process dies, it comes up again."""

    async def work(tx: Tx) -> Timer | None:
        held = await timers.hold(tx, timer, until_ms)
        return await timers.get(tx, timer.kind, timer.subject) if held else None

    return await db.transact(work, _lock(timer))


async def put_off(db: Database, timer: Timer, until_ms: int) -> None:
    """Like hold, for a timer that this process may be holding already."""

    async def work(tx: Tx) -> None:
        current = await timers.get(tx, timer.kind, timer.subject)
        if current and current.due_at == timer.due_at:
            await timers.hold(tx, current, max(until_ms, current.ready_ms))

    await db.transact(work, _lock(timer))


async def rest(db: Database, timer: Timer, until_ms: int) -> None:
    await db.transact(lambda tx: timers.rest(tx, timer, until_ms), _lock(timer))


async def drop_if_shown(db: Database, timer: Timer) -> None:
    await db.transact(lambda tx: timers.drop_if_shown(tx, timer), _lock(timer))


async def reserve_call(db: Database, now_ms: int) -> int:
    """When this process may make one call that counts towards the global limit."""
    return await db.transact(
        lambda tx: timers.reserve_call(tx, now_ms, _SPACING_MS, _LONGEST_QUEUE_MS), _PACING_KEY
    )


async def forget_turns(db: Database) -> None:
    """Once the clock has been set back, the next call would wait for it to catch up."""
    await db.transact(timers.forget_turns, _PACING_KEY)


def _lock(timer: Timer) -> int:
    return timer.guild_id or timer.channel_id
