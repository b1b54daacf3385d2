"""The buttons of an assignment's report."""

from contextlib import suppress

from hangman.modes.assignment import report_look as render_reports
from hangman.modes.assignment import reports
from hangman.render import notices
from hangman.render.catalogue import catalogue
from hangman.render.components import custom_id, message
from hangman_cogs.components.router import NUMBER, number, on
from hangman_cogs.delivery.courier import Unreachable
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply
from hangman_cogs.exchange import Exchange


@on("report", f"{NUMBER}:{NUMBER}", Reply.IN_PLACE)
async def _report_page(exchange: Exchange, series: str, page: str = "1") -> None:
    async with exchange.runtime.backend.heavy_work("report", exchange.actor):
        report = await exchange.run(reports.report, series)
    await exchange.responder.send(
        render_reports.summary(report, number(page), await exchange.say())
    )


@on("close", NUMBER, Reply.IN_PLACE)
async def _close(exchange: Exchange, series: str) -> None:
    await exchange.run(reports.close, number(series))
    await _report_page(exchange, series)


@on("discard", NUMBER, Reply.PRIVATE)
async def _ask_to_delete(exchange: Exchange, series: str) -> None:
    say, action = await exchange.say(), custom_id("delete", series)
    await exchange.responder.send(
        notices.confirm(say("report.delete_ask"), say("button.delete"), action, say)
    )


@on("delete", NUMBER, Reply.IN_PLACE)
async def _delete(exchange: Exchange, series_id: str) -> None:
    series = await exchange.run(reports.delete, number(series_id))
    await exchange.responder.send(message((await exchange.say())("assignment.deleted")))
    gone = notices.in_place_of_board(catalogue(series.language)("assignment.deleted"))
    with suppress(Unreachable, *SEND_ERRORS):  # then its Start says so
        await exchange.runtime.courier.edit(
            exchange.actor._replace(channel_id=series.channel_id), series.post, gone
        )
