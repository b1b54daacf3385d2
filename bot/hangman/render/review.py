"""The bot's review of a game."""

from textwrap import wrap

from hangman.play.review import Review
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, layout
from hangman.render.lists import MARKS, table
from hangman.render.markdown import code_block
from hangman.render.mask import COLUMNS
from hangman.render.narration import right_or_wrong


def review(reviewed: Review) -> Payload:
    game, say = reviewed.record.game, catalogue(reviewed.record.language)
    moves = _in_words(reviewed, say) if reviewed.in_plain else _as_table(reviewed, say)
    misses = say("review.misses", misses=game.misses, mine=reviewed.bot_misses)
    title = f"**{say('review.title')}**"
    return layout("\n".join([title, moves, misses, "-# " + say("review.legend")]))


def _in_words(reviewed: Review, say: Catalogue) -> str:
    alphabet, lines = reviewed.record.game.puzzle.alphabet, []
    for move, chance, best, best_chance in reviewed.moves:
        odds = say(
            "plain.odds",
            chance=f"{chance:.0%}",
            best=alphabet.upper(best),
            best_chance=f"{best_chance:.0%}",
        )
        lines.append(right_or_wrong(move, alphabet, say) + f" {odds}" * move.is_letter)
    return "\n".join(lines)


def _as_table(reviewed: Review, say: Catalogue) -> str:
    game = reviewed.record.game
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
    return code_block(lines)
