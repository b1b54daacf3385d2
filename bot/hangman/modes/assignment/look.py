"""An assignment: its public message, and each pupil's private board."""

from collections.abc import Callable

from hangman.engine.game import Status
from hangman.model.scene import Post, Scene
from hangman.modes.assignment.rules import Homework, PupilSoFar
from hangman.modes.assignment.state import WordState
from hangman.render.appearance import Appearance, answer_of, next_button
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, Style, button, custom_id, layout, row
from hangman.render.lists import words_with_clues
from hangman.render.markdown import plain

_REVISION_ROOM = 2000


class AssignmentAppearance(Appearance, mode="assignment"):
    def title(self, scene: Scene, say: Catalogue) -> str:
        return plain(scene.view.theme)

    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        practice = say("assignment.practice") if WordState.of(scene).practice else ""
        left = scene.ending.left if scene.view.over else WordState.of(scene).left
        return [practice, say("assignment.left", count=left) if left else ""]

    def opening(self, scene: Scene, say: Catalogue) -> list[str]:
        dealt, lines = WordState.of(scene), super().opening(scene, say)
        if dealt.practice:
            lines.append("-# " + say("assignment.not_graded"))
        if dealt.set_at:
            lines.append("-# " + say("assignment.set", time=f"<t:{dealt.set_at}:f>"))
        return lines

    def outcome(self, scene: Scene, say: Catalogue, quote: Callable[[str], str] = plain) -> str:
        view = scene.view
        answer = answer_of(view._replace(rules=view.rules._replace(word_gap=" ")), say, quote)
        if view.status is not Status.WON:
            return f"{say('own.missed', answer=answer)}\n{say('assignment.returns')}"
        if view.moves and (typed := view.moves[-1].misspelt):
            return say("assignment.corrected", typed=quote(typed), answer=f"**{answer}**")
        return say("own.solved", answer=answer)

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        pupil: PupilSoFar = scene.ending
        if pupil.left:
            return []
        done = (
            say("assignment.practised") if WordState.of(scene).practice else say("assignment.done")
        )
        if not pupil.to_revise:
            return [
                "### 🎉 " + done,
                *[say("assignment.flawless")] * (not WordState.of(scene).practice),
            ]
        to_revise = words_with_clues(pupil.to_revise, _REVISION_ROOM, say)
        return ["### 🎉 " + done, f"**{say('assignment.to_revise')}**", *to_revise]

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        return [
            next_button(scene, say("button.next") if scene.ending.left else say("button.practise"))
        ]

    def post(self, shown: Post, say: Catalogue) -> Payload:
        work: Homework = shown.content
        due = f"<t:{work.deadline}:F>"
        # Said from the start, since without permission the post cannot be edited at its due date.
        when = [say("assignment.due", time=due), "-# " + say("assignment.late_taken")]
        lines = [
            "### 📚 " + say("assignment.title", name=plain(work.title), count=work.words),
            *([say("assignment.ended")] if work.ended else when),
            "✅ " + say("assignment.finished", finished=work.finished),
        ]
        lines += ["-# " + say("assignment.blocked", count=work.blocked)] * bool(work.blocked)
        start = button(say("button.start"), custom_id("play", shown.series_id, 0), Style.PRIMARY)
        return layout("\n".join(lines), row(start))

    def reminder(self, shown: Post, say: Catalogue) -> Payload:
        work: Homework = shown.content
        due = say("assignment.reminder", name=plain(work.title), time=f"<t:{work.deadline}:f>")
        start = button(say("button.start"), custom_id("play", shown.series_id, 0), Style.PRIMARY)
        return layout("📚 " + due, row(start))
