"""A game's board on Discord."""

from collections.abc import Sequence

from hangman.engine.game import Status
from hangman.engine.view import View
from hangman.model.scene import BoardReply, Post, Scene
from hangman.play.home import PlainCopy
from hangman.render import narration
from hangman.render.appearance import answer_of, appearance_of, drawn, finished_controls
from hangman.render.catalogue import Catalogue, catalogue, within
from hangman.render.components import Payload, button, custom_id, layout, row
from hangman.render.keyboard import keyboard
from hangman.render.markdown import code_block, countdown, mention, plain, without_countdowns
from hangman.render.mask import in_words, spaced, unspaced, wrapping_gap

_NAMES_ROOM = 130


def replies(shown: BoardReply) -> list[Payload]:
    """The reply to an action, and any edits that are to follow it, a moment apart."""
    scene = shown.scene
    say, notes = catalogue(scene.language), []
    if shown.replaced:
        notes.append(say("board.replaced", answer=answer_of(shown.replaced.view, say)))
    if shown.resumed:
        notes.append(say("board.resumed"))
    if shown.is_copy:
        scene = scene._replace(flags=scene.flags._replace(hidden_board=scene.board))
    return appearance_of(scene.mode).frames(scene, say) or [board(scene, *notes)]


def board(scene: Scene, *notes: str) -> Payload:
    if scene.flags.shrunk:
        return result_line(scene)
    say = catalogue(scene.language)
    if scene.flags.hidden_board != scene.board:
        return layout(_text(scene, say, *notes), *_controls(scene, say))
    text = _text(scene, say, *notes, "-# " + say("board.only_you"))
    return layout(without_countdowns(text), *_controls(scene, say))


def plain_copy(copy: PlainCopy) -> Payload:
    if copy.is_reader:
        return board(copy.scene)
    say = catalogue(copy.scene.language)
    text = f"{without_countdowns(_text(copy.scene, say))}\n-# {say('plain.keep')}"
    return layout(text, row(button(say("home.more"), custom_id("home"))))


def _text(scene: Scene, say: Catalogue, *notes: str) -> str:
    view, look = scene.view, appearance_of(scene.mode)
    if scene.flags.plain:
        scene = scene._replace(view=view._replace(rules=view.rules._replace(word_gap=" ")))
        drawing, mask = [], [] if view.answer else [in_words(view, say)]
    else:
        drawing = [code_block([narration.figure(view)])]
        mask = [code_block(spaced(view.cells, view.rules.word_gap))]
    # The drawing comes first, so that it is what a short screen loses.
    lines = [*notes, _heading(scene, say), *drawing]
    if view.moves:
        # Keys differ only in colour, so the misses are always named.
        told = [*narration.picked_so_far(view, say), *narration.misses_so_far(view, say)]
        lines += [_last_move(view, say), *told]
    elif not view.over:
        lines += look.opening(scene, say)
    lines += [*mask, look.outcome(scene, say) if view.over else _lives(scene, say)]
    lines += _clue_and_waiting(view, say)
    if view.over:
        lines += look.ending(scene, say)
    return "\n".join(lines)


def board_without_words(scene: Scene) -> Payload:
    """The board with no word that a server's AutoMod could object to."""
    say, view = catalogue(scene.language), scene.view
    status = say("board.won") if view.status is Status.WON else say("board.over")
    lines = [
        drawn(view._replace(cells=view.answer or view.cells), say, in_plain=scene.flags.plain),
        status if view.over else _lives(scene, say),
        "-# " + say("board.filtered"),
    ]
    return layout("\n".join(lines), *_controls(scene, say))


def result_line(scene: Scene) -> Payload:
    """What a board shrinks to when another takes its place."""
    say, view = catalogue(scene.language), scene.view
    if view.over:
        return layout("-# " + appearance_of(scene.mode).outcome(scene, say).replace("\n", " "))
    told = _last_move(view, say) if view.moves else say(f"title.{view.rules.drawing}")
    mask = "" if scene.flags.plain else f" · `{unspaced(view.cells, wrapping_gap(view))}`"
    return layout(f"-# {told}{mask}")


def post(shown: Post) -> Payload:
    return appearance_of(shown.mode).post(shown, catalogue(shown.language))


def reminder(shown: Post) -> Payload:
    return appearance_of(shown.mode).reminder(shown, catalogue(shown.language))


def shared(scene: Scene) -> Payload:
    return appearance_of(scene.mode).shared(scene, catalogue(scene.language))


def _controls(scene: Scene, say: Catalogue) -> list[Payload]:
    return finished_controls(scene, say) if scene.view.over else keyboard(scene, say)


def _heading(scene: Scene, say: Catalogue) -> str:
    look = appearance_of(scene.mode)
    return " · ".join(filter(None, [f"**{look.title(scene, say)}**", *look.about(scene, say)]))


def _clue_and_waiting(view: View, say: Catalogue) -> list[str]:
    def listed(players: Sequence[int]) -> str:
        return ", ".join(within(list(map(mention, players)), _NAMES_ROOM, say))

    lines = []
    if view.clue:
        lines.append("💡 " + say("board.clue", clue=plain(view.clue)))
    elif view.hints and not view.over:
        lines.append("-# 💡 " + say("board.hinted", players=listed(view.hints)))
    if view.waiting:
        lines.append("-# ⏸️ " + say("board.waiting", players=listed(view.waiting)))
    return lines


def _last_move(view: View, say: Catalogue) -> str:
    move = view.moves[-1]
    return f"{'✅' if move.found else '❌'} {mention(move.player)}: {narration.verdict(view, say)}"


def _lives(scene: Scene, say: Catalogue) -> str:
    lives = "❤️ " + say("board.lives", count=scene.view.lives_left)
    if scene.deadline:
        return f"{lives} · ⏳ {countdown(scene.deadline)}"
    return lives
