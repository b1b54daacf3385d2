"""Filling a database before the bot starts."""

import itertools
import random
import string
import time
from functools import partial
from pathlib import Path

from hangman.engine.game import Game
from hangman.engine.rules import CLASSIC
from hangman.model import calendar
from hangman.model.actor import Actor
from hangman.model.record import Choice
from hangman.model.scores import Contest, Result
from hangman.model.series import Entrant
from hangman.model.settings import Channel, ChannelSettings, PackInfo
from hangman.model.timer import Due, Timer
from hangman.modes.assignment.rules import ASSIGNMENT, Sample
from hangman.modes.assignment.state import PupilState, WordResult
from hangman.modes.shared.rules import SHARED
from hangman.play.action import Action
from hangman.play.boards import new_record
from hangman.play.channel import in_seat
from hangman.play.drawing import Draw, Request
from hangman.storage import channels, games, names, open_database, packs, scores, series, timers
from hangman.storage.database import Tx
from hangman.storage.packs import StoredPack
from hangman.words import bundled
from tests.support.payloads import GUILD, MANAGER

GUILDS = range(GUILD, GUILD + 100)
DEVOTEE = 1
"""Has half of the big server's results. The rest belong to as many different members."""


def place(channel: int) -> dict[str, int]:
    """Each channel has a player of its own."""
    return {"channel": channel, "user": 10**6 + channel, "guild": GUILDS[channel % len(GUILDS)]}


async def open_games(url: str, count: int) -> None:
    puzzles, chance, now = bundled.puzzles("en"), random.Random(0), int(time.time())

    async def deal(tx: Tx, batch: range) -> None:
        for channel in batch:
            where = place(channel)
            actor = Actor(channel, where["user"], where["guild"], channel, now)
            game = Game(chance.choice(puzzles), CLASSIC, actor.user_id)
            action = Action(tx, actor)
            record = in_seat(action, new_record(action, SHARED, game, "en", Choice()), None)
            await games.insert(tx, record)

    db = await open_database(url)
    for first in range(1, count + 1, 1000):
        await db.transact(partial(deal, batch=range(first, min(first + 1000, count + 1))), 0)
    await db.close()


async def results(url: str, count: int, every: int = 1) -> None:
    """Every tenth is in one server, and all are in the current week."""
    chance, now = random.Random(0), int(time.time())
    periods = calendar.current_periods(calendar.today(now, "UTC"))

    def result(number: int) -> Result:
        if number % 10:
            guild, user = GUILD + 1 + number % 5000, 10**7 + number % 50_000
        else:
            guild, user = GUILD, DEVOTEE if number % 20 else 10**8 + number
        won, misses, points = chance.random() < 0.7, chance.randrange(7), chance.randrange(60)
        return Result(10**10 + number, user, guild, Contest.BOT, int(won), misses, points, now)

    async def add(tx: Tx, batch: list[Result]) -> None:
        await scores.add_results(tx, batch)
        await scores.add_points(tx, batch, periods)

    db = await open_database(url)
    for first in range(0, count, 2000 * every):
        numbers = range(first, min(count, first + 2000 * every), every)
        await db.transact(partial(add, batch=list(map(result, numbers))), 0)
    if url.startswith("postgres"):  # as autovacuum would have, over the months this takes
        await db.read(lambda tx: tx.all("VACUUM ANALYZE results, standings, tallies"))
    await db.close()


def word_list(count: int) -> bytes:
    """A CSV file in which every clue holds "the"."""
    words = itertools.islice(itertools.product(string.ascii_lowercase, repeat=4), count)
    rows = (f"word{''.join(w)},This is the clue for entry {n}" for n, w in enumerate(words))
    return "\n".join(["word,clue", *rows]).encode()


async def finished_assignment(url: str, pupils: int, words: int) -> None:
    now, chance = int(time.time()), random.Random(0)
    drawn = Draw(bundled.puzzles("en")[:words], CLASSIC, "en")

    async def assign(tx: Tx) -> None:
        step = Action(tx, Actor(10**9, MANAGER, GUILD, 1, now))
        await ASSIGNMENT.open(step, Request(Choice(seconds=calendar.DAY)), Sample(drawn, 0))
        stored = await series.by_id(tx, 10**9)
        assert stored is not None
        for pupil in range(10**9, 10**9 + pupils):
            results = [
                WordResult(1, chance.randint(1, 2), chance.randrange(9)) for _ in range(words)
            ]
            state = PupilState(results=tuple(results))
            await series.save_entrant(
                tx, stored, Entrant(pupil, solved=words, finished=1).with_state(state)
            )
            await names.note(tx, GUILD, pupil, f"Pupil {pupil}")

    db = await open_database(url)
    await db.transact(assign, 0)
    await db.close()


async def daily_posts(url: str, count: int) -> range:
    """Channels of as many servers, over two shards, whose daily post is due now."""
    now, ids = int(time.time()), range(10**7, 10**7 + count)
    due = now + 1 + count // 500  # by when they are all written
    settings, today = (
        ChannelSettings(daily_post=due % calendar.DAY // 60),
        calendar.today(due, "UTC"),
    )

    async def add(tx: Tx, batch: range) -> None:
        for channel_id in batch:
            guild_id = GUILD + (channel_id << 22)
            await channels.save(tx, Channel(channel_id, guild_id, settings), now)
            await timers.put(
                tx, Timer(Due.DAILY_POST, channel_id, guild_id, channel_id, due, str(today))
            )

    db = await open_database(url)
    for first in range(0, count, 500):
        await db.transact(partial(add, batch=ids[first : first + 500]), 0)
    await db.close()
    return ids


async def pad(url: str, megabytes: int) -> int:
    """Grow a SQLite file with other servers' packs, and give its size in megabytes."""
    db = await open_database(url)
    pack = StoredPack(PackInfo("padding", "en", 1, 1), f'[["a","{"x" * 10**6}","easy"]]')
    for guild_id in range(1, megabytes + 1):
        await db.transact(lambda tx, owner=guild_id: packs.save(tx, owner, pack), 0)
    await db.close()
    return Path(db.name).stat().st_size // 10**6
