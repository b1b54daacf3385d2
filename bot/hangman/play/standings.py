"""A player's score and a server's leaderboard."""

import math
from functools import partial
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.model import calendar
from hangman.model.actor import Actor
from hangman.model.calendar import ALL_TIME
from hangman.model.scores import SURVIVAL_TABLES, WHOLE_SERVER, Contest, Standing, Tally
from hangman.model.timer import Due
from hangman.play.action import Action, Backend, finished_even_if_cut_short, reads
from hangman.play.defaults import defaults
from hangman.play.rights import require_manager
from hangman.play.scoring import daily_streak
from hangman.storage import daily, erasure, plain_readers, scores
from hangman.storage.database import until_done

PAGE_SIZE = 10
KINDS = {"points": "", "survival": SURVIVAL_TABLES}
"""The leaderboards, each with what comes before the period in its table's name."""


class Score(NamedTuple):
    language: str
    is_own: bool
    tallies: dict[Contest, Tally]
    wins_by_misses: dict[int, int]
    daily_streaks: tuple[int, int]
    longest_run: int
    standing: Standing | None
    server: Tally | None
    has_played_daily: bool = False
    assignments_finished: int = 0
    """Only in a member's own score."""
    in_plain: bool = False


class Leaderboard(NamedTuple):
    language: str
    kind: str
    period: str
    page: int
    pages: int
    standings: list[Standing]
    own: Standing
    """The asker's, with a rank of 0 if they have none."""


@reads
async def score(action: Action, user_id: int) -> Score:
    tx, actor, guild_id = action.tx, action.actor, action.actor.guild_id
    if not actor.in_server and user_id != actor.user_id:
        raise Refusal("score.private")
    given = await defaults(action)
    today, is_own = calendar.today(action.now, given.server.timezone), user_id == actor.user_id
    _, days_played = await daily.history(tx, user_id)
    return Score(
        language=given.language,
        is_own=is_own,
        tallies=await scores.tallies(tx, guild_id, user_id),
        wins_by_misses=await scores.wins_by_misses(tx, guild_id, user_id),
        daily_streaks=await daily_streak(action, user_id, today),
        longest_run=await scores.points_of(tx, guild_id, SURVIVAL_TABLES + ALL_TIME, user_id),
        standing=await scores.standing_of(tx, actor.group_id or guild_id, ALL_TIME, user_id),
        server=(await scores.tallies(tx, guild_id, WHOLE_SERVER))[Contest.BOT]
        if actor.in_server
        else None,
        has_played_daily=bool(days_played),
        assignments_finished=is_own and await scores.assignments_finished(tx, guild_id, user_id),
        in_plain=await plain_readers.has(tx, actor.user_id),
    )


@reads
async def leaderboard(action: Action, kind: str, period: str, page: int) -> Leaderboard:
    tx, actor = action.tx, action.actor
    if not actor.group_id:
        raise Refusal("leaderboard.alone")
    given = await defaults(action)
    today = calendar.today(action.now, given.server.timezone)
    table = (actor.group_id, KINDS[kind] + calendar.period_key(period, today))
    pages = max(1, math.ceil(await scores.ranked_players(tx, *table) / PAGE_SIZE))
    page = min(max(page, 1), pages)
    leaders = await scores.leaders(tx, *table, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    own = await scores.standing_of(tx, *table, actor.user_id) or Standing(0, actor.user_id, 0)
    return Leaderboard(
        given.language, kind, period, page, pages, leaders, own._replace(name=actor.name)
    )


async def reset(backend: Backend, actor: Actor, user_id: int | None) -> None:
    """Delete a server's scores, or one member's there."""
    if not actor.timer:
        require_manager(actor)
    async with finished_even_if_cut_short(backend, actor, Due.RESET_SCORES, str(user_id or "")):
        delete_some = partial(erasure.delete_scores, guild_id=actor.guild_id, user_id=user_id)
        await until_done(backend.db, delete_some, actor.lock)
