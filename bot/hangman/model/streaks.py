"""Runs of daily puzzles solved."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from hangman.model import calendar


class PlayedDay(NamedTuple):
    day: date
    won: bool
    counts_from: int | None
    """When a win joins the streak, or None if it never does."""
    zone: str


class Run(NamedTuple):
    """A streak as it stood after a day."""

    day: date = date.min
    length: int = 0
    best: int = 0


def extended(run: Run, played: Iterable[PlayedDay], now: int) -> Run:
    solved: dict[date, bool] = {}
    for day, won, counts_from, _ in played:
        if day > run.day and counts_from is not None and counts_from <= now:
            solved[day] = won or solved.get(day, False)
    for day in sorted(solved):
        before = run.length if day - run.day == timedelta(days=1) else 0
        length = before + 1 if solved[day] else 0
        run = Run(day, length, max(run.best, length))
    return run


def current_and_best(run: Run, today: date) -> tuple[int, int]:
    """Today's being unplayed breaks nothing yet."""
    return (run.length if (today - run.day).days <= 1 else 0), run.best


def counts_from(day: date, zone: str, played: Iterable[PlayedDay], now: int) -> int | None:
    """When a result for a day may count, if ever.

    It is judged by the time zone of the member's last daily too. Moving west then cannot bring back
    a day that they missed, and a day reached by moving east waits until it has really come.
    """
    counted = [each for each in played if each.counts_from is not None and each.zone]
    home = max(counted).zone if counted else zone
    if day < max(calendar.today(now, zone), calendar.today(now, home)):
        return None
    return calendar.moment(day, home)
