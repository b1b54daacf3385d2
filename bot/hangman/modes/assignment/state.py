"""What an assignment, its pupils and their games keep."""

from typing import NamedTuple

from hangman.engine import knowing
from hangman.engine.game import Game, Status
from hangman.model.state import State

_MOST_WRONG_ANSWERS = 10
_LONGEST_WRONG_ANSWER = 120


class WordResult(NamedTuple):
    """One pupil's work on one word. It is stored by position, so a new field goes last."""

    solved: int = 0
    attempts: int = 0
    misses: int = 0
    misspelt: str = ""
    first_try: int | None = None
    """1 if it was right first time. None until that is settled, and in what 1.1 stored."""
    wrong_answers: tuple[str, ...] = ()
    worked_at: int = 0
    """Lateness is worked out from this, so that extending the date excuses what it covers."""

    @property
    def is_unrecorded(self) -> bool:
        """It was played before first tries were kept."""
        return self.first_try is None and self.attempts > 0

    @property
    def gave_trouble(self) -> bool:
        return bool(self.first_try == 0 or self.misses or self.misspelt) or self.failures > 0

    @property
    def failures(self) -> int:
        return self.attempts - self.solved

    def is_late(self, due: int) -> bool:
        return self.worked_at >= due

    def with_board(self, game: Game, at: int, *, spoiled: bool = False) -> "WordResult":
        """Add a finished board, or the misses so far of an open one."""
        if not (game.over or game.misses):
            return self
        typed = [each[:_LONGEST_WRONG_ANSWER] for each in knowing.wrong_answers(game)]
        return WordResult(
            solved=int(game.status is Status.WON),
            attempts=self.attempts + game.over,
            misses=self.misses + game.counted_misses,
            misspelt=knowing.correction(game),
            first_try=int(knowing.right_first_time(game) and not (spoiled or self.gave_trouble)),
            wrong_answers=tuple(dict.fromkeys([*self.wrong_answers, *typed]))[:_MOST_WRONG_ANSWERS],
            worked_at=at,
        )


class AssignmentState(State):
    title: str
    left_out: int = 0
    """How many of the pack's words were blocked when it was set."""
    set_at: int = 0
    channel_name: str = ""
    """For suggestions and spreadsheets, where a channel cannot be mentioned."""


class PupilState(State):
    """Words are known by their place in the assignment's list."""

    queue: tuple[int, ...] = ()
    """The words still to be solved."""
    results: tuple[WordResult, ...] | None = None
    """Empty until the first. None for a teacher, or a member who has only come to practise."""
    practice: tuple[int, ...] = ()
    second_start: bool = False
    """They had started before, and were forgotten."""
    spoiled: tuple[int, ...] = ()
    """Words got wrong in practice. If the assignment is reopened, their first try is gone."""

    def results_for(self, words: int) -> list[WordResult]:
        return list(self.results or [WordResult()] * words)


class WordState(State):
    word: int
    practice: bool
    left: int
    set_at: int = 0
    """Of the assignment, to tell it from another of the same pack."""
