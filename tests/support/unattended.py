"""Setting up channels that run themselves in a real process, and hurrying their timers."""

import asyncio
import time

from tests.support.payloads import MANAGER
from tests.support.storage import connected, rows

_SPARE_CHANNEL = 404_404


def set_channel(discord, channel=1, **settings):
    return discord.slash("hangman-admin channel", user=MANAGER, channel=channel, **settings)


def far_off():
    """A time of day, and of the week, that no test lasts until."""
    later = time.gmtime(time.time() + 12 * 3600)
    return time.strftime("%H:00", later), time.strftime("%A %H:00", later)


async def write(url, sql, *args):
    async with connected(url) as db:
        await db.transact(lambda tx: tx.run(sql, *args), 0)


async def make_due(url, *kinds):
    listed = ", ".join(f"'{kind}'" for kind in kinds)
    now = int(time.time())
    sql = f"UPDATE timers SET due_at = $1, ready_ms = $2 WHERE kind IN ({listed})"
    await write(url, sql, now, now * 1000)


async def end_holds(url):
    """As if the time had passed for which a dead process held its timers."""
    await write(url, "UPDATE timers SET ready_ms = due_at * 1000")


async def wake_clock(discord):
    """Setting a timer makes a process look at them all, sooner than it would by itself."""
    await discord.tap(await discord.slash("hangman race", channel=_SPARE_CHANNEL), "End")


async def until_no_rows(url, sql, seconds=60):
    async with asyncio.timeout(seconds):
        while await rows(url, sql):
            await asyncio.sleep(0.2)


def all_sent(url, seconds=60):
    """Wait until no message is left to send or to redraw."""
    due = f"due_at <= {int(time.time()) + 1} OR kind LIKE 're%'"
    return until_no_rows(url, f"SELECT kind FROM timers WHERE changes > 0 AND ({due})", seconds)
