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
from hangman.modes.daily.days import day_meant, past_days
from hangman.modes.daily.group import GroupDay, group_day, note_result
from hangman.modes.daily.state import DailyState
from hangman.play import boards, drawing, scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.defaults import defaults
from hangman.play.drawing import Request
from hangman.play.mode import Mode
from hangman.play.scoring import Earnings
from hangman.storage import daily, entry_marks, games, schedules, servers
from hangman.words import bundled
from hangman.words.screening import is_blocked

_RESULTS_KEPT = timedelta(days=70)
_LAST_ZONE = "UTC-12:00"


class DayDrawn(NamedTuple):
    given: Defaults
    language: str
    day: date
    is_past: bool
    blocked: tuple[str, ...]
    puzzle: Puzzle | None = None


class DayOver(NamedTuple):
    streak: int
    best_streak: int
    next_at: int
    earnings: Earnings
    group: GroupDay | None


class Daily(Mode[DayDrawn]):
    name = "daily"
    private = True

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> DayDrawn:
        asked = await _day_asked_for(backend, actor, request)
        puzzle = await _puzzle_of_day(backend, actor, asked._replace(blocked=()), daily.EVERYONE)
        if is_blocked(puzzle, asked.blocked):
            puzzle = await _puzzle_of_day(backend, actor, asked, actor.guild_id)
        return asked._replace(puzzle=puzzle)

    async def open(self, action: Action, request: Request, prepared: DayDrawn) -> BoardReply:
        """Start the member's daily game, or show it as they left it."""
        user_id, day, server = action.actor.user_id, prepared.day, prepared.given.server
        seat = _seat(user_id, prepared.language, day)
        if record := await games.at_seat(action.tx, seat):
            return await boards.show(action, record)
        if prepared.is_past and day in await _days_finished(action):
            raise Refusal("daily.played")
        assert prepared.puzzle is not None
        # Everyone has the same lives, so that results compare.
        game = Game(prepared.puzzle, CLASSIC._replace(drawing=server.drawing), user_id)
        state = DailyState(
            day=day,
            late_at=calendar.moment(day + timedelta(days=1), server.timezone),
            unranked=prepared.is_past or await entry_marks.has(action.tx, _occasion(day), user_id),
            is_past=prepared.is_past,
        )
        record = boards.new_record(action, self, game, prepared.language, request.choice)
        return await boards.deal(
            action, record.with_state(state)._replace(seat=seat, owner=user_id)
        )

    async def on_forget(self, action: Action, record: Record) -> None:
        day = DailyState.of(record).day
        over_everywhere = calendar.moment(day + timedelta(days=1), _LAST_ZONE)
        if over_everywhere > action.now:
            await entry_marks.add(action.tx, _occasion(day), record.owner, over_everywhere)

    async def on_end(self, action: Action, record: Record) -> Record:
        """It counts where it is finished. After its day the answer is out, so nowhere."""
        actor, game, state = action.actor, record.game, DailyState.of(record)
        if state.unranked:
            return record
        await action.tx.lock(record.owner)  # a streak spans servers
        in_time = action.now < state.late_at
        counts_here = in_time and not await _answer_may_be_out(action, state.day)
        earned = counts_here and state.day not in await _days_finished(action)
        group_id = actor.group_id * counts_here
        await _add_result(action, record, group_id, in_time=in_time)
        if earned:
            await scoring.against_the_bot(
                action, record._replace(guild_id=actor.guild_id), tallied=False
            )
        if group_id:
            await note_result(action, state.day, solved=game.status is Status.WON)
        return record.with_state(state.changed(group_id=group_id, earned=earned))

    async def ending(self, action: Action, record: Record) -> DayOver:
        state = DailyState.of(record)
        zone = (await servers.settings(action.tx, record.guild_id)).timezone
        today = calendar.today(action.now, zone)
        group_id = action.actor.group_id if state.group_id is None else state.group_id
        shows_group = group_id and not state.is_past
        shows_points = group_id and state.earned
        return DayOver(
            *await scoring.daily_streak(action, record.owner, today),
            next_at=calendar.moment(today + timedelta(days=1), zone),
            earnings=await scoring.earnings(action.tx, record._replace(guild_id=group_id))
            if shows_points
            else Earnings([], 0),
            group=await group_day(action, group_id, record.language, state.day)
            if shows_group
            else None,
        )


