"""A game as lines for a terminal."""

from hangman.model.scene import Scene
from hangman.render import narration
from hangman.render.appearance import appearance_of
from hangman.render.catalogue import catalogue
from hangman.render.mask import unspaced

_STRIKE = "\u0336"


def heading(scene: Scene) -> str:
    say, view = catalogue(scene.language), scene.view
    parts = (
        appearance_of(scene.mode).title(scene, say),
        view.theme,
        say(f"level.{view.difficulty}"),
    )
    return " · ".join(filter(None, parts))


def board(scene: Scene) -> str:
    say, view = catalogue(scene.language), scene.view
    lines = [narration.verdict(view, say)] if view.moves else [heading(scene)]
    lines += narration.picked_so_far(view, say) or narration.misses_so_far(view, say)
    lines += [narration.figure(view), unspaced(view.cells, view.rules.word_gap)]
    if view.over:
        return "\n".join([*lines, ending(scene)])
    tried = {move.guess for move in view.moves}
    alphabet = " ".join(
        narration.shown(letter, view) + _STRIKE * (view.alphabet.fold(letter) in tried)
        for letter in view.alphabet.letters
    )
    return "\n".join([*lines, alphabet, say("board.lives", count=view.lives_left)])


def ending(scene: Scene) -> str:
    say, look = catalogue(scene.language), appearance_of(scene.mode)
    lines = [look.outcome(scene, say, str)]
    if scene.view.clue:
        lines.append(say("board.clue", clue=scene.view.clue))
    return "\n".join(lines + look.ending_in_terminal(scene, say))
