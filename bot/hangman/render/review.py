"""The bot's review of a game."""

from textwrap import wrap

from hangman.play.review import Review
from hangman.render.catalogue import catalogue
from hangman.render.components import Payload, layout
from hangman.render.lists import MARKS, table
from hangman.render.markdown import code_block
from hangman.render.mask import COLUMNS


def review(reviewed: Review) -> Payload:
    game, say = reviewed.record.game, catalogue(reviewed.record.language)
    upper = game.puzzle.alphabet.upper
    header, *rows = table(
        [say("column.guess"), say("column.chance"), say("column.best")],
        [
            [
                f"{upper(move.guess)[:1]} {MARKS[bool(move.found)]}",
                f"{chance:.0%}",
                f"{upper(best)} {best_chance:>4.0%}",
            ]
            for move, chance, best, best_chance in reviewed.moves
        ],
    )
    lines = [header]
    for move, line in zip(game.moves, rows, strict=True):
        whole = f"{upper(move.guess)} {MARKS[bool(move.found)]}"
        lines += [line] if move.is_letter else wrap(whole, COLUMNS)
    misses = say("review.misses", misses=game.misses, mine=reviewed.bot_misses)
    title = f"**{say('review.title')}**"
    return layout("\n".join([title, code_block(lines), misses, "-# " + say("review.legend")]))
