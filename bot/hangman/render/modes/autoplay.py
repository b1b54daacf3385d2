"""A game that the clock dealt."""

from hangman.model.scene import Scene
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload
from hangman.render.modes.base import Appearance, review_button


class AutoplayLook(Appearance):
    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        if "autoplay_at" in scene.notes:
            return review_button(scene, say)
        return super().buttons(scene, say)
