"""A solo game."""

from hangman.model.scene import Scene
from hangman.render.catalogue import Catalogue
from hangman.render.markdown import mention
from hangman.render.modes.base import Appearance


class SoloLook(Appearance):
    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        return [*super().about(scene, say), say("board.solo", player=mention(scene.view.starter))]
