"""What the clock does when a timer falls due. Acting on it and deleting it is one transaction."""

from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from hangman.admin import channel_settings
from hangman.engine.refusal import Refusal
from hangman.model import calendar
from hangman.model.actor import Actor, the_clock
from hangman.model.calendar import DAY
from hangman.model.record import Choice
from hangman.model.scores import Standing
from hangman.model.settings import Channel, Pause
from hangman.model.timer import Due, Timer
from hangman.modes import AUTOPLAY, RACE, mode_of, race
from hangman.modes.daily import ServerResults, server_results
from hangman.modes.in_series import with_post
from hangman.play import schedules, starting
from hangman.play.action import Action, Backend, Duplicate, changes, claim, reads
from hangman.play.defaults import defaults
from hangman.play.drawing import Draw, Request
from hangman.storage import channels, daily, games, scores, servers, timers
from hangman.storage import series as stored
from hangman.storage.shards import Shards
from hangman.words.screening import is_blocked

_PODIUM = 3
_FURTHEST_DAYS = {Due.DAILY_POST: 3, Due.GAME_NIGHT: 9}
"""A change of time zone can add over a day."""
_GAME_NIGHT = Request(Choice(rounds=race.DEFAULT_ROUNDS, seconds=race.DEFAULT_MINUTES * 60))


class DailyPost(NamedTuple):
    language: str
    day: date
    answer: str
    """Yesterday's, or empty if nobody played it."""
    yesterday: ServerResults
    last_week: list[Standing]


async def actor_for(backend: Backend, timer: Timer, now: int) -> tuple[Actor, Channel]:
    """The clock, as it acts in a timer's channel."""
    channel = await channel_settings.current(backend, timer.guild_id, timer.channel_id)
    actor = the_clock(timer, now)
    return actor._replace(
        locale=channel.locale or actor.locale, parent_id=channel.parent_id
    ), channel


async def game(backend: Backend, actor: Actor, timer: Timer) -> None:
    record = await backend.db.read(lambda tx: games.by_id(tx, timer.subject))
    if record and record.game.over:
        with suppress(Refusal):
            await starting.next_game(backend, actor, record.id)
            return
    await _live_game(backend, actor, timer.subject)


@changes
async def _live_game(action: Action, game_id: int) -> None:
    record = await games.by_id(action.tx, game_id)
    if record and not record.game.over:
        await mode_of(record).on_timer(action, record)


@changes
async def series(action: Action, timer: Timer) -> None:
    if found := await stored.by_id(action.tx, timer.subject):
        await with_post(found).close(action, found)


async def autoplay(backend: Backend, actor: Actor) -> None:
    try:
        drawn = await AUTOPLAY.prepare(backend, actor, Request())
    except Refusal:
        await channel_settings.pause(backend, actor, Pause.NO_PUZZLE)
        await claim(backend, actor)
    else:
        await _autoplay(backend, actor, drawn)


@changes
async def _autoplay(action: Action, drawn: Draw) -> None:
    if (await _channel(action)).running.autoplay:
        await AUTOPLAY.deal_if_free(action, drawn)


async def game_night(backend: Backend, actor: Actor, timer: Timer) -> None:
    try:
        drawn = await RACE.prepare(backend, actor, _GAME_NIGHT)
    except Refusal:
        await channel_settings.pause(backend, actor, Pause.NO_PUZZLE)
        await claim(backend, actor)
    else:
        await _game_night(backend, actor, timer, drawn)


@changes
async def _game_night(action: Action, timer: Timer, drawn: Draw) -> None:
    await _set_following(action, timer)
    if not schedules.is_too_late(timer, action.now):
        with suppress(Refusal):  # someone has just started one
            await RACE.open(action, _GAME_NIGHT, drawn)


@reads
async def daily_post(action: Action, timer: Timer) -> DailyPost | None:
    if schedules.is_too_late(timer, action.now):
        return None
    tx, guild_id, language = action.tx, timer.guild_id, (await defaults(action)).language
    day = date.fromisoformat(timer.detail)
    yesterday = (day - timedelta(days=1)).isoformat()
    puzzle = await daily.puzzle(tx, language, yesterday, guild_id) or await daily.puzzle(
        tx, language, yesterday, daily.EVERYONE
    )
    shown = puzzle and not is_blocked(puzzle, await servers.blocked_words(tx, guild_id))
    last_week = calendar.period_key("last_week", day)
    return DailyPost(
        language,
        day,
        puzzle.answer if puzzle and shown else "",
        await server_results(action, language, yesterday, guild_id),
        await scores.leaders(tx, guild_id, last_week, 0, _PODIUM) if day.weekday() == 0 else [],
    )


async def _set_following(action: Action, timer: Timer) -> None:
    await schedules.set_following(action, await _channel(action), timer, await _zone(action))


posted = changes(_set_following)


async def bring_back_far_timers(backend: Backend, shards: Shards, now: int) -> None:
    """A clock that ran days ahead, and was put right, has left them beyond the next occasion."""
    for kind, days in _FURTHEST_DAYS.items():
        far = partial(timers.scheduled_after, shards=shards, kind=kind, at=now + days * DAY)
        for timer in await backend.db.scan(far):
            with suppress(Duplicate):
                await _set_first(backend, the_clock(timer, now), kind)


@changes
async def _set_first(action: Action, kind: Due) -> None:
    await schedules.set_first(action, await _channel(action), kind, await _zone(action))


async def _zone(action: Action) -> str:
    return (await servers.settings(action.tx, action.actor.guild_id)).timezone


async def _channel(action: Action) -> Channel:
    return await channels.get(action.tx, action.actor.guild_id, action.actor.channel_id)
