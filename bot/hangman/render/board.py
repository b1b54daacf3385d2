"""A game's board on Discord."""

from hangman.engine.game import Status
from hangman.engine.view import View
from hangman.render import endings, narration
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, layout, row
from hangman.render.drawings import picture
from hangman.render.keyboard import keyboard
from hangman.render.markdown import code_block, mention, plain
from hangman.render.mask import spaced, unspaced
from hangman.services.scene import Scene, Turn


def board(turn: Turn) -> Payload:
    scene = turn.scene
    say, view = catalogue(scene.language), scene.view
    lines = []
    if turn.replaced:
        lines.append(say("board.replaced", answer=_answer(turn.replaced.view)))
    if turn.resumed:
        lines.append(say("board.resumed"))
    lines.append(_heading(scene, say))
    if view.moves:
        lines += [_last_move(view, say), *narration.guesses_so_far(view, say)]
    elif not view.over:
        lines.append(say("board.tap") if scene.daily else say("board.tap_or_type"))
    lines.append(drawn(view))
    lines.append(narration.outcome(view, say, _answer(view)) if view.over else _lives(view, say))
    if view.clue:
        lines.append("💡 " + say("board.clue", clue=plain(view.clue)))
    if view.over:
        lines += endings.text(scene, say)
    return layout("\n".join(lines), *_controls(scene, say))


def board_without_words(scene: Scene) -> Payload:
    """The board with no word that a server's AutoMod could object to."""
    say, view = catalogue(scene.language), scene.view
    shown = view._replace(cells=view.answer) if view.over else view
    status = say("board.won") if view.status is Status.WON else say("board.over")
    lines = [
        drawn(shown),
        status if view.over else _lives(view, say),
        "-# " + say("board.filtered"),
    ]
    return layout("\n".join(lines), *_controls(scene, say))


def result_line(scene: Scene) -> Payload:
    """What a board shrinks to when another takes its place."""
    say, view = catalogue(scene.language), scene.view
    if view.over:
        return layout("-# " + narration.outcome(view, say, _answer(view)).replace("\n", " "))
    told = _last_move(view, say) if view.moves else say(f"title.{view.rules.drawing}")
    return layout(f"-# {told} · `{unspaced(view.cells, view.rules.word_gap)}`")


def drawn(view: View) -> str:
    rules = view.rules
    figure = picture(rules.drawing, rules.lives, view.misses)
    return code_block([figure, "", *spaced(view.cells, rules.word_gap)])


def _controls(scene: Scene, say: Catalogue) -> list[Payload]:
    return [row(*endings.buttons(scene, say))] if scene.view.over else keyboard(scene, say)


def _heading(scene: Scene, say: Catalogue) -> str:
    view = scene.view
    title = say(f"title.{view.rules.drawing}")
    if scene.daily:
        title = say("daily.title", day=scene.daily.day)
    elif scene.match:
        title = say("match.round", round=scene.match.round, rounds=scene.match.rounds)
    parts = [f"**{title}**", plain(view.theme), say(f"level.{view.difficulty}")]
    if view.hosted:
        parts.append(say("board.hosted_by", player=mention(view.starter)))
    elif view.solo and not scene.daily:
        parts.append(say("board.solo", player=mention(view.starter)))
    return " · ".join(filter(None, parts))


def _last_move(view: View, say: Catalogue) -> str:
    move = view.moves[-1]
    return f"{'✅' if move.found else '❌'} {mention(move.player)}: {narration.verdict(view, say)}"


def _lives(view: View, say: Catalogue) -> str:
    return "❤️ " + say("board.lives", count=view.rules.lives - view.misses)


def _answer(view: View) -> str:
    return plain("".join(view.rules.word_gap if c == " " else c or "" for c in view.answer))
