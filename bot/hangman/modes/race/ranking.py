"""Placing racers and teams."""

from collections.abc import Sequence
from typing import NamedTuple

from hangman.model.scores import places
from hangman.model.series import Entrant
from hangman.modes.race.state import RacerState

COUNTED_MEMBERS = 3


class Runner(NamedTuple):
    place: int
    """0 for one who is unranked."""
    entrant: Entrant
    name: str


class Team(NamedTuple):
    """Its figures are the sums of its best members', so that nobody's joining can lower it."""

    number: int
    members: int
    solved: int
    misses: int
    seconds: int
    place: int = 0


def rank_runners(named: Sequence[tuple[Entrant, str]]) -> list[Runner]:
    """Best first, and then the unranked."""
    ordered = sorted(named, key=lambda each: _best_first(each[0]))
    unranked = {entrant.user_id for entrant, _ in named if RacerState.of(entrant).unranked}
    ranked = [each for each in ordered if each[0].user_id not in unranked]
    ranks = places(_best_first(entrant) for entrant, _ in ranked)
    return [
        *(Runner(place, *each) for place, each in zip(ranks, ranked, strict=True)),
        *(Runner(0, *each) for each in ordered if each[0].user_id in unranked),
    ]


def rank_teams(runners: Sequence[Runner], count: int) -> list[Team]:
    """`runners` come best first. A team that nobody has joined has no place."""
    teams = [_team(number, runners) for number in range(1, count + 1)]
    joined = sorted((team for team in teams if team.members), key=_best_first)
    ranks = places(map(_best_first, joined))
    return [team._replace(place=place) for place, team in zip(ranks, joined, strict=True)]


def _team(number: int, runners: Sequence[Runner]) -> Team:
    members = [each.entrant for each in runners if each.place and each.entrant.team == number]
    # One who has solved nothing would add only misses.
    best = [member for member in members if member.solved][:COUNTED_MEMBERS]
    return Team(
        number=number,
        members=len(members),
        solved=sum(member.solved for member in best),
        misses=sum(member.misses for member in best),
        seconds=sum(member.seconds for member in best),
    )


def _best_first(each: Entrant | Team) -> tuple[int, int, int]:
    return -each.solved, each.misses, each.seconds
