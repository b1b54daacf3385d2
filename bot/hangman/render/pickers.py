"""Private lists to pick a theme, a missed day or a language from."""

import math
from collections.abc import Mapping

from hangman.languages import LANGUAGES
from hangman.model.record import Choice
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, custom_id, layout, menu, option, row
from hangman.render.markdown import fit
from hangman.render.ways import menu_of_buttons, written

_MENU_OPTIONS = 25
_SPAN_END = 16


def themes(titles: Mapping[str, str], mode: str, choice: Choice, say: Catalogue) -> Payload:
    in_order = dict(sorted(titles.items(), key=lambda theme: theme[1].casefold()))
    menu_id = custom_id("theme", mode, written(choice))
    return layout(say("pick.theme"), *menus(menu_id, in_order))


def missed_days(days: Mapping[str, str], language: str, say: Catalogue) -> Payload:
    if not days:
        return layout(say("pick.no_day"))
    text = f"{say('pick.day')}\n-# {say('daily.past')}"
    return layout(text, *menus(custom_id("day", language), days))


def languages(say: Catalogue) -> Payload:
    options = [option(each.name, custom_id("home", code)) for code, each in LANGUAGES.items()]
    return layout(say("way.language.about"), row(menu_of_buttons(say("way.language"), options)))


def menus(menu_id: str, labels: Mapping[str, str]) -> list[Payload]:
    """Rows of as many equal menus as the values need, each named by its first and last label."""
    options = [option(label, value) for value, label in labels.items()]
    size = math.ceil(len(options) / math.ceil(len(options) / _MENU_OPTIONS))
    rows = []
    for start in range(0, len(options), size):
        part = options[start : start + size]
        span = " – ".join(fit(part[end]["label"], _SPAN_END) for end in (0, -1))
        rows.append(row(menu(f"{menu_id}:{start}", span, part)))
    return rows
