"""Times of day and of the week, as people type them."""

import re

from hangman.engine.alphabet import without_accents
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.languages import LANGUAGES
from hangman.model.calendar import DAY_MINUTES

_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?: ?[:.h]? ?(?P<minute>[0-5][0-9])(?::00)?)?(?![0-9])"
    r"(?: ?(?:(?P<half>[ap])(?:\.? ?m)?\.?|h|uhr)(?!\w))?|(?P<named>noon|midnight)"
)
_SHORTEST_STEM = 4
_SHORTEST_DAY_NAME = 2


def time_of_day(typed: str) -> int | None:
    """Minutes after midnight, or None for "off"."""
    text = tidy(typed).casefold()
    if _means_off(text):
        return None
    if (minutes := _minutes(_TIME.fullmatch(text))) is None:
        raise Refusal("channel.bad_time", text=text[:40])
    return minutes


def time_of_week(typed: str, language: str) -> int | None:
    """Minutes after the midnight that begins Monday, or None for "off"."""
    text = tidy(typed).casefold()
    if _means_off(text):
        return None
    minutes = _minutes(_TIME.search(text))
    words = re.findall(r"\w+", without_accents(_TIME.sub(" ", text, count=1)))
    # English is understood everywhere, since the examples are in it.
    days = _days_named(words, language) or _days_named(words, "en")
    if minutes is None or len(days) != 1 or not all(map(str.isalpha, words)):
        raise Refusal("channel.bad_night", text=text[:40])
    return days.pop() * DAY_MINUTES + minutes


def _days_named(words: list[str], language: str) -> set[int]:
    names = [without_accents(name.casefold()) for name in LANGUAGES[language].weekdays]
    abbreviations = [word for word in words if len(word) >= _SHORTEST_DAY_NAME]
    # A plural, or a case such as the one that follows "on", changes the last letter.
    stems = [word[:-1] for word in words if len(word) > _SHORTEST_STEM]
    return {day for day, name in enumerate(names) if {name, f"{name}s"} & set(words)} or {
        day for day, name in enumerate(names) if name.startswith((*abbreviations, *stems))
    }


def _means_off(text: str) -> bool:
    return text in ("off", "no", "none", "never", "false")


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
