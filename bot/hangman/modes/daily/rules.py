"""Drawing the day's puzzle, and counting each member's one try at it."""

import asyncio
from collections import Counter
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from hangman.engine.game import Game, Status
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC
from hangman.languages import LANGUAGES
from hangman.model import calendar, streaks
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import BoardReply
from hangman.model.scores import DailyResult
from hangman.model.settings import Defaults
from hangman.model.streaks import PlayedDay
from hangman.modes.daily.state import DailyState
from hangman.play import boards, drawing, scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.defaults import defaults
from hangman.play.drawing import Request
from hangman.play.mode import Mode
from hangman.play.scoring import LISTED_PLAYERS
from hangman.storage import daily, entry_marks, games, servers
from hangman.words import bundled
from hangman.words.screening import is_blocked

_RESULTS_KEPT = timedelta(days=70)
_LAST_ZONE = "UTC-12:00"


class Today(NamedTuple):
    given: Defaults
    language: str
    day: date
    blocked: tuple[str, ...]
    puzzle: Puzzle | None = None


class ServerResults(NamedTuple):
    played: int
    solved: int
    best: list[DailyResult]


class DayOver(NamedTuple):
    streak: int
    best_streak: int
    next_at: int
    server: ServerResults | None


class Daily(Mode[Today]):
    name = "daily"
    private = True

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Today:
        today = await _today(backend, actor, request.choice.language)
        puzzle = await _puzzle_of_day(backend, actor, today._replace(blocked=()), daily.EVERYONE)
        if is_blocked(puzzle, today.blocked):
            puzzle = await _puzzle_of_day(backend, actor, today, actor.guild_id)
        return today._replace(puzzle=puzzle)

    async def open(self, action: Action, request: Request, prepared: Today) -> BoardReply:
        """Start the member's daily game, or show it as they left it."""
        (given, language, day, _, puzzle), user_id = prepared, action.actor.user_id
        seat = _seat(user_id, language, day.isoformat())
        if record := await games.at_seat(action.tx, seat):
            return await boards.show(action, record)
        assert puzzle is not None
        # Everyone has the same lives, so that results compare.
        game = Game(puzzle, CLASSIC._replace(drawing=given.server.drawing), user_id)
        midnight = calendar.moment(day + timedelta(days=1), given.server.timezone)
        state = DailyState(day, midnight, await entry_marks.has(action.tx, _occasion(day), user_id))
        record = boards.new_record(action, self, game, language, request.choice).with_state(state)
        return await boards.deal(action, record._replace(seat=seat, owner=user_id))

    async def on_forget(self, action: Action, record: Record) -> None:
        day = DailyState.of(record).day
        over_everywhere = calendar.moment(day + timedelta(days=1), _LAST_ZONE)
        if over_everywhere > action.now:
            await entry_marks.add(action.tx, _occasion(day), record.owner, over_everywhere)

    async def on_end(self, action: Action, record: Record) -> Record:
        tx, game, user_id, state = action.tx, record.game, record.owner, DailyState.of(record)
        if state.unranked:
            return record
        day = state.day
        zone = (await servers.settings(tx, record.guild_id)).timezone
        await tx.lock(user_id)  # a streak spans servers
        run, played = await daily.history(tx, user_id)
        counts_from = streaks.counts_from(day, zone, played, action.now)
        if action.now >= state.late_at or await _stumbled_in_another_language(action, record):
            counts_from = None
        won = game.status is Status.WON
        await daily.add_result(
            tx,
            DailyResult(user_id, int(won), game.counted_misses, int(bool(game.hints))),
            PlayedDay(day, won, counts_from, zone),
            language=record.language,
            guild_id=record.guild_id,
        )
        cut = day - _RESULTS_KEPT
        if old := [each for each in played if each.day <= cut]:
            await daily.sum_up(tx, user_id, streaks.extended(run, old, action.now), cut)
        return record

    async def ending(self, action: Action, record: Record) -> DayOver:
        day, guild_id = DailyState.of(record).day.isoformat(), record.guild_id
        zone = (await servers.settings(action.tx, guild_id)).timezone
        today = calendar.today(action.now, zone)
        return DayOver(
            *await scoring.daily_streak(action, record.owner, today),
            calendar.moment(date.fromisoformat(day) + timedelta(days=1), zone),
            await server_results(action, record.language, day, guild_id) if guild_id else None,
        )


async def server_results(action: Action, language: str, day: str, guild_id: int) -> ServerResults:
    return ServerResults(
        *await daily.server_totals(action.tx, language, day, guild_id),
        await daily.server_best(action.tx, language, day, guild_id, LISTED_PLAYERS),
    )


def _occasion(day: date) -> str:
    return f"daily:{day}"


def _seat(user_id: int, language: str, day: str) -> str:
    return f"daily:{user_id}:{language}:{day}"


async def _stumbled_in_another_language(action: Action, record: Record) -> bool:
    """Lost there, or left it after a miss. A second language is no second chance."""
    others = [language for language in LANGUAGES if language != record.language]
    seats = [
        _seat(record.owner, language, DailyState.of(record).day.isoformat()) for language in others
    ]
    tried = [other.game for other in await games.at_seats(action.tx, seats)]
    return any(game.status is not Status.WON and (game.over or game.misses) for game in tried)


@reads
async def _today(action: Action, language: str | None) -> Today:
    given = await defaults(action)
    day = calendar.today(action.now, given.server.timezone)
    blocked = await servers.blocked_words(action.tx, action.actor.guild_id)
    return Today(given, language or given.language, day, blocked)


async def _puzzle_of_day(backend: Backend, actor: Actor, today: Today, guild_id: int) -> Puzzle:
    language, day = today.language, today.day.isoformat()
    stored = await backend.db.read(lambda tx: daily.puzzle(tx, language, day, guild_id))
    if stored and not is_blocked(stored, today.blocked):
        return stored
    async with backend.heavy_work("draw", actor):
        used = await backend.db.scan(lambda tx: daily.times_used(tx, language, guild_id))
        drawn = await asyncio.to_thread(_least_used, language, used, today.blocked)
    if stored:  # a server that blocks its stand-in too gets a different puzzle for each player
        return drawn
    offer = partial(
        daily.offer_puzzle, language=language, day=day, guild_id=guild_id, offered=drawn
    )
    return await backend.db.transact(offer, actor.lock)


def _least_used(language: str, used: Counter[str], blocked: tuple[str, ...]) -> Puzzle:
    puzzles = bundled.puzzles(language)
    for times in sorted({used[puzzle.answer] for puzzle in puzzles}):
        if picked := drawing.pick((p for p in puzzles if used[p.answer] == times), blocked):
            return picked[0]
    raise Refusal("pack.all_blocked")


DAILY = Daily()
