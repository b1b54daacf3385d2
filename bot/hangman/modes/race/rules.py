"""Starting, joining and ending a race, and counting each racer's puzzles."""

from collections import Counter
from typing import NamedTuple

from hangman.engine import game as engine
from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor, seconds_between
from hangman.model.record import Choice, Record
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Entrant, Series
from hangman.model.timer import Due
from hangman.modes.race.ranking import Runner, Team, rank_runners, rank_teams
from hangman.modes.race.state import RaceRound, RacerState, RaceState
from hangman.play import boards, drawing, scoring
from hangman.play.action import Action, Backend
from hangman.play.drawing import Draw, Request
from hangman.play.mode import PostedMode
from hangman.play.scoring import Earnings
from hangman.play.series import (
    begin_series,
    deal_own,
    end_series,
    entered_before,
    entrant_of,
    new_series,
    own_seat,
    post_as_reply,
    series_of,
)
from hangman.storage import games, schedules, servers, timers
from hangman.storage import series as stored
from hangman.words.screening import is_blocked

DEFAULT_ROUNDS, MAX_ROUNDS = 5, 20
DEFAULT_MINUTES, MAX_MINUTES = 5, 14  # its message can be edited for 15 with no permission
MIN_TEAMS, MAX_TEAMS = 2, 4
MAX_PLAYERS = 500
USUAL_RACE = Choice(rounds=DEFAULT_ROUNDS, seconds=DEFAULT_MINUTES * 60)
_LAST_CALL_SECONDS = 30


class RaceTable(NamedTuple):
    series: Series
    runners: list[Runner]
    teams: list[Team]
    answers: list[tuple[str, int]]
    """Once it has ended, each answer and how many solved it. A blocked one is empty."""


class Waiting(NamedTuple):
    """A member has joined a race that has not started."""

    series: Series


class RaceSoFar(NamedTuple):
    earnings: Earnings
    entrant: Entrant
    race_over: bool


class Race(PostedMode[Draw]):
    name = "race"
    answers_wait = True

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        if last := request.follows:
            return Draw([], last.game.rules, last.language)
        return await drawing.draw(backend, actor, request, request.choice.rounds)

    async def open(self, action: Action, request: Request, prepared: Draw) -> Post:
        if running := await running_race(action):
            if running.post.reachable(action.now):
                raise Refusal("race.running")
            return await post_as_reply(action, running)
        series = new_series(action, self.name, request.choice, prepared)
        await drawing.mark_seen(action, series.puzzles)
        series = await start_clock(action, await begin_series(action, series))
        return await post_as_reply(action, series)

    async def join(self, action: Action, series: Series, team: int) -> BoardReply | Post:
        if series.is_over(action.now):
            return await post_as_reply(action, await self.close(action, series))
        team, user_id = team if team <= series.choice.teams else 0, action.actor.user_id
        if record := await games.at_seat(action.tx, own_seat(series, user_id)):
            return await boards.show(action, await _change_team(action, series, record, team))
        racer = await stored.entrant(action.tx, series.id, user_id) or await _enter(
            action, series, team
        )
        if not series.deadline:
            return Post(series.id, self.name, series.language, Waiting(series), is_private=True)
        return await _deal_round(action, await _cut_short(action, series, 0), racer, None)

    async def deal_next(self, action: Action, last: Record, prepared: Draw) -> BoardReply:
        series = await series_of(action, last)
        if series.is_over(action.now):
            await self.close(action, series)
            last = await games.by_id(action.tx, last.id) or last
        elif last.round < len(series.puzzles):
            return await _deal_round(action, series, await entrant_of(action, last), last)
        return await boards.show(action, last, tapped=last.board.number)

    async def is_under_way(self, action: Action, record: Record) -> bool:
        if not record.game.over:
            return True
        has_more = record.round < RaceRound.of(record).rounds and action.now < record.deadline
        return has_more and await stored.is_open(action.tx, record.series_id)

    async def on_move(self, action: Action, before: Record, record: Record) -> None:
        if slips := _slips(record.game) - _slips(before.game):
            racer, series = await entrant_of(action, record), await series_of(action, record)
            await _count(action, series, racer._replace(misses=racer.misses + slips))

    async def on_end(self, action: Action, record: Record) -> Record:
        game, series = record.game, await series_of(action, record)
        if series.is_over(action.now):
            return record
        racer = await entrant_of(action, record)
        state = RacerState.of(racer)
        if game.status is Status.WON:
            racer = racer.with_state(state.changed(solved=(*state.solved, record.round)))
            if not state.unranked:
                await scoring.against_the_bot(action, record, tallied=False)
        racer = racer._replace(
            solved=racer.solved + (game.status is Status.WON),
            misses=racer.misses + game.counted_misses - game.misses,
            seconds=racer.seconds + seconds_between(record.id, action.actor.action_id),
            finished=int(record.round == len(series.puzzles)),
        )
        await _count(action, series, racer)
        if racer.finished and len(set(await stored.headcount(action.tx, series.id))) == 1:
            await _cut_short(action, series, _full_end(series) - action.now - _LAST_CALL_SECONDS)
        return record

    async def ending(self, action: Action, record: Record) -> RaceSoFar:
        earns = record.game.status is Status.WON and not RaceRound.of(record).unranked
        return RaceSoFar(
            await scoring.earnings(action.tx, record) if earns else Earnings([], 0),
            await entrant_of(action, record),
            (await series_of(action, record)).is_over(action.now),
        )

    async def close(self, action: Action, series: Series) -> Series:
        actor = action.actor
        if series.ended:
            return series
        may_end = actor.timer or actor.user_id == series.starter or actor.moderates
        if not (may_end or series.is_over(action.now)):
            raise Refusal("race.not_yours")
        for kind in (Due.SERIES, Due.RACE_START):
            await timers.cancel(action.tx, kind, series.id)
        await action.redraw(Due.REDRAW_POST, series.id, series)
        ended = await end_series(action, series)
        await _show_results(action, ended)
        return ended

    async def post(self, action: Action, series: Series) -> Post:
        runners = rank_runners(await stored.named_entrants(action.tx, series.id))
        solvers = Counter(
            n for each in runners if each.place for n in RacerState.of(each.entrant).solved
        )
        blocked = await servers.blocked_words(action.tx, series.guild_id)
        answers = [
            ("" if is_blocked(puzzle, blocked) else puzzle.answer, solvers[number])
            for number, puzzle in enumerate(series.puzzles if series.ended else (), start=1)
        ]
        table = RaceTable(series, runners, rank_teams(runners, series.choice.teams), answers)
        return Post(series.id, self.name, series.language, table)


