"""The Study button, and the controls of the study panel."""

from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGES
from hangman.model.record import Choice
from hangman.modes.study import panel
from hangman.modes.study.rules import STUDY, NothingToStudy, more
from hangman.play import decks, selection, starting
from hangman.play.drawing import Request
from hangman_cogs.components.importing import NAME
from hangman_cogs.components.router import LANGUAGE, NUMBER, chosen, number, on
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange

_NO_CHOICE = Choice()


@on("study", "", Reply.PRIVATE)
async def study(exchange: Exchange, choice: Choice = _NO_CHOICE) -> None:
    """Deal a word or, if there is none for now, show the panel."""
    try:
        await exchange.show(await exchange.run(starting.start, STUDY, Request(choice)))
    except NothingToStudy as nothing:
        shown = await exchange.run(panel.overview, choice.language, nothing.scope)
        await exchange.responder.send(panel.panel(shown, await exchange.say()))


@on("study_on", "", Reply.IN_PLACE)
async def _go_on(exchange: Exchange) -> None:
    await study(exchange)


@on("study_more", f"{LANGUAGE}?:{NUMBER}", Reply.IN_PLACE)
async def _more(exchange: Exchange, language: str | None, deck: str) -> None:
    await exchange.show(await exchange.run(more, language, number(deck)))


@on("study_list", NAME, Reply.PRIVATE)
async def _study_list(exchange: Exchange, name: str) -> None:
    pack = selection.signed(selection.OWN_MARK + name, exchange.actor.user_id)
    await study(exchange, Choice(pack=pack))


@on("study_own", "[0-9]+", Reply.IN_PLACE)
async def _pick_list(exchange: Exchange) -> None:
    await _study_list(exchange, chosen(exchange))


@on("study_pack", "[0-9]+", Reply.IN_PLACE)
@on("study_theme", f"{LANGUAGE}:[0-9]+", Reply.IN_PLACE)
async def _pick_pack(exchange: Exchange, language: str | None = None) -> None:
    await study(exchange, Choice(pack=chosen(exchange), language=language))


@on("study_panel", "", Reply.PRIVATE)
@on("study_panel", LANGUAGE, Reply.IN_PLACE)
async def show_panel(exchange: Exchange, language: str | None = None) -> None:
    shown = await exchange.run(panel.overview, language)
    await exchange.responder.send(panel.panel(shown, await exchange.say()))


@on("study_language", "", Reply.IN_PLACE)
async def _pick_language(exchange: Exchange) -> None:
    if (language := chosen(exchange)) not in LANGUAGES:
        raise Refusal("game.outdated_button")
    await show_panel(exchange, language)


@on("study_stop", "[0-9]+", Reply.IN_PLACE)
async def _ask_to_stop(exchange: Exchange) -> None:
    if not (picked := chosen(exchange)).isdecimal():
        raise Refusal("game.outdated_button")
    deck = await exchange.run(decks.numbered, int(picked))
    await exchange.responder.send(panel.confirm_giving_up(deck, await exchange.say()))


@on("study_drop", NUMBER, Reply.IN_PLACE)
async def _stop(exchange: Exchange, deck: str) -> None:
    await exchange.run(decks.give_up, number(deck))
    await show_panel(exchange)
