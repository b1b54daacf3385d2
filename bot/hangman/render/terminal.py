"""A game as lines for a terminal."""

from hangman.render import narration
from hangman.render.catalogue import catalogue
from hangman.render.drawings import picture
from hangman.render.mask import unspaced
from hangman.services.scene import Scene

_STRIKE = "\u0336"


def heading(scene: Scene) -> str:
    say, view = catalogue(scene.language), scene.view
    parts = (say(f"title.{view.rules.drawing}"), view.theme, say(f"level.{view.difficulty}"))
    return " · ".join(filter(None, parts))


def board(scene: Scene) -> str:
    say, view = catalogue(scene.language), scene.view
    rules = view.rules
    lines = [narration.verdict(view, say)] if view.moves else [heading(scene)]
    lines += narration.guesses_so_far(view, say)
    lines += [
        picture(rules.drawing, rules.lives, view.misses),
        unspaced(view.cells, rules.word_gap),
    ]
    if view.over:
        return "\n".join([*lines, ending(scene)])
    tried = {move.guess for move in view.moves}
    alphabet = " ".join(
        narration.shown(letter, view) + _STRIKE * (view.alphabet.fold(letter) in tried)
        for letter in view.alphabet.letters
    )
    return "\n".join([*lines, alphabet, say("board.lives", count=rules.lives - view.misses)])


def ending(scene: Scene) -> str:
    say, view = catalogue(scene.language), scene.view
    lines = [narration.outcome(view, say, unspaced(view.answer, view.rules.word_gap))]
    if view.clue:
        lines.append(say("board.clue", clue=view.clue))
    return "\n".join(lines + [narration.tally_line(each.tally, say) for each in scene.earned])
