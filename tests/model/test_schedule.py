import pytest

from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGES
from hangman.model.calendar import DAY_MINUTES
from hangman.model.schedule import time_of_day, time_of_week

TIMES = {
    "00:00": ["0", "00:00", "12am", "midnight"],
    "09:00": ["9", "09:00", "9am", " 9 A.M. ", "9h", "9 Uhr", "0900", "09:00:00"],
    "09:30": ["9:30", "9.30", "9h30", "930", "9 30", "9:30 am"],
    "12:00": ["12", "12pm", "Noon"],
    "21:05": ["21:05", "9:05pm", "9.05 p", "21h05", "21:05h"],
}


def clock(minutes):
    return "{:02}:{:02}".format(*divmod(minutes % DAY_MINUTES, 60))


@pytest.mark.parametrize("meant", TIMES)
def test_a_time_as_people_type_it(meant):
    for typed in TIMES[meant]:
        assert clock(time_of_day(typed)) == meant, typed
        if meant > "10" or (typed.startswith("0") and typed != "0") or "m" in typed.lower():
            for night in (f"fri {typed}", f"{typed} Fridays"):
                minutes = time_of_week(night, "en")
                assert (minutes // DAY_MINUTES, clock(minutes)) == (4, meant), night


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_weekday_before_or_after_its_time_and_in_english_too(language):
    for names in (LANGUAGES[language].weekdays, LANGUAGES["en"].weekdays):
        for day, name in enumerate(names):
            for typed in (f"{name} 08:15", f"08:15 {name.lower()}"):
                assert time_of_week(typed, language) == day * DAY_MINUTES + 495, typed


@pytest.mark.parametrize(
    ("typed", "language", "day"),
    [
        ("Sat, 8 p.m.", "en", 5),
        ("fri20:00", "en", 4),
        ("miercoles 20:00", "es", 2),
        ("sexta-feira 20h", "pt", 4),
        ("freitags 20 Uhr", "de", 4),
        ("fri 20:00", "de", 4),
        ("пятница 20:00", "ru", 4),
        ("пт 20ч", "ru", 4),
        ("cmt 20:00", "tr", 5),
        ("SALI 20.00", "tr", 1),
    ],
)
def test_a_night_as_people_type_it(typed, language, day):
    assert time_of_week(typed, language) == day * DAY_MINUTES + 20 * 60


def test_off():
    assert time_of_day(" OFF") is time_of_week("Désactivé", "fr") is None


@pytest.mark.parametrize("typed", ["", "24:00", "9:75", "13pm", "0am", "soon", "9 10 11", "-9"])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(Refusal, match="bad_time"):
        time_of_day(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "fri",
        "20:00",
        "s 20:00",
        "mon-fri 20:00",
        "fri 25:00",
        "fri 20:75",
        "fri 20:00 21:00",
        "Friday night at 8",
        "vendredi 8h du soir",
        "Friday 8pm EST",
        "we play at 8pm",
        "fri 8",
        "fri 8:30",
    ],
)
def test_what_is_no_single_night_is_refused(typed):
    with pytest.raises(Refusal, match="bad_night"):
        time_of_week(typed, "en")
