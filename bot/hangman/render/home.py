"""The welcome, and the home panel from which everything can be reached by tapping."""

from typing import NamedTuple

from hangman import solver
from hangman.model.calendar import ALL_TIME
from hangman.model.record import Choice
from hangman.play.home import Visitor
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import (
    Payload,
    Style,
    button,
    custom_id,
    layout,
    link_button,
    option,
    row,
)
from hangman.render.ways import menu_of_buttons, start_id, themes_id
from hangman.words import bundled

_TEAMS = 2
_BUTTONS_ACROSS = 3


class Surroundings(NamedTuple):
    """What works where the panel is opened."""

    has_standings: bool
    """It is a server or a chat between friends."""
    has_audience: bool
    """Others see the bot's replies there."""
    is_installed: bool
    """It is a server that has added the bot, or at least its commands."""
    is_member: bool
    support_url: str | None = None
    privacy_url: str | None = None


def welcome(say: Catalogue) -> Payload:
    """Its buttons hold no state and no language, so they follow the server's settings for ever."""
    more = button(say("home.more"), custom_id("home"))
    set_up = button(say("home.set_up"), custom_id("setup"))
    return layout(say("welcome"), row(*_play_and_daily(Choice(), say)), row(set_up, more))


def home(visitor: Visitor, here: Surroundings, language: str | None) -> Payload:
    """`language` is one that was picked on the panel. Its games are then in that language."""
    say, choice = catalogue(language or visitor.language), Choice(language=language)
    lines = [
        "### " + say("home.title"),
        say("home.rules"),
        say("home.points") if here.has_standings else say("home.hint"),
    ]
    if visitor.words_due:
        lines.append("📚 " + say("home.due", count=visitor.words_due))
    if visitor.reads_plain:
        lines.append(say("home.plain_is_on"))
    race = button(say("race.title"), start_id("race", choice))
    plain_id = custom_id("plain", int(not visitor.reads_plain), language or "")
    plain_style = Style.SUCCESS if visitor.reads_plain else Style.SECONDARY
    links = [(say("home.support"), here.support_url), (say("home.privacy"), here.privacy_url)]
    others = [
        *_managing(visitor, here, say),
        button(say("button.plain_board"), plain_id, plain_style),
        *(link_button(label, url) for label, url in links if url),
    ]
    rows = [
        [*_play_and_daily(choice, say), *[race] * here.has_audience],
        [
            button(say("home.survival"), start_id("survival", choice)),
            button(say("home.study"), custom_id("study")),
            button(say("home.score"), custom_id("score")),
        ],
        [menu_of_buttons(say("home.ways"), _ways(here, choice, say) + _tools(here, say))],
        *(others[at : at + _BUTTONS_ACROSS] for at in range(0, len(others), _BUTTONS_ACROSS)),
    ]
    return layout("\n".join(lines), *(row(*controls) for controls in rows))


def _play_and_daily(choice: Choice, say: Catalogue) -> list[Payload]:
    return [
        button(say("button.play"), start_id("shared", choice), Style.PRIMARY),
        button(say("home.daily"), start_id("daily", choice)),
    ]


def _ways(here: Surroundings, choice: Choice, say: Catalogue) -> list[Payload]:
    language = say.language
    targets = {
        "theme": themes_id("shared", choice),
        "solo": here.has_standings and start_id("solo", choice),
        "match": start_id("match", choice),
        "teams": here.has_audience and start_id("race", choice._replace(teams=_TEAMS)),
        "quiz": here.has_audience and themes_id("race", choice._replace(clues=True)),
        "host": here.has_audience and custom_id("host", language),
        "challenge": solver.available(language) and custom_id("challenge", language),
        "missed": custom_id("days", choice.language or ""),
        **{
            rules: start_id("shared", choice._replace(rules=rules))
            for rules, pack in bundled.PRESET_PACKS.items()
            if pack in bundled.packs(language)
        },
        "language": custom_id("languages"),
    }
    return [_way(name, target, say) for name, target in targets.items() if target]


def _tools(here: Surroundings, say: Catalogue) -> list[Payload]:
    targets = {
        "leaderboard": here.has_standings and custom_id("leaders", "points", ALL_TIME),
        "board": custom_id("board"),
        "stop": custom_id("stop"),
        "forget": custom_id("leave"),
    }
    return [_way(name, target, say) for name, target in targets.items() if target]


def _way(name: str, target: object, say: Catalogue) -> Payload:
    return option(say(f"way.{name}"), target, say(f"way.{name}.about"))


def _managing(visitor: Visitor, here: Surroundings, say: Catalogue) -> list[Payload]:
    runs_channel = visitor.manages and here.is_member
    offers = [
        (runs_channel, say("home.set_up"), "setup"),
        (visitor.manages and here.is_installed, say("home.settings"), "settings"),
        (visitor.manages and here.is_installed, say("home.channel"), "channel"),
        (visitor.teaches and here.is_installed, say("home.packs"), "packs"),
    ]
    return [button(label, custom_id(action)) for may, label, action in offers if may]
