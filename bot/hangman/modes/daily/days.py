"""Which of the last days a member means, as people type dates."""

import re
from datetime import date, timedelta
from itertools import permutations

from hangman.engine.alphabet import without_accents
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.languages import DEFAULT_LANGUAGE, LANGUAGES, Language

DAYS_KEPT = 30
_SHORTEST_NAME = 3
"""Anything shorter, such as "of" or the "th" of 5th, says nothing."""


def past_days(today: date) -> list[date]:
    return [today - timedelta(days=back) for back in range(1, DAYS_KEPT + 1)]


def day_meant(typed: str, today: date, languages: list[str]) -> date:
    """So few days are possible that 12/25 and 25.12. can be told apart without guessing."""
    text = without_accents(tidy(typed)[:60]).replace("ʼ", "")
    numbers = list(map(int, re.findall(r"[0-9]+", text)))
    words = [w for w in re.findall(r"[^\W\d]+(?:[-'’][^\W\d]+)?", text) if len(w) >= _SHORTEST_NAME]
    known = [LANGUAGES[code] for code in (*languages, DEFAULT_LANGUAGE)]
    fitting = [
        day
        for day in (today, *past_days(today))
        if _has_numbers(day, numbers)
        and any(
            all(_names(word, day, today, each, bool(numbers)) for word in words) for each in known
        )
    ]
    # A weekday alone is the latest one.
    if len(fitting) == 1 or (fitting and words and not numbers):
        return fitting[0]
    raise Refusal(
        "daily.bad_day",
        text=tidy(typed)[:40],
        days=DAYS_KEPT,
        example=str(today - timedelta(days=1)),
    )


def _has_numbers(day: date, numbers: list[int]) -> bool:
    if len(numbers) == 3 and numbers[0] > 31:  # a year in front fixes the order
        return numbers == [day.year, day.month, day.day]
    if len(numbers) == 3 or (len(numbers) == 2 and numbers[-1] > 31):
        return numbers[-1] in (day.year, day.year % 100) and _has_numbers(day, numbers[:-1])
    return tuple(numbers) in ((), (day.day,), *permutations((day.day, day.month)))


def _names(word: str, day: date, today: date, language: Language, has_number: bool) -> bool:
    """Whether a word is the day's weekday, its month beside a number, or "yesterday"."""
    names = [*language.weekdays, *language.months, language.yesterday]
    # A name may be cut short, or have another ending.
    shared = [_alike_at_start(word, without_accents(name)) for name in names]
    places = [day.weekday(), *[6 + day.month] * has_number, *[-1] * ((today - day).days == 1)]
    return any(shared[place] == max(shared) >= _SHORTEST_NAME for place in places)


def _alike_at_start(one: str, other: str) -> int:
    return max(length for length in range(len(one) + 1) if other.startswith(one[:length]))
