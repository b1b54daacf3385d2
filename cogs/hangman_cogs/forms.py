"""Opening forms, which a command or a button can do."""

from contextlib import suppress

from hangman.render import forms
from hangman.services import play, start
from hangman.services.bot_player import SOLVER_LANGUAGE, require_solver
from hangman.services.play import Target
from hangman.storage.database import Unavailable
from hangman_cogs.exchange import Exchange


async def open_solve(exchange: Exchange, game_id: int, board: int) -> None:
    language = exchange.caller.locale
    with suppress(Unavailable):
        check = play.check_may_guess(exchange.db, exchange.caller, Target(game_id, board))
        language = await exchange.in_time(check)
    await exchange.responder.open_form(forms.solve(game_id, board, language))


async def open_host(exchange: Exchange, language: str | None) -> None:
    language = language or await exchange.language()
    # The check only saves typing in vain. It is made again when the form comes back.
    with suppress(Unavailable):
        await exchange.in_time(start.check_seat_free(exchange.db, exchange.caller))
    await exchange.responder.open_form(forms.host(language))


async def open_challenge(exchange: Exchange, language: str | None = SOLVER_LANGUAGE) -> None:
    require_solver(language or await exchange.language())
    await exchange.responder.open_form(forms.challenge())
