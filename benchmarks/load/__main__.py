"""python -m benchmarks.load [--scale 0.02] [PART ...]"""

import argparse
import asyncio
import gc
import os
import time
from contextlib import AbstractAsyncContextManager, nullcontext

from benchmarks.load import cost, crowds, idling, latency, neighbours, study
from tests.support.storage import own_database

ON_EACH_DATABASE = {
    "latency": latency.under_load,
    "queries": latency.queries,
    "neighbours": neighbours.under_loads,
    "idle": idling.gaps_between_queries,
    "race": crowds.race,
    "posts": crowds.posts,
    "study": study.boards,
}
PARTS = ("cost", "memory", "endurance", "pause", *ON_EACH_DATABASE, "chat", "start")
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def _postgres() -> AbstractAsyncContextManager[str | None]:
    return own_database(POSTGRES) if POSTGRES else nullcontext()


async def run(part: str, scale: float) -> None:
    if part == "cost":
        async with _postgres() as url:
            await cost.compare(scale, url)
    elif part == "memory":
        await cost.footprint(scale)
    elif part == "endurance":
        await cost.endurance(scale)
    elif part == "pause":
        async with _postgres() as url:
            await idling.tap_after_a_pause(scale, url)
    elif part == "chat":
        await crowds.chat_elsewhere(scale)
    elif part == "start":
        await latency.start_up(scale)
        await latency.shut_down()
    else:
        await ON_EACH_DATABASE[part](scale, "SQLite", None)
        async with _postgres() as url:
            if url:
                await ON_EACH_DATABASE[part](scale, "PostgreSQL", url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--scale", type=float, default=1.0, help="below 1, only shows that it runs")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    if not POSTGRES:
        print("TEST_POSTGRES_URL is not set, so PostgreSQL is left out.")
    # A pause of this process's collector would count against the bot, so it runs between rounds.
    gc.disable()
    for part in args.parts or PARTS:
        began = time.perf_counter()
        asyncio.run(run(part, args.scale))
        print(f"({part} took {time.perf_counter() - began:.0f} s)\n", flush=True)


main()
