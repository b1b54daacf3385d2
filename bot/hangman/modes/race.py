"""Everyone plays the same puzzles on a private board, against one clock."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import Post, Turn
from hangman.model.scores import places
from hangman.model.series import Entrant, Series
from hangman.model.timer import Due
from hangman.modes.in_series import WithPost, begin, end_series, entrant_of, new_series, series_of
from hangman.steps import drawing, scoring
from hangman.steps.drawing import Draw, Request
from hangman.steps.scoring import Earnings
from hangman.steps.step import Step, World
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

    async def prepare(self, world: World, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(world, actor, request, request.choice.rounds)

    async def open(self, step: Step, request: Request, prepared: Draw) -> Post:
        seat = f"race:{step.actor.channel_id}"
        if running := await stored.at_seat(step.tx, seat):
            if running.is_over(step.now):
                await self.close(step, running)
            elif running.post.reachable(step.now) or not step.actor.gets_reply:
                raise Refusal("race.running")
            else:
                return await self.post_as_reply(step, running)
        ends_at = step.now + request.choice.seconds
        series = new_series(step, self.name, request.choice, prepared).noting(ends_at=ends_at)
        series = await begin(step, series._replace(seat=seat, deadline=ends_at))
        await drawing.mark_seen(step, series.puzzles)
        await step.set_timer(Due.SERIES, series.id, series, ends_at)
        if step.actor.gets_reply:
            return await self.post_as_reply(step, series)
        await step.redraw(Due.REDRAW_POST, series.id, series)
        return await self.post(step, series)

    async def join(self, step: Step, series: Series, team: int) -> Turn | Post:
        if series.is_over(step.now):
            return await self.post_as_reply(step, await self.close(step, series))
        user_id = step.actor.user_id
        if record := await games.at_seat(step.tx, self.seat(series, user_id)):
            return await self.show(step, record, record.game)
        sizes = await stored.team_sizes(step.tx, series.id)
        if sum(sizes.values()) >= MAX_PLAYERS:
            raise Refusal("race.full", limit=MAX_PLAYERS)
        teams = range(1, series.choice.teams + 1)
        if team not in teams:
            team = min(teams, key=lambda number: sizes.get(number, 0), default=0)
        await self._count(step, series, Entrant(user_id, team, notes={"solved": []}))
        await self._end_at(step, series, series.notes["ends_at"])
        return await self._deal_round(step, series, None)

    async def deal_next(self, step: Step, record: Record, drawn: Draw | None) -> Turn:
        series = await series_of(step, record)
        if series.is_over(step.now):
            await self.close(step, series)
        elif record.round < len(series.puzzles):
            return await self._deal_round(step, series, record)
        return await self.show(step, record, record.game, record.board.number)

    def games_deadline(self, series: Series) -> int:
        return int(series.notes["ends_at"])

    async def note_misses(self, step: Step, record: Record, count: int) -> None:
        entrant = await entrant_of(step, record)
        series = await series_of(step, record)
        await self._count(step, series, entrant._replace(misses=entrant.misses + count))

    async def record_end(self, step: Step, record: Record) -> Record:
        game, series = record.game, await series_of(step, record)
        if series.is_over(step.now):
            return record
        entrant = await entrant_of(step, record)
        if game.status is Status.WON:
            await scoring.against_the_bot(step, record, tallied=False)
            solved = [*entrant.notes["solved"], record.round]
            entrant = entrant._replace(solved=len(solved)).noting(solved=solved)
        else:  # giving up must not be cheaper than losing
            entrant = entrant._replace(misses=entrant.misses + game.lives_left)
        entrant = entrant._replace(
            seconds=entrant.seconds + step.now - record.notes["began"],
            finished=int(record.round == len(series.puzzles)),
        )
        await self._count(step, series, entrant)
        if entrant.finished and len(set(await stored.headcount(step.tx, series.id))) == 1:
            await self._end_at(step, series, min(series.deadline, step.now + _LAST_CALL_SECONDS))
        return record

    async def ending(self, step: Step, record: Record) -> RaceSoFar:
        won = record.game.status is Status.WON
        return RaceSoFar(
            await scoring.earnings(step.tx, record) if won else Earnings([], 0),
            await entrant_of(step, record),
            (await series_of(step, record)).is_over(step.now),
        )

    async def check_may_close(self, step: Step, series: Series) -> None:
        actor = step.actor
        if not (actor.user_id == series.starter or actor.moderates or series.is_over(step.now)):
            raise Refusal("race.not_yours")

    async def close(self, step: Step, series: Series) -> Series:
        if series.ended:
            return series
        await games.close_series(step.tx, series.id, step.now)
        await timers.cancel(step.tx, Due.SERIES, series.id)
        await step.redraw(Due.REDRAW_POST, series.id, series)
        return await end_series(step, series)

    async def post(self, step: Step, series: Series) -> Post:
        named = sorted(await stored.named_entrants(step.tx, series.id), key=lambda e: _rank(e[0]))
        entrants = [entrant for entrant, _ in named]
        ranks = places(map(_rank, entrants))
        solvers = Counter(number for entrant in entrants for number in entrant.notes["solved"])
        blocked = await servers.blocked_words(step.tx, series.guild_id)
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

    async def _deal_round(self, step: Step, series: Series, last: Record | None) -> Turn:
        game = Game(series.puzzles[last.round if last else 0], series.rules, step.actor.user_id)
        return await self.deal_own(
            step, series, game, last, rounds=len(series.puzzles), began=step.now
        )

    async def _count(self, step: Step, series: Series, entrant: Entrant) -> None:
        await stored.save_entrant(step.tx, series, entrant)
        await step.redraw(Due.REDRAW_POST, series.id, series)

    async def _end_at(self, step: Step, series: Series, deadline: int) -> None:
        if deadline != series.deadline:
            await stored.save(step.tx, series._replace(deadline=deadline))
            await step.set_timer(Due.SERIES, series.id, series, deadline)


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
