"""The walk's long form: many members at once against `hangman run`, which is killed many times.

Each round of kills has a database of its own, so that no result is old enough to be pruned.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from hangman.storage import driver_for
from tests.support.forking import ForkingHost
from tests.support.storage import own_database
from tests.walk.stage import CHANNELS, FORGETFUL, HOME, MANAGER, RESTLESS, Spot, Stage
from tests.walk.typing_in import ZONES
from tests.walk.walk import Walk

_KILLS_A_ROUND = 25
_WALKERS = 6
_INTERACTIONS_A_LIFE = (15, 120)
_SKIPS = (2, 11, 11, 31, 61, 61, 301, 16 * 60, 3600, 5 * 3600)
_LONGEST_SKIP = 86_400
_TROUBLE = re.compile(r"^.*(?: ERROR | CRITICAL |Traceback)(?s:.{0,3000})", re.MULTILINE)


async def wander(walk, chance):
    while True:
        await walk.step(chance)


async def keep_winning(walk, chance):
    while True:
        channel = chance.choice(list(CHANNELS))
        user = chance.choice(FORGETFUL if CHANNELS[channel] == RESTLESS else (1, 2))
        spot = Spot(user, CHANNELS[channel], channel)
        board = await walk.slash(spot, "hangman start", pack="coined", solo=chance.random() < 0.7)
        for letter in chance.sample("zqbadefilomu", chance.randrange(5)):
            await walk.guess(spot, board, letter, chance)
        await walk.solve(spot, board)


async def keep_meddling(walk, chance):
    """The writes that rewrite totals, to race those that add to them."""
    while True:
        channel, roll = chance.choice(list(CHANNELS)), chance.random()
        spot = Spot(MANAGER, CHANNELS[channel], channel)
        if roll < 0.85:
            await walk.slash(spot, "hangman-admin settings", timezone=chance.choice(ZONES))
        elif roll < 0.93:
            await walk.confirm(spot, "hangman-admin reset-scores")
        else:
            await walk.confirm(Spot(chance.choice(FORGETFUL), RESTLESS, HOME), "hangman forget")


async def settle_in(walk, chance, again, *, last):
    """`again` are the guesses that the last kill left unanswered."""
    if not walk.done:
        await walk.move_in()
    elif last or chance.random() < 0.3:
        await walk.try_a_channel(None if last else chance)
        await walk.set_up(daily_post=chance.choice(("9am", "21:30")))
    for call in again:  # as when two processes overlap, and both are sent an interaction
        await walk.stage.send(call)


async def kill(walk, bot, members):
    if bot.returncode is None:
        bot.kill()
    else:
        walk.report("exit", f"the bot stopped by itself: {bot.log()}")
    for member in members:
        member.cancel()
    await bot.wait()
    for ended in await asyncio.gather(*members, return_exceptions=True):
        if isinstance(ended, Exception) and not isinstance(ended, TimeoutError):
            raise ended
    if trouble := _TROUBLE.search(bot.log()):
        walk.report("log", trouble[0])


async def live(walk, host, chance, *, last):
    """One life of the process. It is the one to recover the database, which is then audited."""
    stage = walk.stage
    bot = await host.bot(CLOCK_MOVED_BY=stage.skipped, CHAT_GUESSES="on")
    await stage.registered()
    db = walk.watch.db = driver_for(host.database_url)
    again, walk.unanswered = walk.unanswered, {}
    await walk.audit.run(db, stage.now())
    list(walk.posts.take_new())
    await settle_in(walk, chance, again, last=last)

    enough = walk.done.total() + chance.randint(*_INTERACTIONS_A_LIFE)
    roles = [] if last else [keep_meddling, keep_winning, keep_winning, *[wander] * _WALKERS]
    members = [asyncio.create_task(role(walk, random.Random(chance.random()))) for role in roles]
    while members and walk.done.total() < enough and not any(each.done() for each in members):
        await asyncio.sleep(0.002)
    posts_due = await db.read(lambda tx: walk.posts.next_due(tx, HOME, int(stage.now())))
    # Held open here, SQLite's log would never need recovering.
    walk.watch.db = None
    await db.close()
    await asyncio.sleep(chance.random() / 50)
    await kill(walk, bot, members)
    while stage.sessions:
        await asyncio.sleep(0.005)
    if posts_due and chance.random() < 0.3:  # so that the next kill may fall on a scheduled post
        stage.skip(max(0, min(_LONGEST_SKIP, min(posts_due) - stage.now() - 2 * chance.random())))
    else:
        stage.skip(chance.choice(_SKIPS))


async def one_round(seed, kills, database, totals):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = f"sqlite:///{folder / 'hangman.db'}"
        if database == "postgres":
            url = await stack.enter_async_context(own_database(os.environ["TEST_POSTGRES_URL"]))
        stage = await stack.enter_async_context(Stage(time.time))
        await stage.set_message_content(True)
        host = await stack.enter_async_context(ForkingHost(folder, stage, url))
        walk, chance = Walk(stage), random.Random(seed)
        with suppress(TimeoutError):  # reported as silence
            for life in range(kills + 1):
                await live(walk, host, chance, last=life == kills)
                totals["kills"] += life < kills
    for violation in dict.fromkeys(walk.violations):
        print(f"Round {seed}: {violation}")
    totals.update(
        {
            "interactions": walk.done.total() - walk.done["chat"],
            "chat messages": walk.done["chat"],
            "answered guesses found": walk.audit.guesses_found,
            "too late or since deleted": walk.audit.guesses_excused,
            "scheduled posts": walk.posts.count,
            "games": len(walk.audit.games_seen),
            "violations": len(set(walk.violations)),
        }
    )
    return walk.never_done()


async def soak(kills, seed, database):
    totals, began, missed = Counter(), time.monotonic(), []
    for done in range(0, kills, _KILLS_A_ROUND):
        share = min(_KILLS_A_ROUND, kills - done)
        missed.append(await one_round(f"{seed}.{done}", share, database, totals))
        figures = ", ".join(f"{number:,} {name}" for name, number in totals.items())
        print(f"{database}, {time.monotonic() - began:.0f} s: {figures}", flush=True)
    if never := set.intersection(*missed):
        print("Never used:", ", ".join(sorted(never)))
    return 1 if totals["violations"] or totals["kills"] < kills else 0


def main():
    parser = argparse.ArgumentParser(prog="make soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", choices=("sqlite", "postgres"), default="sqlite")
    args = parser.parse_args()
    if args.kills < 1:
        parser.error("--kills must be at least 1")
    if args.database == "postgres" and not os.environ.get("TEST_POSTGRES_URL"):
        parser.error("PostgreSQL needs TEST_POSTGRES_URL: run .ci/with-postgres make soak ...")
    multiprocessing.set_forkserver_preload(["tests.walk.before_forking"])
    return asyncio.run(soak(args.kills, args.seed, args.database))


if __name__ == "__main__":
    sys.exit(main())
