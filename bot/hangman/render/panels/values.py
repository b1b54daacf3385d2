"""A setting's name and value in words."""

from collections.abc import Callable
from typing import Any

from hangman.admin.setting_table import Kind, Setting
from hangman.languages import LANGUAGES
from hangman.model.calendar import DAY_MINUTES, zone_label
from hangman.model.settings import EVERY_DAY
from hangman.render.catalogue import Catalogue
from hangman.render.markdown import plain

WEEK = range(7)


def name_of(setting: Setting, say: Catalogue) -> str:
    return say(f"setting.{setting.name}")


def about(setting: Setting, say: Catalogue) -> str:
    return say(setting.about or f"option.{setting.name}")


def line(setting: Setting, value: Any, say: Catalogue) -> str:
    """Such as "Lives: 4", as Markdown."""
    return say("panel.line", name=name_of(setting, say), value=worded(setting, value, say))


def worded(setting: Setting, value: Any, say: Catalogue) -> str:
    if value is None:
        return say(setting.unset)
    wordings: dict[Kind, Callable[[], str]] = {
        Kind.SWITCH: lambda: say("settings.on") if value else say("settings.off"),
        Kind.CHOICE: lambda: say(setting.choices[value]),
        Kind.LANGUAGE: lambda: LANGUAGES[value].name,
        Kind.LIVES: lambda: str(value),
        Kind.PACK: lambda: plain(value),
        Kind.ROLE: lambda: f"<@&{value}>",
        Kind.TIME_OF_DAY: lambda: time_of_day(value),
        Kind.TIME_OF_WEEK: lambda: time_of_week(value, say),
        Kind.DAYS: lambda: _days(value, say),
        Kind.ZONE: lambda: plain(zone_label(value)),
    }
    return wordings[setting.kind]()


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def time_of_week(minutes: int, say: Catalogue) -> str:
    day, time = divmod(minutes, DAY_MINUTES)
    return f"{weekday(day, say)} {time_of_day(time)}"


def weekday(day: int, say: Catalogue) -> str:
    return LANGUAGES[say.language].weekdays[day]


def _days(mask: int, say: Catalogue) -> str:
    if mask == EVERY_DAY:
        return say("panel.every_day")
    return ", ".join(weekday(day, say) for day in WEEK if mask >> day & 1)
