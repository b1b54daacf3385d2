"""hangman run"""

import asyncio
import sys
from argparse import Namespace

from hangman import config
from hangman.hosting import logs
from hangman.hosting.process import serve


def main(args: Namespace) -> int:
    settings = config.load()
    logs.configure(settings)
    # A thread that reads a word list or solves a word must hand over to guesses promptly.
    sys.setswitchinterval(0.001)
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(serve(settings))
    return 0


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