RACE = Race()


async def running_race(action: Action) -> Series | None:
    """The channel's race. One whose time is up is ended first."""
    running = await stored.at_seat(action.tx, action.actor.series_seat)
    if running and running.is_over(action.now):
        await RACE.close(action, running)
        return None
    return running


async def start_clock(action: Action, series: Series) -> Series:
    """Make it the channel's race, from now."""
    ends_at = action.now + series.choice.seconds
    series = series._replace(seat=action.actor.series_seat, deadline=ends_at)
    await stored.save(action.tx, series)
    await action.set_timer(Due.SERIES, series.id, series, ends_at)
    return series


async def _enter(action: Action, series: Series, team: int) -> Entrant:
    """Without a team of their choosing, a racer joins the smallest."""
    sizes = await stored.team_sizes(action.tx, series.id)
    if sum(sizes.values()) >= MAX_PLAYERS:
        raise Refusal("race.full", limit=MAX_PLAYERS)
    teams = range(1, series.choice.teams + 1)
    team = team or min(teams, key=lambda number: sizes.get(number, 0), default=0)
    state = RacerState(unranked=await entered_before(action, series))
    racer = Entrant(action.actor.user_id, team).with_state(state)
    await _count(action, series, racer)
    await action.note_name()
    if RaceState.of(series).starts_at:
        await schedules.note_played(action.tx, series.channel_id, Due.GAME_NIGHT)
    return racer


async def _change_team(action: Action, series: Series, record: Record, team: int) -> Record:
    """Only before the racer's first guess or hint."""
    game = record.game
    if not team or record.round > 1 or game.over or game.moves or game.hints:
        return record
    await _count(action, series, (await entrant_of(action, record))._replace(team=team))
    return record.with_state(RaceRound.of(record).changed(team=team))


async def _deal_round(
    action: Action, series: Series, racer: Entrant, last: Record | None
) -> BoardReply:
    game = Game(series.puzzles[last.round if last else 0], series.rules, racer.user_id)
    state = RaceRound(len(series.puzzles), racer.team, RacerState.of(racer).unranked)
    return await deal_own(action, series, game, last=last, state=state, deadline=_full_end(series))


async def _count(action: Action, series: Series, racer: Entrant) -> None:
    if not action.actor.in_server and series.starter:
        # There is no server's lock here, and forgetting its starter may delete the race meanwhile.
        await action.tx.lock(series.starter)
        if not await stored.is_open(action.tx, series.id):
            raise Refusal("series.gone")
    await stored.save_entrant(action.tx, series, racer)
    await action.redraw(Due.REDRAW_POST, series.id, series)


async def _cut_short(action: Action, series: Series, seconds: int) -> Series:
    """Have the race end so many seconds before its full time."""
    state, seconds = RaceState.of(series), max(0, seconds)
    if seconds != state.cut_by:
        series = series._replace(deadline=_full_end(series) - seconds)
        series = series.with_state(state.changed(cut_by=seconds))
        await stored.save(action.tx, series)
        await action.set_timer(Due.SERIES, series.id, series, series.deadline)
    return series


async def _show_results(action: Action, series: Series) -> None:
    """Turn each racer's board into their result."""
    runners = rank_runners(await stored.named_entrants(action.tx, series.id))
    teams = {team.number: team.place for team in rank_teams(runners, series.choice.teams)}
    placed = {runner.entrant.user_id: runner for runner in runners}
    for record in await games.of_series(action.tx, series.id):
        if runner := placed.get(record.owner):
            team = runner.entrant.team
            state = RaceRound.of(record).changed(
                place=runner.place, team=team, team_place=teams.get(team, 0)
            )
            game = record.game if record.game.over else engine.end(record.game, Status.TIMED_OUT)
            record = record._replace(game=game, deadline=series.deadline)
            await games.save(action.tx, record.with_state(state))
            await action.redraw(Due.REDRAW_BOARD, record.id, record)


def _full_end(series: Series) -> int:
    return series.deadline + RaceState.of(series).cut_by


def _slips(game: Game) -> int:
    return game.misses + len(game.hints)
