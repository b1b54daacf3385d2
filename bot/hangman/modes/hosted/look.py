"""A hosted game."""

from collections.abc import Callable

from hangman.engine.game import Status
from hangman.model.scene import Scene
from hangman.render import play_next
from hangman.render.appearance import Appearance, answer_of, autoplay_line, review_button
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, Style, button, custom_id
from hangman.render.markdown import member, mention, plain


class HostedAppearance(Appearance, mode="hosted"):
    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        host = say("board.hosted_by", player=mention(scene.view.starter))
        return [*super().about(scene, say), host]

    def outcome(self, scene: Scene, say: Catalogue, quote: Callable[[str], str] = plain) -> str:
        view = scene.view
        if view.status is Status.LOST and view.rules.drawing == "gallows":
            return say("hosted.lost", answer=answer_of(view, say, quote))
        return super().outcome(scene, say, quote)

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        lines = [""]
        if pair := scene.ending:
            setter, solver = (member(each.user_id, each.name) for each in pair)
            lines.append(f"**{setter} {pair[0].wins}–{pair[1].wins} {solver}**")
        return [*lines, *autoplay_line(scene, say), "-# " + say("hosted.unranked")]

    def ending_in_terminal(self, scene: Scene, say: Catalogue) -> list[str]:
        return []

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        again = button(say("button.rematch"), custom_id("host", scene.language))
        swap = button(say("button.your_turn"), custom_id("swap", scene.game_id), Style.PRIMARY)
        first = [swap, again] if scene.ending else [again | {"style": Style.PRIMARY}]
        return [*first, *review_button(scene, say)]

    def next_games(self, scene: Scene, say: Catalogue) -> list[Payload]:
        return [play_next.another_theme(scene, say), *play_next.other_games(scene, say)]
