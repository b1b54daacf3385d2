"""A game that the clock dealt."""

from hangman.model.scene import Scene
from hangman.render.appearance import Appearance, review_button
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload


class AutoplayAppearance(Appearance, mode="autoplay"):
    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        if scene.flags.autoplay_at:
            return review_button(scene, say)
        return super().buttons(scene, say)

    def next_games(self, scene: Scene, say: Catalogue) -> list[Payload]:
        return [] if scene.flags.autoplay_at else super().next_games(scene, say)
