"""Times of day and of the week, as people type them."""

import re

from hangman.engine.alphabet import without_accents
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.languages import LANGUAGES
from hangman.model.calendar import DAY_MINUTES

# A time is understood as any of the languages writes it, since none of them clash.
_MARK = "|".join(sorted({mark for each in LANGUAGES.values() for mark in each.hour_marks}))
_OFF = {word for each in LANGUAGES.values() for word in each.off}
_CLOCK = (
    rf"(?:(?P<hour>[0-9]{{1,2}})(?: ?(?:[:.]|{_MARK})? ?(?P<minute>[0-5][0-9])(?::00)?)?"
    rf"(?: ?(?:(?P<half>[ap])(?:\.? ?m)?\.?|{_MARK}))?|(?P<named>noon|midnight))"
)
_DAY = r"(?P<day>[^\W\d](?:[^\W\d]|[-'’‘`´]){1,20})\.?"
_TIME = re.compile(_CLOCK)
_DAY_AND_TIME = (re.compile(f"{_DAY},? ?{_CLOCK}"), re.compile(f"{_CLOCK},? {_DAY}"))


def time_of_day(typed: str) -> int | None:
    """Minutes after midnight, or None for "off"."""
    text = tidy(typed).casefold()
    if text in _OFF:
        return None
    if (minutes := _minutes(_TIME.fullmatch(text))) is None:
        raise Refusal("channel.bad_time", text=text[:40])
    return minutes


def time_of_week(typed: str, language: str) -> int | None:
    """Minutes after the midnight that begins Monday, or None for "off".

    It takes a day and a time and nothing else, since any other word could change the meaning.
    """
    text = tidy(typed).casefold()
    if text in _OFF:
        return None
    for found in filter(None, (pattern.fullmatch(text) for pattern in _DAY_AND_TIME)):
        # English is understood everywhere, since the examples are in it.
        days = _days_named(found["day"], language) or _days_named(found["day"], "en")
        minutes = _minutes(found)
        if len(days) == 1 and minutes is not None and not _could_be_evening(found):
            return days[0] * DAY_MINUTES + minutes
    raise Refusal("channel.bad_night", text=text[:40])


def _days_named(word: str, language: str) -> list[int]:
    """The day with that name or its plural, or else those whose names begin so."""
    word, names = _plain(word), list(map(_plain, LANGUAGES[language].weekdays))
    short = list(map(_plain, LANGUAGES[language].short_weekdays))
    exact = [
        day for day, name in enumerate(names) if word in (name, f"{name}s", *short[day : day + 1])
    ]
    return exact or [day for day, name in enumerate(names) if name.startswith(word)]


def _plain(name: str) -> str:
    return "".join(filter(str.isalpha, without_accents(name.casefold()).replace("ʼ", "")))


def _could_be_evening(found: re.Match[str]) -> bool:
    """Whoever writes "fri 8" or "fri 8:30" for a game night hardly means the morning."""
    if found["half"] or found["named"]:
        return False
    return len(found["hour"]) == 1 or (found["hour"] in ("10", "11") and not found["minute"])


def _minutes(found: re.Match[str] | None) -> int | None:
    if not found:
        return None
    if found["named"]:
        return 12 * 60 * (found["named"] == "noon")
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (found["half"] == "p")
    return hour * 60 + int(found["minute"] or 0) if hour < 24 else None
