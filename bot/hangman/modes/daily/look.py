"""The daily puzzle, and the post that offers it."""

from hangman.engine.game import Status
from hangman.model.scene import Scene
from hangman.modes.daily.post import DailyPost
from hangman.modes.daily.rules import DayOver, ServerResults
from hangman.modes.daily.state import DailyState
from hangman.render.appearance import Appearance, review_button, share_button
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, Style, button, custom_id, layout, message, row
from hangman.render.lists import standing_line
from hangman.render.markdown import countdown, member, mention, plain


class DailyAppearance(Appearance, mode="daily"):
    def title(self, scene: Scene, say: Catalogue) -> str:
        return say("daily.title", day=DailyState.of(scene).day.isoformat())

    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        return [say("unranked") * DailyState.of(scene).unranked, *super().about(scene, say)]

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        day: DayOver = scene.ending
        lines = ["", _streak(day, say), say("board.next_puzzle", time=countdown(day.next_at))]
        if day.server and day.server.played:
            total = say("daily.server", solved=day.server.solved, played=day.server.played)
            lines += [f"**{total}**", *_best(day.server, say)]
        return lines

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        return [share_button(scene, say), *review_button(scene, say)]

    def shared(self, scene: Scene, say: Catalogue) -> Payload:
        """A mark for each guess and for the hint, and no letters."""
        view, player = scene.view, mention(scene.view.starter)
        marks = ["🟩" if move.found else "❌" for move in view.moves]
        if view.hints:
            marks.insert(sum(not move.hinted for move in view.moves), "💡")
        if view.status is Status.WON:
            result = say("daily.shared_won", player=player, count=view.misses)
        else:
            result = say("daily.shared_lost", player=player)
        lines = [f"**{self.title(scene, say)}**", result, "".join(marks)]
        lines += ["-# " + say("unranked")] * DailyState.of(scene).unranked
        return message("\n".join([*lines, _streak(scene.ending, say)]))


def daily_post(post: DailyPost) -> Payload:
    say, results = catalogue(post.language), post.yesterday
    lines = ["### " + say("daily.title", day=post.day.isoformat())]
    if results.played:
        total = say("daily.yesterday", solved=results.solved, played=results.played)
        lines += [f"**{total}**", *_best(results, say)]
    else:
        lines.append(say("daily.nobody"))
    if post.answer:
        lines.append(say("daily.answer", answer=f"||{plain(post.answer)}||"))
    if post.last_week:
        lines += ["### " + say("daily.last_week"), *(standing_line(s, say) for s in post.last_week)]
    play = button(say("button.play"), custom_id("daily", post.language), Style.PRIMARY)
    return layout("\n".join(lines), row(play))


def _streak(day: DayOver, say: Catalogue) -> str:
    return "🔥 " + say("daily.streak", streak=day.streak, best=day.best_streak)


def _best(results: ServerResults, say: Catalogue) -> list[str]:
    return [
        ("✅ " if won else "❌ ")
        + say("daily.result", player=member(user_id, name), count=misses)
        + " 💡" * hinted
        for user_id, won, misses, hinted, name in results.best
    ]
