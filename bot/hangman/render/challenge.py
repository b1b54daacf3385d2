"""The bot's own guessing: a challenge, and the review of a game."""

from hangman.engine.game import Status
from hangman.render.board import drawn
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, Style, button, custom_id, layout, message, row
from hangman.render.drawings import picture
from hangman.render.markdown import code_block, mention, plain
from hangman.render.mask import unspaced
from hangman.services.bot_player import SOLVER_LANGUAGE
from hangman.services.challenge import Challenge, Review

_MARKS = {True: "✓", False: "✗"}


def challenge(played: Challenge) -> Payload:
    say, view = catalogue(SOLVER_LANGUAGE), played.view
    lines = [
        f"**{say('challenge.title', player=mention(played.challenger))}**",
        code_block(_guess_table(played)),
        drawn(view),
        *_verdict(played, plain(unspaced(view.answer, view.rules.word_gap))),
    ]
    again = button(say("button.rematch"), custom_id("challenge"), Style.PRIMARY)
    return layout("\n".join(lines), row(again))


def for_terminal(played: Challenge) -> str:
    view, rules = played.view, played.view.rules
    figure = picture(rules.drawing, rules.lives, view.misses)
    ending = _verdict(played, unspaced(view.answer, rules.word_gap))
    return "\n".join([*_guess_table(played), figure, unspaced(view.cells, rules.word_gap), *ending])


def _guess_table(played: Challenge) -> list[str]:
    say = catalogue(SOLVER_LANGUAGE)
    guesses = zip(played.view.moves, played.candidates, strict=True)
    return _table(
        [say("column.guess"), say("column.possible")],
        [
            [f"{move.guess.upper()} {_MARKS[bool(move.found)]}", f"{left:,}"]
            for move, left in guesses
        ],
    )


def _verdict(played: Challenge, answer: str) -> list[str]:
    say, view = catalogue(SOLVER_LANGUAGE), played.view
    if view.status is Status.WON:
        lines = [say("challenge.bot_won", count=view.misses, answer=answer)]
    else:
        lines = [say("challenge.bot_lost", answer=answer)]
    if played.ranking != "ranked":
        lines.append(say(f"challenge.{played.ranking}"))
    return [*lines, say("score.challenge", wins=played.tally.wins, losses=played.tally.losses)]


def review(reviewed: Review, say: Catalogue) -> Payload:
    rows = [
        [
            f"{move.guess.upper() if move.is_letter else '…'} {_MARKS[bool(move.found)]}",
            f"{chance:.0%}" if move.is_letter else "-",
            f"{best.upper()} {best_chance:>4.0%}",
        ]
        for move, chance, best, best_chance in reviewed.moves
    ]
    table = _table([say("column.guess"), say("column.chance"), say("column.best")], rows)
    misses = say("review.misses", yours=reviewed.misses, mine=reviewed.bot_misses)
    title = f"**{say('review.title')}**"
    return message("\n".join([title, code_block(table), misses, "-# " + say("review.legend")]))


def _table(header: list[str], rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    return ["  ".join(map(str.rjust, cells, widths)) for cells in (header, *rows)]
