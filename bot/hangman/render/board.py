"""A game's board on Discord."""

from hangman.engine.game import Status
from hangman.engine.view import View
from hangman.model.record import HIDDEN_BOARD
from hangman.model.scene import BoardReply, Post, Scene
from hangman.render import narration
from hangman.render.catalogue import Catalogue, catalogue, within
from hangman.render.components import Payload, layout, row
from hangman.render.keyboard import keyboard
from hangman.render.markdown import code_block, countdown, mention, plain
from hangman.render.mask import spaced, unspaced
from hangman.render.modes import LOOKS
from hangman.render.modes.base import answer_of, drawn

_HINT_TAKERS_ROOM = 130


def replies(turn: BoardReply) -> list[Payload]:
    """The reply to a turn, and any edits that are to follow it, a moment apart."""
    scene = turn.scene
    say, notes = catalogue(scene.language), []
    if turn.replaced:
        notes.append(say("board.replaced", answer=answer_of(turn.replaced.view, say)))
    if turn.resumed:
        notes.append(say("board.resumed"))
    if turn.is_copy:
        scene = scene._replace(notes={**scene.notes, HIDDEN_BOARD: scene.board})
    return LOOKS[scene.mode].frames(scene, say) or [board(scene, *notes)]


def board(scene: Scene, *notes: str) -> Payload:
    say, view, look = catalogue(scene.language), scene.view, LOOKS[scene.mode]
    if scene.notes.get(HIDDEN_BOARD) == scene.board:
        notes += ("-# " + say("board.only_you"),)
    # The drawing comes first, so that it is what a short screen loses.
    lines = [*notes, _heading(scene, say), code_block([narration.figure(view)])]
    if view.moves:
        # Keys differ only in colour, so the misses are always named.
        told = [*narration.picked_so_far(view, say), *narration.misses_so_far(view, say)]
        lines += [_last_move(view, say), *told]
    elif not view.over:
        lines += look.opening(scene, say)
    lines.append(code_block(spaced(view.cells, view.rules.word_gap)))
    lines.append(look.outcome(scene, say) if view.over else _lives(scene, say))
    if view.clue:
        lines.append("💡 " + say("board.clue", clue=plain(view.clue)))
    elif view.hints and not view.over:
        takers = within(list(map(mention, view.hints)), _HINT_TAKERS_ROOM, say)
        lines.append("-# 💡 " + say("board.hinted", players=", ".join(takers)))
    if view.over:
        lines += look.ending(scene, say)
    return layout("\n".join(lines), *_controls(scene, say))


def board_without_words(scene: Scene) -> Payload:
    """The board with no word that a server's AutoMod could object to."""
    say, view = catalogue(scene.language), scene.view
    status = say("board.won") if view.status is Status.WON else say("board.over")
    lines = [
        drawn(view._replace(cells=view.answer or view.cells)),
        status if view.over else _lives(scene, say),
        "-# " + say("board.filtered"),
    ]
    return layout("\n".join(lines), *_controls(scene, say))


def result_line(scene: Scene) -> Payload:
    """What a board shrinks to when another takes its place."""
    say, view = catalogue(scene.language), scene.view
    if view.over:
        return layout("-# " + LOOKS[scene.mode].outcome(scene, say).replace("\n", " "))
    told = _last_move(view, say) if view.moves else say(f"title.{view.rules.drawing}")
    return layout(f"-# {told} · `{unspaced(view.cells, view.rules.word_gap)}`")


def post(shown: Post) -> Payload:
    return LOOKS[shown.mode].post(shown, catalogue(shown.language))


def shared(scene: Scene) -> Payload:
    return LOOKS[scene.mode].shared(scene, catalogue(scene.language))


def _controls(scene: Scene, say: Catalogue) -> list[Payload]:
    if not scene.view.over:
        return keyboard(scene, say)
    buttons = LOOKS[scene.mode].buttons(scene, say)
    return [row(*buttons)] if buttons else []


def _heading(scene: Scene, say: Catalogue) -> str:
    look = LOOKS[scene.mode]
    return " · ".join(filter(None, [f"**{look.title(scene, say)}**", *look.about(scene, say)]))


def _last_move(view: View, say: Catalogue) -> str:
    move = view.moves[-1]
    return f"{'✅' if move.found else '❌'} {mention(move.player)}: {narration.verdict(view, say)}"


def _lives(scene: Scene, say: Catalogue) -> str:
    lives = "❤️ " + say("board.lives", count=scene.view.lives_left)
    if scene.deadline and LOOKS[scene.mode].counts_down:
        return f"{lives} · ⏳ {countdown(scene.deadline)}"
    return lives
