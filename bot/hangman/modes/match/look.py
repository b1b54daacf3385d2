"""A round of a match, with the standings."""

from hangman.model.scene import Scene
from hangman.modes.match.rules import MatchSoFar
from hangman.modes.match.state import MatchRound
from hangman.render.appearance import Appearance, autoplay_line, earned_lines, review_button
from hangman.render.catalogue import Catalogue, within
from hangman.render.components import Payload, Style, button, custom_id
from hangman.render.lists import standing_line, words_with_clues
from hangman.render.markdown import countdown

_STANDINGS_ROOM = 700
_UNSOLVED_ROOM = 1000


class MatchAppearance(Appearance, mode="match"):
    restarts_as = "match"

    def title(self, scene: Scene, say: Catalogue) -> str:
        return say("match.round", round=scene.round, rounds=MatchRound.of(scene).rounds)

    def opening(self, scene: Scene, say: Catalogue) -> list[str]:
        state = MatchRound.of(scene)
        words, rounds = state.words, state.rounds
        few = ["-# " + say("match.few_words", count=words)] if words and words < rounds else []
        return [*super().opening(scene, say), *few]

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        match: MatchSoFar = scene.ending
        lines = earned_lines(match.earnings, say)
        lines.append("### " + (say("match.podium") if match.finished else say("match.standings")))
        standings = [standing_line(each, say) for each in match.standings]
        lines += within(standings, _STANDINGS_ROOM, say, match.unlisted) or [say("match.nobody")]
        if not match.finished:
            if at := MatchRound.of(scene).next_at:
                lines.append("-# " + say("match.next_round", time=countdown(at)))
            return lines
        if match.unsolved:
            unsolved = [(puzzle.answer, puzzle.clue) for puzzle in match.unsolved]
            lines += [
                "### " + say("match.unsolved"),
                *words_with_clues(unsolved, _UNSOLVED_ROOM, say),
            ]
        return lines + autoplay_line(scene, say)

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        if scene.ending.finished:
            return super().buttons(scene, say)
        onward = button(say("button.next_round"), custom_id("next", scene.game_id), Style.PRIMARY)
        return [onward, *review_button(scene, say)]

    def next_games(self, scene: Scene, say: Catalogue) -> list[Payload]:
        return super().next_games(scene, say) if scene.ending.finished else []
