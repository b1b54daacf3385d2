"""A study board, and the summary that ends a sitting."""

from collections.abc import Callable

from hangman.engine.game import Status
from hangman.model.calendar import DAY
from hangman.model.scene import Scene
from hangman.modes.study.queue import MOST_COUNTED, Outlook
from hangman.modes.study.rules import Summary
from hangman.modes.study.state import WordState
from hangman.render.appearance import Appearance, answer_of, next_button
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, button, custom_id
from hangman.render.lists import words_with_clues
from hangman.render.markdown import plain

_LEARNED_ROOM = 1500


class StudyAppearance(Appearance, mode="study"):
    def title(self, scene: Scene, say: Catalogue) -> str:
        return say("study.title")

    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        left = 0 if scene.ending else WordState.of(scene).left
        if left > MOST_COUNTED:
            return [plain(scene.view.theme), say("study.many_left", most=MOST_COUNTED)]
        return [plain(scene.view.theme), say("study.left", count=left) if left else ""]

    def opening(self, scene: Scene, say: Catalogue) -> list[str]:
        is_new = WordState.of(scene).due_at is None
        return [say("study.opening_new") if is_new else say("study.opening")]

    def outcome(self, scene: Scene, say: Catalogue, quote: Callable[[str], str] = plain) -> str:
        view = scene.view
        answer = answer_of(view._replace(rules=view.rules._replace(word_gap=" ")), say, quote)
        if view.status is not Status.WON:
            return say("own.missed", answer=answer)
        if view.moves and (typed := view.moves[-1].misspelt):
            return say("study.corrected", typed=quote(typed), answer=answer)
        return say("own.solved", answer=answer)

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        lines = ["-# " + _comes_back(WordState.of(scene).back_in, say)]
        summary: Summary | None = scene.ending
        if summary is None:
            return lines
        lines.append("### 🎉 " + say("study.done"))
        if summary.learned:
            lines.append(say("study.learned", count=summary.learned))
            lines += words_with_clues(summary.latest, _LEARNED_ROOM, say)
            if unlisted := summary.learned - len(summary.latest):
                lines.append(say("and_more", more=unlisted))
        return [*lines, "", *outlook_lines(summary.outlook, say)]

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        onward = next_button(scene, say("button.more") if scene.ending else say("button.next"))
        return [onward, button(say("button.study_lists"), custom_id("study_panel"))]


def outlook_lines(outlook: Outlook, say: Catalogue) -> list[str]:
    lines = []
    if outlook.next_due_at:
        lines.append("📅 " + say("study.next_due", time=f"<t:{outlook.next_due_at}:f>"))
    if outlook.new_words_at:
        lines.append("🌱 " + say("study.next_new", time=f"<t:{outlook.new_words_at}:f>"))
    return lines


def _comes_back(seconds: int, say: Catalogue) -> str:
    if seconds >= DAY:
        return say("study.back_in", count=seconds // DAY)
    return say("study.back_soon") if seconds else say("study.not_graded")
