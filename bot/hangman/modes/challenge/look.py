"""The bot's own guessing, shown a few guesses at a time."""

import math
from collections.abc import Callable

from hangman.engine.game import Status
from hangman.engine.view import View, masked
from hangman.model.scene import Scene
from hangman.model.scores import Tally
from hangman.modes.challenge.state import ChallengeState
from hangman.render import narration, play_next
from hangman.render.appearance import Appearance, answer_of, drawn, finished_controls
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, Style, button, custom_id, layout
from hangman.render.lists import MARKS, table
from hangman.render.markdown import code_block, mention, plain
from hangman.render.mask import unspaced

_EDITS = 4


class ChallengeAppearance(Appearance, mode="challenge"):
    def title(self, scene: Scene, say: Catalogue) -> str:
        return say("challenge.title", player=mention(scene.view.starter))

    def outcome(self, scene: Scene, say: Catalogue, quote: Callable[[str], str] = plain) -> str:
        view, answer = scene.view, answer_of(scene.view, say, quote)
        if view.status is Status.WON:
            return say("challenge.bot_won", count=view.misses, answer=answer)
        return say("challenge.bot_lost", answer=answer)

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        tally: Tally = scene.ending
        unranked = ChallengeState.of(scene).unranked
        why = [say(f"challenge.{unranked}")] if unranked else []
        return [*why, say("score.challenge", wins=tally.wins, losses=tally.losses)]

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        return [
            button(say("button.rematch"), custom_id("challenge", scene.language), Style.PRIMARY)
        ]

    def next_games(self, scene: Scene, say: Catalogue) -> list[Payload]:
        return [play_next.another_theme(scene, say), *play_next.other_games(scene, say)]

    def frames(self, scene: Scene, say: Catalogue) -> list[Payload]:
        controls = finished_controls(scene, say)
        if scene.flags.plain:  # at once, since a screen reader would start again at each edit
            lines = [f"**{self.title(scene, say)}**", *_guess_lines(scene, say)]
            verdict = [self.outcome(scene, say), *self.ending(scene, say)]
            return [layout("\n".join([*lines, *verdict]), *controls)]

        def text(view: View, *ending: str) -> str:
            guesses = code_block(_guess_table(view, scene, say))
            board = drawn(view, say, in_plain=False)
            return "\n".join([f"**{self.title(scene, say)}**", guesses, board, *ending])

        moves = len(scene.view.moves)
        counts = {math.ceil(moves * part / (_EDITS + 1)) for part in range(1, _EDITS + 1)}
        earlier = [layout(text(_after(scene.view, count))) for count in sorted(counts - {moves})]
        final = text(scene.view, self.outcome(scene, say), *self.ending(scene, say))
        return [*earlier, layout(final, *controls)]

    def in_terminal(self, scene: Scene, say: Catalogue) -> str:
        view = scene.view
        board = [narration.figure(view), unspaced(view.cells, view.rules.word_gap)]
        verdict = [self.outcome(scene, say, str), *self.ending(scene, say)]
        return "\n".join([*_guess_table(view, scene, say), *board, *verdict])


def _after(view: View, count: int) -> View:
    """A finished game as it stood after its first few guesses."""
    moves = view.moves[:count]
    keys = [view.alphabet.fold(cell or "") for cell in view.answer]
    return view._replace(
        moves=moves,
        lives_left=view.rules.lives - sum(not move.found for move in moves),
        cells=masked(view.answer, keys, moves),
    )


def _guess_table(view: View, scene: Scene, say: Catalogue) -> list[str]:
    rows = [
        [f"{view.alphabet.upper(move.guess)} {MARKS[bool(move.found)]}", _grouped(left, say)]
        for move, left in zip(view.moves, ChallengeState.of(scene).candidates, strict=False)
    ]
    return table([say("column.guess"), say("column.possible")], rows)


def _guess_lines(scene: Scene, say: Catalogue) -> list[str]:
    view = scene.view
    return [
        f"{narration.right_or_wrong(move, view.alphabet, say)} "
        + say("plain.possible", words=_grouped(left, say))
        for move, left in zip(view.moves, ChallengeState.of(scene).candidates, strict=False)
    ]


def _grouped(number: int, say: Catalogue) -> str:
    return f"{number:,}".replace(",", say("thousands_separator"))
