"""A survival run."""

from hangman.model.scene import Scene
from hangman.modes.survival.rules import RunSoFar
from hangman.render import play_next
from hangman.render.appearance import SeriesAppearance, next_button, share_button
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, button, custom_id, message
from hangman.render.markdown import mention

_MOST_MARKS = 100
_MARKS_BY_MISSES = "🟩🟡🟡🔶"


class SurvivalAppearance(SeriesAppearance, mode="survival"):
    def title(self, scene: Scene, say: Catalogue) -> str:
        return say("survival.title", round=scene.round)

    def opening(self, scene: Scene, say: Catalogue) -> list[str]:
        return [say("survival.opening")]

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        return ["", *self.ending_in_terminal(scene, say)]

    def ending_in_terminal(self, scene: Scene, say: Catalogue) -> list[str]:
        run: RunSoFar = scene.ending
        if not run.ended:
            return [say("survival.onward", solved=run.solved, count=run.lives)]
        cleared = [say("survival.cleared")] if run.lives else []
        return [
            *cleared,
            say("survival.over", count=run.solved),
            say("score.survival", best=run.best),
        ]

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        if not scene.ending.ended:
            return [next_button(scene, say("button.next"))]
        again = button(say("button.rematch"), custom_id("rerun", scene.game_id))
        return [again, share_button(scene, say)]

    def next_games(self, scene: Scene, say: Catalogue) -> list[Payload]:
        if not scene.ending.ended:
            return []
        return [play_next.another_theme(scene, say, "survival"), *play_next.other_games(scene, say)]

    def shared(self, scene: Scene, say: Catalogue) -> Payload:
        """A mark for each puzzle, whose shape and colour tell its misses, and no letters."""
        run: RunSoFar = scene.ending
        last = len(_MARKS_BY_MISSES) - 1
        marks = "".join(_MARKS_BY_MISSES[min(n, last)] for n in run.misses[-_MOST_MARKS:])
        lines = [
            say("survival.shared", player=mention(scene.view.starter), count=run.solved),
            "…" * (run.solved > _MOST_MARKS) + marks + ("🏁" if run.lives else "❌"),
            say("score.survival", best=run.best),
        ]
        return message("\n".join(lines))
