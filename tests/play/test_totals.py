"""Totals equal results, whatever races the wins."""

import asyncio
import itertools
from collections import Counter

from hangman.admin import privacy, server_settings
from hangman.model import calendar
from hangman.model.actor import Actor
from hangman.model.scores import Contest, Result
from hangman.modes.shared.rules import SHARED
from hangman.play import guessing, standings, starting
from hangman.play.action import Backend
from hangman.play.drawing import Request
from hangman.storage import erasure, open_database
from hangman.storage import scores as stored
from hangman.words.puzzles import make_puzzle

SUNDAY_NOON = 1_769_947_200  # 2026-02-01: a week and a month both turn within a day's zones
PLAYERS = (11, 12, 13)
ZONES = ("UTC+14", "UTC-12", "UTC")


async def test_resetting_forgetting_and_changing_zone_while_others_win(db):
    world, ids = Backend(db), itertools.count(1)

    def actor(guild_id, user_id, channel=0):
        channel_id, now = 100 * guild_id + channel, SUNDAY_NOON - 3600
        return Actor(next(ids), user_id, guild_id, channel_id, now, token="t", manages=True)

    async def rows(sql, guild_id):
        return [tuple(row) for row in await db.read(lambda tx: tx.all(sql, guild_id))]

    async def deal(guild_id, channel):
        user_id, word = PLAYERS[channel % 3], "word" + "s" * channel
        request = Request(puzzles=[make_puzzle(word, "en")])
        await starting.start(world, actor(guild_id, user_id, channel), SHARED, request)
        return guessing.guess(world, actor(guild_id, user_id, channel), word)

    for guild_id in range(1, 13):
        wins = [await deal(guild_id, channel) for channel in range(8)]
        await wins.pop()
        zone = ZONES[guild_id % 3]
        wins.insert(
            guild_id % 4,
            server_settings.change(world, actor(guild_id, 1), {"timezone": zone}, reset=False),
        )
        erasures = (
            lambda by: standings.reset(world, by, None),
            lambda by: standings.reset(world, by, by.user_id),
            lambda by: privacy.forget(world, by),
        )
        wins.insert(guild_id % 5, erasures[guild_id // 3 % 3](actor(guild_id, PLAYERS[1])))
        await asyncio.gather(*wins)

        points, won = Counter(), Counter()
        sql = "SELECT user_id, points, at FROM results WHERE guild_id = $1"
        for user_id, earned, at in await rows(sql, guild_id):
            won[user_id] += 1
            for period in calendar.current_periods(
                calendar.today(at, calendar.find_zones(zone)[0])
            ):
                points[user_id, period] += earned
        sql = "SELECT user_id, period, points FROM standings WHERE guild_id = $1 AND points <> 0"
        assert {(who, period): n for who, period, n in await rows(sql, guild_id)} == points
        for table in ("tallies", "win_counts"):
            sql = f"SELECT user_id, wins FROM {table} WHERE guild_id = $1 AND user_id <> 0"
            assert dict(await rows(sql, guild_id)) == won


async def test_a_deletion_that_waits_for_another_writer_judges_its_rows_again(postgres_url):
    async def behind(first, second):
        """Commit `first` once `second` is waiting for its rows."""

        async def hold(tx):
            await first(tx)
            waiting = asyncio.create_task(db.transact(second, 2))
            while not await tx.one(
                "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            ):
                await asyncio.sleep(0.01)
            return waiting

        return await (await db.transact(hold, 1))

    def earn(now):
        return lambda tx: stored.claim_earning(tx, 1, 11, "word", now)

    db = await open_database(postgres_url)
    try:
        await db.transact(earn(0), 1)
        await behind(earn(SUNDAY_NOON), lambda tx: erasure.prune(tx, SUNDAY_NOON))
        assert not await db.transact(earn(SUNDAY_NOON), 1)

        results = [Result(game, 11, 1, Contest.BOT, 1, 0, 2, game, 0) for game in range(400)]
        await db.transact(lambda tx: stored.add_results(tx, results), 1)
        assert await behind(
            lambda tx: tx.run("DELETE FROM results WHERE game_id < 200"),
            lambda tx: erasure.delete_scores(tx, 1),
        )
    finally:
        await db.close()
