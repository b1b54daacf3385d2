"""The screen that changes one setting.

Its menus have the ids `hm:set:<scope>:<name>:<number>`. Its buttons and its form end in a word.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

from hangman.admin.setting_table import Kind, Scope, Setting, default_of
from hangman.engine.rules import MAX_LIVES, MIN_LIVES
from hangman.languages import LANGUAGES
from hangman.model import calendar
from hangman.model.calendar import DAY_MINUTES
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import (
    MAX_OPTIONS,
    Payload,
    Style,
    button,
    custom_id,
    field,
    form,
    layout,
    menu,
    option,
    role_select,
    row,
)
from hangman.render.markdown import plain
from hangman.render.panels import values
from hangman.render.panels.overview import Summary, back_button, panel, scope_of

USUAL_NIGHT = 4 * DAY_MINUTES + 20 * 60
MAX_TYPED = 60
TYPED_EXAMPLES = {
    Kind.TIME_OF_DAY: "example.time_of_day",
    Kind.TIME_OF_WEEK: "example.time_of_week",
    Kind.ZONE: "example.zone",
}
"""The kinds whose menus cannot hold every value, so that one can also be typed."""
_CLEARING_LABELS = {
    Kind.ROLE: "button.no_role",
    Kind.TIME_OF_DAY: "button.turn_off",
    Kind.TIME_OF_WEEK: "button.turn_off",
}


def editor(summary: Summary, setting: Setting, packs: Mapping[str, str], now: int) -> Payload:
    """`packs` are the titles to choose from, by name."""
    say, scope = catalogue(summary.language), scope_of(summary)
    value, prefix = summary.values[setting.name], custom_id("set", scope, setting.name)
    text = f"**{values.line(setting, value, say)}**\n{values.about(setting, say)}"
    menus = [
        row(_identified(each, f"{prefix}:{number}"))
        for number, each in enumerate(_menus(setting, value, packs, now, say))
    ]
    return layout(text, *menus, row(*_buttons(scope, setting, value, say)))


def typing_form(scope: Scope, setting: Setting, typed: str, say: Catalogue) -> Payload:
    name, example = values.name_of(setting, say), say(TYPED_EXAMPLES[setting.kind])
    box = field("value", name, MAX_TYPED, typed, description=example)
    return form(custom_id("set", scope, setting.name, "form"), name, box)


def zone_question(summary: Summary, typed: str, zones: Sequence[str], now: int) -> Payload:
    """The panel, asking for the time zone. `zones` are those that what was `typed` may mean."""
    say, scope = catalogue(summary.language), scope_of(summary)
    prefix = custom_id("set", scope, "timezone")
    question = say("panel.which_zone")
    if typed:
        question = f"{say('panel.unsure_of_zone', name=plain(typed))} {question}"
    options = _zone_options(zones[:MAX_OPTIONS] or calendar.COMMON_ZONES, "", now)
    choices = _identified(menu("", say("setting.timezone"), options), f"{prefix}:0")
    retype = button(say("button.type_city"), f"{prefix}:type")
    return panel(summary, "⚠️ " + question, row(choices), row(retype, back_button(scope, say)))


def hour_options(chosen: int | None, day: int = 0) -> list[Payload]:
    """A day's whole hours, and the time that is chosen, in minutes from Monday."""
    times = {day * DAY_MINUTES + 60 * hour for hour in range(24)}
    times |= set() if chosen is None else {chosen}
    return [
        option(values.time_of_day(time % DAY_MINUTES), time, selected=time == chosen)
        for time in sorted(times)
    ]


def day_options(mask: int, say: Catalogue) -> list[Payload]:
    return [
        option(values.weekday(day, say), day, selected=bool(mask >> day & 1)) for day in values.WEEK
    ]


def listed_values(setting: Setting) -> Iterable[Any]:
    """Every value of a setting that has only a few."""
    few = {Kind.LANGUAGE: LANGUAGES, Kind.LIVES: range(MIN_LIVES, MAX_LIVES + 1)}
    return few.get(setting.kind, setting.choices)


def _identified(made: Payload, menu_id: str) -> Payload:
    """Menus are numbered by position, and the demo keeps what was picked under that number."""
    return made | {"custom_id": menu_id, "id": crc32(menu_id.encode()) >> 2}


def _menus(
    setting: Setting, value: Any, packs: Mapping[str, str], now: int, say: Catalogue
) -> list[Payload]:
    name = values.name_of(setting, say)
    match setting.kind:
        case Kind.SWITCH:
            return []
        case Kind.ROLE:
            chosen = role_select("", value, required=True) | {"placeholder": name}
            del chosen["required"]  # only forms have it
            return [chosen]
        case Kind.PACK:
            return _pack_menus(packs, value)
        case Kind.TIME_OF_DAY:
            return [menu("", say("panel.time"), hour_options(value))]
        case Kind.TIME_OF_WEEK:
            return _week_menus(value, say)
        case Kind.DAYS:
            return [menu("", name, day_options(value, say)) | {"max_values": len(values.WEEK)}]
        case Kind.ZONE:
            return [menu("", name, _zone_options(calendar.COMMON_ZONES, value, now))]
    options = [
        option(values.worded(setting, each, say), each, selected=each == value)
        for each in listed_values(setting)
    ]
    return [menu("", name, options)]


def _pack_menus(packs: Mapping[str, str], chosen_title: str | None) -> list[Payload]:
    """As many menus as it takes, each named by its first and last title."""
    options = [option(title, name, selected=title == chosen_title) for name, title in packs.items()]
    options.sort(key=lambda each: calendar.place_key(each["label"]))
    parts = [options[start : start + MAX_OPTIONS] for start in range(0, len(options), MAX_OPTIONS)]
    return [menu("", f"{part[0]['label']} – {part[-1]['label']}", part) for part in parts]


def _week_menus(chosen: int | None, say: Catalogue) -> list[Payload]:
    """One for the day and one for the time. Each keeps the other's half of the value."""
    day, time = divmod(USUAL_NIGHT if chosen is None else chosen, DAY_MINUTES)
    days = [
        option(values.weekday(each, say), at, selected=at == chosen)
        for each, at in enumerate(range(time, len(values.WEEK) * DAY_MINUTES, DAY_MINUTES))
    ]
    return [
        menu("", say("panel.day"), days),
        menu("", say("panel.time"), hour_options(chosen, day)),
    ]


def _zone_options(zones: Sequence[str], chosen: str, now: int) -> list[Payload]:
    return [
        option(calendar.zone_label(z), z, calendar.offset_label(z, now), selected=z == chosen)
        for z in zones
    ]


def _buttons(scope: Scope, setting: Setting, value: Any, say: Catalogue) -> list[Payload]:
    prefix, buttons = custom_id("set", scope, setting.name), []
    if setting.kind is Kind.SWITCH:
        label, word = ("button.turn_off", "off") if value else ("button.turn_on", "on")
        buttons.append(button(say(label), f"{prefix}:{word}", Style.PRIMARY))
    elif value != default_of(scope, setting.name):
        label = _CLEARING_LABELS.get(setting.kind, "button.use_default")
        buttons.append(button(say(label), f"{prefix}:default"))
    if setting.kind in TYPED_EXAMPLES:
        label = "button.type_city" if setting.kind is Kind.ZONE else "button.type_time"
        buttons.append(button(say(label), f"{prefix}:type"))
    return [*buttons, back_button(scope, say)]
