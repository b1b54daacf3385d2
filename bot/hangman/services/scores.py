"""A player's score and a server's leaderboard."""

import math
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.services import calendar
from hangman.services.caller import Caller, reads, require_server
from hangman.services.scene import ranked
from hangman.storage import daily, scores, servers
from hangman.storage.database import Tx
from hangman.storage.scores import ALL_TIME, WHOLE_SERVER, Mode, Standing, Tally

PAGE_SIZE = 10


class Score(NamedTuple):
    language: str
    user_id: int
    tallies: dict[Mode, Tally]
    wins_by_misses: dict[int, int]
    daily_streaks: tuple[int, int]
    standing: Standing | None
    server: Tally | None


class Leaderboard(NamedTuple):
    language: str
    period: str
    page: int
    pages: int
    standings: list[Standing]
    caller_id: int
    own: Standing | None


@reads
async def score(tx: Tx, caller: Caller, user_id: int) -> Score:
    guild_id = caller.guild_id
    if not caller.in_server and user_id != caller.user_id:
        raise Refusal("score.private")
    settings = await servers.settings(tx, guild_id)
    today = calendar.today(caller.now, settings.timezone)
    return Score(
        caller.language(settings),
        user_id,
        await scores.tallies(tx, guild_id, user_id),
        await scores.wins_by_misses(tx, guild_id, user_id),
        calendar.streaks(await daily.days_played(tx, user_id), today),
        await scores.standing_of(tx, guild_id, ALL_TIME, user_id),
        (await scores.tallies(tx, guild_id, WHOLE_SERVER))[Mode.BOT] if caller.in_server else None,
    )


@reads
async def leaderboard(tx: Tx, caller: Caller, period: str, page: int) -> Leaderboard:
    require_server(caller)
    settings = await servers.settings(tx, caller.guild_id)
    table = (
        caller.guild_id,
        calendar.period_key(period, calendar.today(caller.now, settings.timezone)),
    )
    pages = max(1, math.ceil(await scores.ranked_players(tx, *table) / PAGE_SIZE))
    page = min(max(page, 1), pages)
    offset = (page - 1) * PAGE_SIZE
    leaders = await scores.leaders(tx, *table, offset, PAGE_SIZE)
    top_rank = await scores.rank_for(tx, *table, leaders[0][1]) if leaders else 1
    return Leaderboard(
        caller.language(settings),
        period,
        page,
        pages,
        ranked(leaders, offset, top_rank),
        caller.user_id,
        await scores.standing_of(tx, *table, caller.user_id),
    )
