"""hangman doctor"""

import asyncio
import logging
from argparse import Namespace

from hangman import config
from hangman.hosting.doctor import examine


def main(args: Namespace) -> int:
    logging.disable()  # the findings say all that the library would
    return asyncio.run(_report(config.load()))


async def _report(settings: config.Settings) -> int:
    faulty = False
    async for level, text in examine(settings):
        print(f"{level:<8}{text}", flush=True)
        faulty |= level == "fault"
    return int(faulty)
