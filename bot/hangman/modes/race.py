"""Everyone plays the same puzzles on a private board, against one clock."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import BoardReply, Post
from hangman.model.scores import places
from hangman.model.series import Entrant, Series
from hangman.model.timer import Due
from hangman.modes.in_series import WithPost, begin, end_series, entrant_of, new_series, series_of
from hangman.play import drawing, scoring
from hangman.play.action import Action, Backend
from hangman.play.drawing import Draw, Request
from hangman.play.scoring import Earnings
from hangman.storage import games, servers, timers
from hangman.storage import series as stored
from hangman.words.screening import is_blocked

DEFAULT_ROUNDS, MAX_ROUNDS = 5, 20
DEFAULT_MINUTES, MAX_MINUTES = 5, 14  # its message can be edited for 15 with no permission
MIN_TEAMS, MAX_TEAMS = 2, 4
MAX_PLAYERS = 500
_LAST_CALL_SECONDS = 30


class Runner(NamedTuple):
    place: int
    entrant: Entrant
    name: str


class Team(NamedTuple):
    place: int
    number: int
    members: int
    solved: Fraction
    """For each member, so that size is no advantage."""
    misses: Fraction


class RaceTable(NamedTuple):
    series_ended: bool
    rounds: int
    asked_rounds: int
    deadline: int
    runners: list[Runner]
    teams: list[Team]
    answers: list[tuple[str, int]]
    """Once it has ended, each answer and how many solved it. A blocked one is empty."""


class RaceSoFar(NamedTuple):
    earnings: Earnings
    entrant: Entrant
    race_over: bool


class Race(WithPost):
    name = "race"
    follows_misses = True

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(backend, actor, request, request.choice.rounds)

    async def open(self, action: Action, request: Request, prepared: Draw) -> Post:
        seat = f"race:{action.actor.channel_id}"
        if running := await stored.at_seat(action.tx, seat):
            if running.is_over(action.now):
                await self.close(action, running)
            elif running.post.reachable(action.now) or not action.actor.gets_reply:
                raise Refusal("race.running")
            else:
                return await self.post_as_reply(action, running)
        ends_at = action.now + request.choice.seconds
        series = new_series(action, self.name, request.choice, prepared).noting(ends_at=ends_at)
        series = await begin(action, series._replace(seat=seat, deadline=ends_at))
        await drawing.mark_seen(action, series.puzzles)
        await action.set_timer(Due.SERIES, series.id, series, ends_at)
        if action.actor.gets_reply:
            return await self.post_as_reply(action, series)
        await action.redraw(Due.REDRAW_POST, series.id, series)
        return await self.post(action, series)

    async def join(self, action: Action, series: Series, team: int) -> BoardReply | Post:
        if series.is_over(action.now):
            return await self.post_as_reply(action, await self.close(action, series))
        user_id = action.actor.user_id
        if record := await games.at_seat(action.tx, self.seat(series, user_id)):
            return await self.show(action, record, record.game)
        sizes = await stored.team_sizes(action.tx, series.id)
        if sum(sizes.values()) >= MAX_PLAYERS:
            raise Refusal("race.full", limit=MAX_PLAYERS)
        teams = range(1, series.choice.teams + 1)
        if team not in teams:
            team = min(teams, key=lambda number: sizes.get(number, 0), default=0)
        await self._count(action, series, Entrant(user_id, team, notes={"solved": []}))
        await self._end_at(action, series, series.notes["ends_at"])
        return await self._deal_round(action, series, None)

    async def deal_next(self, action: Action, record: Record, drawn: Draw | None) -> BoardReply:
        series = await series_of(action, record)
        if series.is_over(action.now):
            await self.close(action, series)
        elif record.round < len(series.puzzles):
            return await self._deal_round(action, series, record)
        return await self.show(action, record, record.game, record.board.number)

    def games_deadline(self, series: Series) -> int:
        return int(series.notes["ends_at"])

    async def note_misses(self, action: Action, record: Record, count: int) -> None:
        entrant = await entrant_of(action, record)
        series = await series_of(action, record)
        await self._count(action, series, entrant._replace(misses=entrant.misses + count))

    async def record_end(self, action: Action, record: Record) -> Record:
        game, series = record.game, await series_of(action, record)
        if series.is_over(action.now):
            return record
        entrant = await entrant_of(action, record)
        if game.status is Status.WON:
            await scoring.against_the_bot(action, record, tallied=False)
            solved = [*entrant.notes["solved"], record.round]
            entrant = entrant._replace(solved=len(solved)).noting(solved=solved)
        else:  # giving up must not be cheaper than losing
            entrant = entrant._replace(misses=entrant.misses + game.lives_left)
        entrant = entrant._replace(
            seconds=entrant.seconds + action.now - record.notes["began"],
            finished=int(record.round == len(series.puzzles)),
        )
        await self._count(action, series, entrant)
        if entrant.finished and len(set(await stored.headcount(action.tx, series.id))) == 1:
            await self._end_at(
                action, series, min(series.deadline, action.now + _LAST_CALL_SECONDS)
            )
        return record

    async def ending(self, action: Action, record: Record) -> RaceSoFar:
        won = record.game.status is Status.WON
        return RaceSoFar(
            await scoring.earnings(action.tx, record) if won else Earnings([], 0),
            await entrant_of(action, record),
            (await series_of(action, record)).is_over(action.now),
        )

    async def check_may_close(self, action: Action, series: Series) -> None:
        actor = action.actor
        if not (actor.user_id == series.starter or actor.moderates or series.is_over(action.now)):
            raise Refusal("race.not_yours")

    async def close(self, action: Action, series: Series) -> Series:
        if series.ended:
            return series
        await games.close_series(action.tx, series.id, action.now)
        await timers.cancel(action.tx, Due.SERIES, series.id)
        await action.redraw(Due.REDRAW_POST, series.id, series)
        return await end_series(action, series)

    async def post(self, action: Action, series: Series) -> Post:
        named = sorted(await stored.named_entrants(action.tx, series.id), key=lambda e: _rank(e[0]))
        entrants = [entrant for entrant, _ in named]
        ranks = places(map(_rank, entrants))
        solvers = Counter(number for entrant in entrants for number in entrant.notes["solved"])
        blocked = await servers.blocked_words(action.tx, series.guild_id)
        table = RaceTable(
            series.ended,
            len(series.puzzles),
            series.choice.rounds,
            series.deadline,
            [Runner(place, *each) for place, each in zip(ranks, named, strict=True)],
            _teams(entrants, series.choice.teams),
            [
                ("" if is_blocked(puzzle, blocked) else puzzle.answer, solvers[number])
                for number, puzzle in enumerate(series.puzzles if series.ended else (), start=1)
            ],
        )
        return Post(series.id, self.name, series.language, table)

    async def _deal_round(self, action: Action, series: Series, last: Record | None) -> BoardReply:
        game = Game(series.puzzles[last.round if last else 0], series.rules, action.actor.user_id)
        return await self.deal_own(
            action, series, game, last, rounds=len(series.puzzles), began=action.now
        )

    async def _count(self, action: Action, series: Series, entrant: Entrant) -> None:
        await stored.save_entrant(action.tx, series, entrant)
        await action.redraw(Due.REDRAW_POST, series.id, series)

    async def _end_at(self, action: Action, series: Series, deadline: int) -> None:
        if deadline != series.deadline:
            await stored.save(action.tx, series._replace(deadline=deadline))
            await action.set_timer(Due.SERIES, series.id, series, deadline)


def _rank(entrant: Entrant) -> tuple[int, int, int]:
    return -entrant.solved, entrant.misses, entrant.seconds


def _team_rank(team: Team) -> tuple[bool, Fraction, Fraction]:
    return not team.members, -team.solved, team.misses


def _teams(entrants: list[Entrant], count: int) -> list[Team]:
    teams = []
    for number in range(1, count + 1):
        members = [entrant for entrant in entrants if entrant.team == number]
        # Joining a rival's team to sit idle must not drag it down.
        playing = max(1, sum(bool(each.solved or each.misses) for each in members))
        solved = Fraction(sum(each.solved for each in members), playing)
        misses = Fraction(sum(each.misses for each in members), playing)
        teams.append(Team(0, number, len(members), solved, misses))
    teams.sort(key=_team_rank)
    ranks = places(map(_team_rank, teams))
    return [team._replace(place=place) for place, team in zip(ranks, teams, strict=True)]


RACE = Race()
