"""Confirming that data is to be deleted."""

from contextlib import suppress

from hangman.admin import privacy
from hangman.engine.refusal import Refusal
from hangman.play import standings
from hangman.render import notices
from hangman.render.catalogue import catalogue
from hangman.render.components import message
from hangman_cogs.components.router import (
    NUMBER,
    number,
    on,
)
from hangman_cogs.delivery.courier import Unreachable
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply
from hangman_cogs.exchange import Exchange


@on("reset", NUMBER, Reply.IN_PLACE)
@on("reset", f"{NUMBER}:{NUMBER}", Reply.IN_PLACE)
async def _reset(exchange: Exchange, guild: str, player: str = "") -> None:
    if number(guild) != exchange.actor.guild_id:
        raise Refusal("game.outdated_button")
    await exchange.run(standings.reset, number(player) if player else None)
    say = await exchange.say()
    await exchange.responder.send(
        message(say("reset.done_player") if player else say("reset.done"))
    )


@on("forget", NUMBER, Reply.IN_PLACE)
async def _forget(exchange: Exchange, user: str) -> None:
    if number(user) != exchange.actor.user_id:
        raise Refusal("game.outdated_button")
    orphaned = await exchange.run(privacy.forget)
    await exchange.responder.send(message((await exchange.say())("forget.done")))
    for record in orphaned:
        there = exchange.actor._replace(guild_id=record.guild_id, channel_id=record.channel_id)
        gone = notices.in_place_of_board(catalogue(record.language)("board.gone"))
        with suppress(Unreachable, *SEND_ERRORS):  # then the next tap on it says so
            await exchange.runtime.courier.edit(there, record.board, gone)


@on("cancel", "", Reply.IN_PLACE)
async def _cancel(exchange: Exchange) -> None:
    await exchange.responder.send(message((await exchange.say())("cancelled")))
