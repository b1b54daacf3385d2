"""The menu on a finished board."""

from hangman.engine.puzzle import DIFFICULTIES
from hangman.model.record import Choice
from hangman.model.scene import Scene
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, custom_id, option
from hangman.render.ways import start_id, themes_id


def another_theme(scene: Scene, say: Catalogue, mode: str = "shared") -> Payload:
    # A difficulty is not kept, since the new theme may have no puzzle of it.
    choice = scene.choice._replace(rules=None, difficulty=None)
    return option(say("next.theme"), themes_id(mode, choice))


def other_levels(scene: Scene, say: Catalogue) -> list[Payload]:
    """A rematch one level up, and one level down, where there is such a level."""
    level = DIFFICULTIES.index(scene.choice.difficulty or scene.view.difficulty)
    return [
        option(label, custom_id("level", scene.game_id, DIFFICULTIES[to]))
        for label, to in ((say("next.harder"), level + 1), (say("next.easier"), level - 1))
        if 0 <= to < len(DIFFICULTIES)
    ]


def other_games(scene: Scene, say: Catalogue, *, daily: bool = True) -> list[Payload]:
    choice = Choice(language=scene.choice.language)
    return [
        *[option(say("next.race"), start_id("race", choice))] * (not scene.flags.alone),
        option(say("next.daily"), start_id("daily", choice))
        if daily
        else option(say("way.missed"), custom_id("days", choice.language or "")),
        option(say("home.ways"), custom_id("home")),
    ]
