"""Ids of the controls that start a game. Each holds the mode and all of a Choice but its pack."""

from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.rules import PRESETS
from hangman.languages import LANGUAGES
from hangman.model.record import Choice
from hangman.render.components import Payload, custom_id, menu

MENU_OF_BUTTONS = custom_id("menu", "")
CHOICE = "({})".format(
    ",".join(
        [
            *(f"(?:{'|'.join(names)})?" for names in (PRESETS, DIFFICULTIES, LANGUAGES)),
            *("[0-9]{0,2}", "[0-9]{0,3}", "[2-4]?", "[01]?"),
        ]
    )
)
"""The pattern of what `written` makes."""


def menu_of_buttons(placeholder: str, options: list[Payload], subject: int = 0) -> Payload:
    """A menu whose values are ids: picking an option is pressing a button with that id."""
    return menu(f"{MENU_OF_BUTTONS}{subject}", placeholder, options)


def start_id(mode: str, choice: Choice) -> str:
    return custom_id("go", mode, written(choice))


def themes_id(mode: str, choice: Choice) -> str:
    """Opens the list of themes, from which the game is started."""
    return custom_id("themes", mode, written(choice))


def written(choice: Choice) -> str:
    names = [choice.rules, choice.difficulty, choice.language]
    fields = [str(each or "") for each in (*names, choice.rounds, choice.seconds, choice.teams)]
    return ",".join([*fields, "" if choice.clues is None else f"{choice.clues:d}"])


def read(text: str) -> Choice:
    rules, difficulty, language, rounds, seconds, teams, clues = text.split(",")
    return Choice(
        rules=rules or None,
        difficulty=difficulty or None,
        language=language or None,
        rounds=int(rounds or 0),
        seconds=int(seconds or 0),
        teams=int(teams or 0),
        clues=clues == "1" if clues else None,
    )
