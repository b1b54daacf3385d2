"""The daily puzzle, and the post that offers it."""

from hangman.engine.game import Status
from hangman.model.scene import Scene
from hangman.modes.daily.group import DayResults, GroupDay
from hangman.modes.daily.post import DailyPost
from hangman.modes.daily.rules import DayOver
from hangman.modes.daily.state import DailyState
from hangman.render import play_next
from hangman.render.appearance import Appearance, earned_lines, review_button, share_button
from hangman.render.catalogue import Catalogue, catalogue, within
from hangman.render.components import Payload, Style, button, custom_id, layout, message, row
from hangman.render.lists import standing_line
from hangman.render.markdown import member, mention, plain

_PLAYERS_ROOM = 1000


class DailyAppearance(Appearance, mode="daily"):
    def title(self, scene: Scene, say: Catalogue) -> str:
        return say("daily.title", day=DailyState.of(scene).day.isoformat())

    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        return [say("unranked") * DailyState.of(scene).unranked, *super().about(scene, say)]

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        day: DayOver = scene.ending
        lines = earned_lines(day.earnings, say) or [""]
        if DailyState.of(scene).is_past:
            return [*lines, "-# " + say("daily.past")]
        lines += [_streak(day, say), say("board.next_puzzle", time=f"<t:{day.next_at}:f>")]
        if day.group:
            lines += ["", *_group_streak(day.group, say), *_today(day.group, say)]
            if day.group.yesterday.winners:
                lines.append(_crowned(day.group.yesterday, say))
        return lines

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        return [share_button(scene, say), *review_button(scene, say)]

    def next_games(self, scene: Scene, say: Catalogue) -> list[Payload]:
        others = play_next.other_games(scene, say, daily=DailyState.of(scene).is_past)
        return [play_next.another_theme(scene, say), *others]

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
    say, group = catalogue(post.language), post.group
    lines = ["### " + say("daily.title", day=post.day.isoformat()), *_group_streak(group, say)]
    lines += _today(group, say) or [say("daily.be_first")]
    if not post.is_first:
        lines += _yesterday(post, say)
    if post.last_week:
        lines += ["### " + say("daily.last_week"), *(standing_line(s, say) for s in post.last_week)]
    play = button(say("button.play"), custom_id("daily", post.language), Style.PRIMARY)
    return layout("\n".join(lines), row(play))


def _streak(day: DayOver, say: Catalogue) -> str:
    return "🔥 " + say("daily.streak", streak=day.streak, best=day.best_streak)


def _group_streak(group: GroupDay, say: Catalogue) -> list[str]:
    return ["🔥 " + say("daily.group_streak", count=group.streak)] if group.streak else []


def _today(group: GroupDay, say: Catalogue) -> list[str]:
    today, crowned = group.today, group.yesterday.winners
    lines = [
        ("✅ " if won else "❌ ")
        + "👑 " * (user_id in crowned)
        + say("daily.result", player=member(user_id, name), count=misses)
        + " 💡" * hinted
        for user_id, won, misses, hinted, name in today.best
    ]
    total = say("daily.server", solved=today.solved, played=today.played)
    unlisted = today.played - len(lines) if lines else 0
    return [f"**{total}**", *within(lines, _PLAYERS_ROOM, say, unlisted)] if today.played else []


def _yesterday(post: DailyPost, say: Catalogue) -> list[str]:
    results, lines = post.group.yesterday, []
    if results.played:
        lines.append(say("daily.yesterday", solved=results.solved, played=results.played))
    if results.winners:
        lines.append(_crowned(results, say))
    if post.answer:
        lines.append(say("daily.answer", answer=f"||{plain(post.answer)}||"))
    return ["", *lines] if lines else []


def _crowned(results: DayResults, say: Catalogue) -> str:
    names = [
        member(each.user_id, each.name) for each in results.best if each.user_id in results.winners
    ]
    return "👑 " + say("daily.crown", players=", ".join(within(names, _PLAYERS_ROOM, say)))
