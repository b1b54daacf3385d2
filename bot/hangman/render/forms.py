"""The modal forms. Secrets come only through these: others can read a command's options."""

from hangman.engine.puzzle import MAX_ANSWER_LENGTH, MAX_CLUE_LENGTH
from hangman.render.catalogue import catalogue
from hangman.render.components import Payload, custom_id, field, form

# Room for decomposed accents and stray spaces, which do not count against a limit.
_ANSWER_FIELD = 2 * MAX_ANSWER_LENGTH


def solve(game_id: int, board: int | None, language: str, answer: str = "") -> Payload:
    """Without a board to redraw, its answer is posted as a typed guess would be."""
    say = catalogue(language)
    form_id = custom_id("typed", game_id) if board is None else custom_id("answer", game_id, board)
    return form(
        form_id, say("button.solve"), field("answer", say("form.answer"), _ANSWER_FIELD, answer)
    )


def host(language: str, secret: str = "", clue: str = "") -> Payload:
    say = catalogue(language)
    return form(
        custom_id("secret", language),
        say("form.host_title"),
        field("secret", say("form.secret"), _ANSWER_FIELD, secret),
        field("clue", say("form.clue"), MAX_CLUE_LENGTH, clue, required=False),
    )


def challenge(language: str, secret: str = "") -> Payload:
    say = catalogue(language)
    box = field("secret", say("form.secret"), _ANSWER_FIELD, secret)
    return form(custom_id("dare", language), say("form.challenge_title"), box)
