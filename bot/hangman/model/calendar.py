"""Days, weeks and months in a server's time zone."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from hangman.engine.alphabet import without_accents

DAY = 86_400
DAY_MINUTES = 24 * 60
ALL_TIME = "all"
PERIODS = ("week", "month", ALL_TIME, "last_week", "last_month")
COMMON_ZONES = (
    *("Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Denver"),
    *("America/Mexico_City", "America/Chicago", "America/New_York", "America/Bogota"),
    *("America/Sao_Paulo", "America/Argentina/Buenos_Aires", "UTC", "Europe/London"),
    *("Europe/Paris", "Africa/Lagos", "Europe/Athens", "Africa/Johannesburg", "Europe/Istanbul"),
    *("Europe/Moscow", "Asia/Dubai", "Asia/Kolkata", "Asia/Jakarta", "Asia/Singapore"),
    *("Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)
"""As many as one menu holds, from west to east."""
_OFFSET = re.compile(
    r"(?:utc|gmt)?([+-])([0-9]{1,2})(?:[:.h]?(00|30|45)|[.,](5|75))?", re.IGNORECASE
)
_FRACTIONS = {"5": 30, "75": 45}
# The time zone database counts these the other way round from people.
_REVERSED = re.compile(r"Etc/GMT([+-][0-9]+)")
_OFFSET_MINUTES = range(-12 * 60, 14 * 60 + 1)
# People write these for a place, summer time included. The database's own EST and MST have none.
_ABBREVIATED = {
    "America/New_York": "ET EST EDT Eastern",
    "America/Chicago": "CT CST CDT Central",
    "America/Denver": "MT MST MDT Mountain",
    "America/Los_Angeles": "PT PST PDT Pacific",
    "America/Anchorage": "AKST AKDT",
    "America/Halifax": "AST ADT",
    "America/St_Johns": "NST NDT",
    "America/Sao_Paulo": "BRT",
    "America/Argentina/Buenos_Aires": "ART",
    "Pacific/Honolulu": "HST",
    "Pacific/Auckland": "NZT NZST NZDT",
    "Europe/London": "BST",
    "Europe/Lisbon": "WET WEST",
    "Europe/Paris": "CET CEST MET MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Europe/Istanbul": "TRT",
    "Europe/Moscow": "MSK",
    "Africa/Johannesburg": "SAST",
    "Africa/Lagos": "WAT",
    "Africa/Nairobi": "EAT",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST",
    "Asia/Jakarta": "WIB",
    "Asia/Singapore": "SGT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Manila": "PHT",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Sydney": "AET AEST AEDT",
}
_PLACES = {short: zone for zone, shorts in _ABBREVIATED.items() for short in shorts.lower().split()}


def today(now: int, zone: str) -> date:
    return local_time(now, zone).date()


def local_time(at: int, zone: str) -> datetime:
    return datetime.fromtimestamp(at, _rules_of(zone))


def moment(day: date, zone: str, minutes: int = 0) -> int:
    """A day's midnight, or a time on its clock. One that summer time skips comes an hour later."""
    return int(datetime.combine(day, time(*divmod(minutes, 60)), _rules_of(zone)).timestamp())


def period_key(period: str, day: date) -> str:
    if period.startswith("last_"):
        period = period.removeprefix("last_")
        day = first_day(period, day) - timedelta(days=1)
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    return f"{day:%Y-%m}" if period == "month" else ALL_TIME


def current_periods(day: date) -> list[str]:
    return [period_key(period, day) for period in ("week", "month", ALL_TIME)]


def first_day(period: str, day: date) -> date:
    return day - timedelta(days=day.weekday()) if period == "week" else day.replace(day=1)


def find_zones(typed: str) -> list[str]:
    """The zones that an offset, an abbreviation, a zone's name, a city or a country may mean."""
    if (minutes := _offset(typed)) is not None:
        return [_offset_name(minutes)] if minutes in _OFFSET_MINUTES else []
    wanted = typed.strip().replace(" ", "_").casefold()
    if wanted in _PLACES:
        return [_PLACES[wanted]]
    if exact := [zone for zone in _zones() if zone.casefold() == wanted]:
        return exact
    key = place_key(typed)
    return _zones_of_city(key) or [z for z in _places() if place_key(z.rpartition("/")[2]) == key]


def suggest_zones(typed: str) -> list[str]:
    """The zones that are meant or else, for a name half typed, those that contain it."""
    key = place_key(typed)
    if not key:
        return list(COMMON_ZONES)
    return find_zones(typed) or [zone for zone in _places() if key in place_key(zone)]


def place_key(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, without_accents(name.casefold()))).replace("ı", "i")


def zone_label(zone: str) -> str:
    found = _REVERSED.fullmatch(zone)
    return _offset_name(-60 * int(found[1])) if found else zone.replace("_", " ")


def offset_label(zone: str, now: int) -> str:
    """Such as UTC+02:00."""
    offset = datetime.fromtimestamp(now, _rules_of(zone)).utcoffset() or timedelta()
    return timezone(offset).tzname(None)


def _zones_of_city(key: str) -> list[str]:
    return [zone for zone, names in _cities().items() if f" {key} " in names and zone in _zones()]


@cache
def _cities() -> dict[str, str]:
    """By zone, the keys of its places between spaces. See scripts/build_cities.py."""
    lines = (files("hangman_data") / "cities.tsv").read_text(encoding="utf-8").splitlines()
    return {zone: f" {names} " for zone, _, names in (line.partition("\t") for line in lines)}


def _places() -> list[str]:
    return [zone for zone in _zones() if not _REVERSED.fullmatch(zone)]


def _offset(typed: str) -> int | None:
    found = _OFFSET.fullmatch("".join(typed.split()).replace("−", "-").replace("–", "-"))
    if not found:
        return None
    sign, hours, minutes, fraction = found.groups("0")
    return (int(hours) * 60 + int(minutes) + _FRACTIONS.get(fraction, 0)) * int(f"{sign}1")


def _offset_name(minutes: int) -> str:
    return timezone(timedelta(minutes=minutes)).tzname(None)


@cache
def _rules_of(zone: str) -> tzinfo:
    minutes = _offset(zone) if zone.startswith("UTC") else None
    return ZoneInfo(zone) if minutes is None else timezone(timedelta(minutes=minutes))


@cache
def _zones() -> list[str]:
    # These two are files of the host, and would not survive a move to another.
    return sorted(available_timezones() - {"localtime", "Factory"})
