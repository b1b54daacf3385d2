"""Stopping on SIGTERM or Ctrl-C."""

import asyncio
import os
import signal
import threading

_EXIT_SECONDS = 4.6


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets, after which the process has under five seconds."""
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        # Every move is committed as it is made, so leaving abruptly loses nothing.
        deadline = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, stop)
    return stopping
