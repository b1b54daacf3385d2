"""Filling a database before the bot starts."""

import random
import time
from functools import partial

from hangman.engine.game import Game
from hangman.engine.rules import CLASSIC
from hangman.model import calendar
from hangman.model.actor import Actor
from hangman.model.record import Choice
from hangman.model.scores import Contest, Result
from hangman.modes import SHARED
from hangman.steps.step import Step
from hangman.storage import games, open_database, scores
from hangman.storage.database import Tx
from hangman.words import bundled
from tests.support.payloads import GUILD

GUILDS = range(GUILD, GUILD + 100)
DEVOTEE = 1
"""Has half of the big server's results. The rest belong to as many different members."""


def place(channel: int) -> dict[str, int]:
    """Each channel has a player of its own."""
    return {"channel": channel, "user": 10**6 + channel, "guild": GUILDS[channel % len(GUILDS)]}


async def open_games(url: str, count: int) -> None:
    puzzles, chance, now = bundled.puzzles("en"), random.Random(0), int(time.time())

    async def deal(tx: Tx, channels: range) -> None:
        for channel in channels:
            where = place(channel)
            actor = Actor(channel, where["user"], where["guild"], channel, now)
            game = Game(chance.choice(puzzles), CLASSIC, actor.user_id)
            record = SHARED.seated_record(Step(tx, actor), game, "en", Choice(), None)
            await games.insert(tx, record)

    db = await open_database(url)
    for first in range(1, count + 1, 1000):
        await db.transact(partial(deal, channels=range(first, min(first + 1000, count + 1))), 0)
    await db.close()


async def results(url: str, count: int) -> None:
    """A tenth of them in one server, and all in the current week."""
    chance, now = random.Random(0), int(time.time())
    periods = calendar.current_periods(calendar.today(now, "UTC"))

    def result(number: int) -> Result:
        if number % 10:
            guild, user = GUILD + 1 + number % 5000, 10**7 + number % 50_000
        else:
            guild, user = GUILD, DEVOTEE if number % 20 else 10**8 + number
        won, misses, points = chance.random() < 0.7, chance.randrange(7), chance.randrange(60)
        return Result(number, user, guild, Contest.BOT, int(won), misses, points, now)

    async def add(tx: Tx, batch: list[Result]) -> None:
        await scores.add_results(tx, batch)
        await scores.add_points(tx, batch, periods)

    db = await open_database(url)
    for first in range(0, count, 2000):
        await db.transact(partial(add, batch=[result(n) for n in range(first, first + 2000)]), 0)
    if url.startswith("postgres"):  # as autovacuum would have, over the months this takes
        await db.read(lambda tx: tx.all("VACUUM ANALYZE results, standings, tallies"))
    await db.close()