@reads
async def missed_days(action: Action, language: str | None) -> dict[str, str]:
    """The past days that the member can still play, newest first, each with its label."""
    given = await defaults(action)
    days = past_days(calendar.today(action.now, given.server.timezone))
    seats = [_seat(action.actor.user_id, language or given.language, day) for day in days]
    opened = await games.at_seats(action.tx, seats)
    played = {DailyState.of(record).day for record in opened if record.game.over}
    played |= await _days_finished(action)
    weekdays = LANGUAGES[given.language].weekdays
    return {str(day): f"{weekdays[day.weekday()]} {day}" for day in days if day not in played}


async def _answer_may_be_out(action: Action, day: date) -> bool:
    """On this server. The game may come from further west, or the time zone have changed."""
    if not action.actor.in_server:
        return False
    tx, guild_id = action.tx, action.actor.guild_id
    today = calendar.today(action.now, (await servers.settings(tx, guild_id)).timezone)
    return day < today or await schedules.has_told_answer(tx, guild_id, day)


async def _days_finished(action: Action) -> set[date]:
    """In any language."""
    _, played = await daily.history(action.tx, action.actor.user_id)
    return {each.day for each in played}


async def _add_result(action: Action, record: Record, group_id: int, *, in_time: bool) -> None:
    tx, game, user_id, day = action.tx, record.game, record.owner, DailyState.of(record).day
    zone = (await servers.settings(tx, record.guild_id)).timezone
    run, played = await daily.history(tx, user_id)
    counts_from = streaks.counts_from(day, zone, played, action.now)
    if not in_time or await _stumbled_in_another_language(action, record):
        counts_from = None
    won = game.status is Status.WON
    await action.note_name()
    await daily.add_result(
        tx,
        DailyResult(user_id, int(won), game.counted_misses, int(bool(game.hints))),
        PlayedDay(day, won, counts_from, zone),
        language=record.language,
        guild_id=group_id,
    )
    cut = day - _RESULTS_KEPT
    if old := [each for each in played if each.day <= cut]:
        await daily.sum_up(tx, user_id, streaks.extended(run, old, action.now), cut)


def _occasion(day: date) -> str:
    return f"daily:{day}"


def _seat(user_id: int, language: str, day: date) -> str:
    return f"daily:{user_id}:{language}:{day}"


async def _stumbled_in_another_language(action: Action, record: Record) -> bool:
    """Lost there, or left it after a miss. A second language is no second chance."""
    others = [language for language in LANGUAGES if language != record.language]
    seats = [_seat(record.owner, language, DailyState.of(record).day) for language in others]
    tried = [other.game for other in await games.at_seats(action.tx, seats)]
    return any(game.status is not Status.WON and (game.over or game.misses) for game in tried)


@reads
async def _day_asked_for(action: Action, request: Request) -> DayDrawn:
    given = await defaults(action)
    day = today = calendar.today(action.now, given.server.timezone)
    if request.day:
        day = day_meant(request.day, today, [given.language, action.actor.locale])
    blocked = await servers.blocked_words(action.tx, action.actor.guild_id)
    return DayDrawn(given, request.choice.language or given.language, day, day < today, blocked)


async def _puzzle_of_day(backend: Backend, actor: Actor, asked: DayDrawn, guild_id: int) -> Puzzle:
    language, day = asked.language, asked.day.isoformat()
    stored = await backend.db.read(lambda tx: daily.puzzle(tx, language, day, guild_id))
    if stored and not is_blocked(stored, asked.blocked):
        return stored
    async with backend.heavy_work("draw", actor):
        used = await backend.db.scan(lambda tx: daily.times_used(tx, language, guild_id))
        drawn = await asyncio.to_thread(_least_used, language, used, asked.blocked)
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
