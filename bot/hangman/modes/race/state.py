"""What a race, its racers and their games keep."""

from hangman.model.state import State


class RaceState(State):
    cut_by: int = 0
    """How many seconds early it is to end, since everyone who has joined has finished."""
    starts_at: int = 0
    """For a game night, which can be joined before it starts."""


class RacerState(State):
    solved: tuple[int, ...] = ()
    """The numbers of the rounds."""
    unranked: bool = False
    """They had joined before, and were forgotten, so they may have seen the puzzles."""


class RaceRound(State):
    rounds: int
    team: int = 0
    unranked: bool = False
    place: int = 0
    """The racer's, once the race is over."""
    team_place: int = 0
