"""hangman run"""

import asyncio
import gc
import sys
from argparse import Namespace

from hangman import config
from hangman.hosting import logs
from hangman.hosting.disks import refuse_wiped_disk
from hangman.hosting.signals import stop_signal
from hangman.storage import claimed_database

# A board is some hundred short-lived objects, so the default of 700 collects every few taps.
_ALLOCATIONS_PER_COLLECTION = 20_000


def main(args: Namespace) -> int:
    settings = config.load()
    settings.require_token()
    refuse_wiped_disk(settings.database_url)
    logs.configure(settings)
    gc.disable()  # until everything is loaded; there is nothing to collect before
    # A thread that solves a word must hand over to guesses promptly.
    sys.setswitchinterval(0.001)
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_run(settings))
    return 0


async def _run(settings: config.Settings) -> None:
    stopping = stop_signal()
    async with claimed_database(settings.database_url, alone=False) as db:
        from hangman.hosting.process import serve

        # What is loaded by now lives for good, so the collector need never look at it.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        gc.enable()
        await serve(settings, db, stopping)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
