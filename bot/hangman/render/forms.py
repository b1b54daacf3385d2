"""The modal forms. Secrets come only through these: others can read a command's options."""

from hangman.engine.puzzle import MAX_ANSWER_LENGTH, MAX_CLUE_LENGTH
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, custom_id, field, form
from hangman.services.bot_player import SOLVER_LANGUAGE
from hangman.services.own_packs import MAX_FORM_LENGTH
from hangman.storage.packs import PackInfo

# Room for decomposed accents and stray spaces, which do not count against a limit.
_ANSWER_FIELD = 2 * MAX_ANSWER_LENGTH


def solve(game_id: int, board: int, language: str) -> Payload:
    say = catalogue(language)
    answer = field("answer", say("form.answer"), _ANSWER_FIELD)
    return form(custom_id("answer", game_id, board), say("button.solve"), answer)


def host(language: str) -> Payload:
    say = catalogue(language)
    return form(
        custom_id("secret", language),
        say("form.host_title"),
        field("secret", say("form.secret"), _ANSWER_FIELD),
        field("clue", say("form.clue"), MAX_CLUE_LENGTH, required=False),
    )


def challenge() -> Payload:
    say = catalogue(SOLVER_LANGUAGE)
    secret = field("secret", say("form.secret"), _ANSWER_FIELD)
    return form(custom_id("dare"), say("form.challenge_title"), secret)


def pack(info: PackInfo, text: str, say: Catalogue) -> Payload:
    entries = field("entries", say("form.entries"), MAX_FORM_LENGTH, text=text)
    return form(custom_id("pack", info.language, info.name), info.name, entries)
