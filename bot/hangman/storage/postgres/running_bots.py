"""Which bots are using a PostgreSQL database, so that it is not copied from under them.

A connection cannot tell: a pooler hides it, and a serverless database drops it to sleep. So each
bot keeps a row in the table running_bots, and deletes it when it stops. A killed bot's row lapses.
On the bot's own machine a lock file shows at once whether it is alive.

The table is no part of the schema: it is needed before any migration, and is never copied.
"""

import asyncio
import secrets
import socket
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from hangman.storage.database import (
    BEING_COPIED,
    BOT_OR_COPY,
    Database,
    InUse,
    Tx,
    Unavailable,
    count,
)
from hangman.storage.sqlite.lock_file import locked

_LAPSES_AFTER_MINUTES = 65
_SHORTEST_PAUSE_SECONDS = 60.0
_LONGEST_SILENCE_SECONDS = 61 * 60.0  # the hourly housekeeping comes first
_GOODBYE_SECONDS = 3.0
_COPYING_LOCK, _LIST_LOCK = 0x68616E676D616F, 0x68616E676D6170  # the two after "hangman"


@asynccontextmanager
async def listed(db: Database, used: asyncio.Event) -> AsyncIterator[None]:
    """Keep this process on the list. The driver sets `used` whenever it sends a query."""
    bot_id = secrets.randbits(63)
    on_the_list = False
    try:
        with ExitStack() as stack:
            with suppress(Unavailable, OSError):  # with no temporary folder, the row must do alone
                stack.enter_context(locked(_lock_file(bot_id), alone=False))
            await db.transact(partial(_join, bot_id=bot_id), _LIST_LOCK)
            on_the_list = True
            renewing = asyncio.create_task(_keep_renewing(db, used, bot_id))
            stack.callback(renewing.cancel)
            yield
    finally:
        # If the row cannot be deleted, the unlocked file stays to show that the bot has stopped.
        with suppress(Unavailable, TimeoutError):
            if on_the_list:
                async with asyncio.timeout(_GOODBYE_SECONDS):
                    await db.transact(partial(_leave, bot_id=bot_id), _LIST_LOCK)
            _remove_lock_file(bot_id)


async def keep_out(tx: Tx, *, bots_are_stopped: bool) -> None:
    """Raise InUse if a bot is running, and let none start until the transaction ends."""
    await tx.one("SELECT set_config('idle_in_transaction_session_timeout', '0', true)")
    if not await count(tx, "SELECT pg_try_advisory_xact_lock($1)", _COPYING_LOCK):
        raise InUse(BOT_OR_COPY)
    if not await count(tx, "SELECT to_regclass('running_bots') IS NOT NULL"):
        return
    silences = "SELECT id, machine, extract(epoch FROM now() - seen_at)::int / 60 FROM running_bots"
    for bot_id, machine, minutes in await tx.all(silences):
        alive = _is_alive_here(bot_id)
        if alive:
            raise InUse("a bot on this machine is using it, so stop that first")
        if alive is None and minutes < _LAPSES_AFTER_MINUTES and not bots_are_stopped:
            raise InUse(
                f"a bot on {machine} is using it, so stop that first. If it was killed, wait "
                f"{_LAPSES_AFTER_MINUTES - minutes} minutes or add --bots-are-stopped"
            )


async def _join(tx: Tx, bot_id: int) -> None:
    if not await count(tx, "SELECT pg_try_advisory_xact_lock_shared($1)", _COPYING_LOCK):
        raise InUse(BEING_COPIED)
    if not await count(tx, "SELECT to_regclass('running_bots') IS NOT NULL"):
        await tx.all(
            """CREATE TABLE running_bots (
                id BIGINT PRIMARY KEY, machine TEXT NOT NULL, seen_at TIMESTAMPTZ NOT NULL)"""
        )
    old = "DELETE FROM running_bots WHERE seen_at < now() - interval '1 day' RETURNING id"
    for (gone,) in await tx.all(old):
        _remove_lock_file(gone)
    await _renew(tx, bot_id)


async def _renew(tx: Tx, bot_id: int) -> None:
    await tx.run(
        """INSERT INTO running_bots VALUES ($1, $2, now())
        ON CONFLICT (id) DO UPDATE SET seen_at = now()""",
        bot_id,
        socket.gethostname(),
    )


async def _leave(tx: Tx, bot_id: int) -> None:
    await tx.run("DELETE FROM running_bots WHERE id = $1", bot_id)


async def _keep_renewing(db: Database, used: asyncio.Event, bot_id: int) -> None:
    """Renew the row along with the bot's other queries, so as not to wake a sleeping database."""
    renewed = True
    while True:
        await asyncio.sleep(_SHORTEST_PAUSE_SECONDS)
        used.clear()
        if renewed:
            with suppress(TimeoutError):
                await asyncio.wait_for(used.wait(), _LONGEST_SILENCE_SECONDS)
        try:
            await db.transact(partial(_renew, bot_id=bot_id), _LIST_LOCK)
            renewed = True
        except Unavailable:
            renewed = False


def _lock_file(bot_id: int) -> Path:
    return Path(tempfile.gettempdir()) / f"hangman-{bot_id:x}.lock"


def _remove_lock_file(bot_id: int) -> None:
    with suppress(OSError):
        _lock_file(bot_id).unlink()


def _is_alive_here(bot_id: int) -> bool | None:
    """Whether that bot still runs, or None if this machine cannot tell."""
    try:
        if _lock_file(bot_id).exists():
            with locked(_lock_file(bot_id), alone=True):
                return False
    except InUse:
        return True
    except (Unavailable, OSError):
        pass
    return None
