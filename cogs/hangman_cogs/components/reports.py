"""An assignment's report, and its buttons."""

import asyncio
from contextlib import suppress

from hangman.engine.refusal import Refusal
from hangman.modes.assignment import managing, report_look, reports, spreadsheets
from hangman.render import notices
from hangman.render.catalogue import catalogue
from hangman.render.components import message
from hangman_cogs.components.router import NUMBER, chosen, number, on
from hangman_cogs.delivery.courier import Unreachable
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply
from hangman_cogs.exchange import Exchange


async def send_report(exchange: Exchange, named: str | None) -> None:
    """The first page, with a fresh spreadsheet."""
    async with exchange.runtime.backend.heavy_work("report", exchange.actor):
        report = await exchange.run(reports.report, named)
        file = await asyncio.to_thread(spreadsheets.of_report, report)
    await exchange.responder.send(report_look.summary(report, 1, await exchange.say()), file)


@on("report", f"{NUMBER}:{NUMBER}", Reply.IN_PLACE)
async def _report_page(exchange: Exchange, series: str, page: str) -> None:
    async with exchange.runtime.backend.heavy_work("report", exchange.actor):
        report = await exchange.run(reports.report, series)
    await exchange.responder.send(report_look.summary(report, number(page), await exchange.say()))


@on("gradebook", NUMBER, Reply.PRIVATE)
async def _gradebook(exchange: Exchange, series: str) -> None:
    async with exchange.runtime.backend.heavy_work("report", exchange.actor):
        columns = await exchange.run(reports.gradebook, number(series))
        file = await asyncio.to_thread(spreadsheets.of_gradebook, columns)
    await exchange.responder.send(report_look.gradebook(columns, await exchange.say()), file)


@on("extend", NUMBER, Reply.IN_PLACE)
async def _ask_for_date(exchange: Exchange, series: str) -> None:
    heading, dates = await exchange.run(managing.later_dates, number(series))
    await exchange.responder.send(report_look.ask_for_date(heading, dates, await exchange.say()))


@on("due", NUMBER, Reply.IN_PLACE)
async def _extend(exchange: Exchange, series: str) -> None:
    if not (due := chosen(exchange)).isdecimal():
        raise Refusal("game.outdated_button")
    await exchange.run(managing.extend, number(series), number(due))
    await send_report(exchange, series)


@on("close", NUMBER, Reply.IN_PLACE)
async def _ask_to_end(exchange: Exchange, series: str) -> None:
    heading = await exchange.run(managing.heading_of, number(series))
    await exchange.responder.send(report_look.ask_to_end(heading, await exchange.say()))


@on("finish", NUMBER, Reply.IN_PLACE)
async def _end(exchange: Exchange, series: str) -> None:
    await exchange.run(managing.end, number(series))
    await send_report(exchange, series)


@on("reopen", NUMBER, Reply.IN_PLACE)
async def _reopen(exchange: Exchange, series: str) -> None:
    await exchange.run(managing.reopen, number(series))
    await send_report(exchange, series)


@on("discard", NUMBER, Reply.PRIVATE)
async def _ask_to_delete(exchange: Exchange, series: str) -> None:
    heading = await exchange.run(managing.heading_of, number(series))
    await exchange.responder.send(report_look.ask_to_delete(heading, await exchange.say()))


@on("delete", NUMBER, Reply.IN_PLACE)
async def _delete(exchange: Exchange, series_id: str) -> None:
    series = await exchange.run(managing.delete, number(series_id))
    await exchange.responder.send(message((await exchange.say())("assignment.deleted")))
    gone = notices.in_place_of_board(catalogue(series.language)("assignment.deleted"))
    with suppress(Unreachable, *SEND_ERRORS):  # then its Start says so
        await exchange.runtime.courier.edit(
            exchange.actor._replace(channel_id=series.channel_id), series.post, gone
        )
