"""Days, weeks and months in a server's time zone."""

from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from hangman.storage.scores import ALL_TIME

PERIODS = ("week", "month", ALL_TIME)


def today(now: int, zone: str) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).date()


def midnight(day: date, zone: str) -> int:
    return int(datetime.combine(day, time(), ZoneInfo(zone)).timestamp())


def period_key(period: str, day: date) -> str:
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    return f"{day:%Y-%m}" if period == "month" else ALL_TIME


def first_day(period: str, day: date) -> date:
    return day - timedelta(days=day.weekday()) if period == "week" else day.replace(day=1)


def streaks(solved: dict[str, bool], day: date) -> tuple[int, int]:
    """The current and the best run of solved days. Today's being unplayed breaks nothing yet."""
    runs: dict[date, int] = {}
    for played in sorted(map(date.fromisoformat, solved)):
        before = runs.get(played - timedelta(days=1), 0)
        runs[played] = before + 1 if solved[played.isoformat()] else 0
    latest = max(runs, default=day)
    current = runs.get(latest, 0) if (day - latest).days <= 1 else 0
    return current, max(runs.values(), default=0)


def find_zones(typed: str) -> list[str]:
    """Time zones by part of their name. An exact name or city is the only match."""
    wanted = typed.strip().replace(" ", "_").casefold()
    zones = _zones()
    exact = [zone for zone in zones if zone.casefold() == wanted]
    cities = [zone for zone in zones if zone.casefold().endswith("/" + wanted)]
    return exact or cities or [zone for zone in zones if wanted in zone.casefold()]


@cache
def _zones() -> list[str]:
    # These two are files of the host, and would not survive a move to another.
    return sorted(available_timezones() - {"localtime", "Factory"})
