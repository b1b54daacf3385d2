"""A solo game."""

from hangman.model.scene import Scene
from hangman.render.appearance import Appearance
from hangman.render.catalogue import Catalogue
from hangman.render.markdown import mention


class SoloAppearance(Appearance, mode="solo"):
    restarts_as = "solo"

    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        return [*super().about(scene, say), say("board.solo", player=mention(scene.view.starter))]
