"""Everything that one board shows."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from hangman.engine.game import Status
from hangman.engine.points import points
from hangman.engine.puzzle import Puzzle
from hangman.engine.view import View, view_of
from hangman.services import calendar
from hangman.storage import daily, games, scores, servers
from hangman.storage.daily import DailyResult
from hangman.storage.database import Database, Tx
from hangman.storage.games import Record
from hangman.storage.scores import Mode, Standing, Tally

LISTED_PLAYERS = 10
_TOKEN_SECONDS = 15 * 60


class Earned(NamedTuple):
    user_id: int
    points: int
    tally: Tally


class Match(NamedTuple):
    round: int
    rounds: int
    standings: list[Standing]
    unsolved: list[Puzzle]


class Daily(NamedTuple):
    day: str
    streak: int = 0
    best_streak: int = 0
    next_at: int = 0
    played: int = 0
    solved: int = 0
    best: tuple[DailyResult, ...] = ()


class Scene(NamedTuple):
    game_id: int
    version: int
    board: int
    language: str
    view: View
    match: Match | None = None
    daily: Daily | None = None
    earned: tuple[Earned, ...] = ()
    unlisted_players: int = 0


class Earlier(NamedTuple):
    """The board that showed a game before this turn, while it can still be edited."""

    token: str
    game_id: int
    board: int
    scene: Scene | None
    """What it should sum up, if another board has taken its place."""


class Turn(NamedTuple):
    scene: Scene
    earlier: Earlier | None = None
    replaced: Scene | None = None
    """An idle game that this one took the place of."""
    resumed: bool = False
    """A new game was asked for, and this is the one already being played."""


def bare_scene(record: Record) -> Scene:
    return Scene(
        record.id,
        record.version,
        record.board.number,
        record.language,
        view_of(record.game),
        Match(record.round, record.rounds, [], []) if record.match_id else None,
        Daily(record.day) if record.day else None,
    )


async def scene_of(tx: Tx, record: Record) -> Scene:
    scene = bare_scene(record)
    if not record.game.over:
        return scene
    if record.day:
        return scene._replace(daily=await _daily_results(tx, record))
    if record.match_id:
        scene = scene._replace(match=await _match_so_far(tx, record))
    if record.game.status is Status.CANCELLED:
        return scene
    by_points = points(record.game).most_common() or [(record.game.starter, 0)]
    earned = [
        Earned(user, gained, (await scores.tallies(tx, record.guild_id, user))[Mode.BOT])
        for user, gained in by_points[:LISTED_PLAYERS]
        if user
    ]
    unlisted = max(0, len(by_points) - LISTED_PLAYERS)
    return scene._replace(earned=tuple(earned), unlisted_players=unlisted)


def earlier_board(record: Record, now: int, *, superseded: bool) -> Earlier | None:
    board = record.board
    if not board.token or now - board.at >= _TOKEN_SECONDS:
        return None
    return Earlier(board.token, record.id, board.number, bare_scene(record) if superseded else None)


def ranked(best_first: list[tuple[int, int]], offset: int = 0, top_rank: int = 1) -> list[Standing]:
    """Rank (user, points) pairs so that ties share a place: 1, 2, 2, 4."""
    standings: list[Standing] = []
    for place, (user_id, total) in enumerate(best_first, start=offset + 1):
        if not standings:
            place = top_rank
        elif standings[-1].points == total:
            place = standings[-1].rank
        standings.append(Standing(place, user_id, total))
    return standings


async def stored_board(db: Database, game_id: int) -> tuple[int, int] | None:
    """The version of a game and the number of its board."""
    return await db.read(lambda tx: games.version_and_board(tx, game_id))


async def stored_scene(db: Database, game_id: int) -> Scene | None:
    async def work(tx: Tx) -> Scene | None:
        record = await games.by_id(tx, game_id)
        return await scene_of(tx, record) if record else None

    return await db.read(work)


async def _match_so_far(tx: Tx, record: Record) -> Match:
    rounds = [r.game for r in await games.of_match(tx, record.match_id) if r.round <= record.round]
    totals: Counter[int] = Counter()
    for game in rounds:
        if game.status is not Status.CANCELLED:
            totals.update(points(game))
    unsolved = [game.puzzle for game in rounds if game.status in (Status.LOST, Status.CONCEDED)]
    return Match(record.round, record.rounds, ranked(totals.most_common()), unsolved)


async def _daily_results(tx: Tx, record: Record) -> Daily:
    day = date.fromisoformat(record.day)
    zone = (await servers.settings(tx, record.guild_id)).timezone
    streak, best = calendar.streaks(await daily.days_played(tx, record.game.starter), day)
    own = Daily(record.day, streak, best, calendar.midnight(day + timedelta(days=1), zone))
    if not record.guild_id:
        return own
    puzzle = (record.language, record.day, record.guild_id)
    played, solved = await daily.server_totals(tx, *puzzle)
    leaders = await daily.server_best(tx, *puzzle, LISTED_PLAYERS)
    return own._replace(played=played, solved=solved, best=tuple(leaders))
