"""The buttons, menus and forms of /hangman-admin."""

import asyncio
from contextlib import suppress

from hangman.engine.refusal import Refusal
from hangman.render import notices, packs
from hangman.render import reports as render_reports
from hangman.render.catalogue import catalogue
from hangman.render.components import custom_id, message
from hangman.services import importing, own_packs, reports, scores
from hangman.services.importing import Imported
from hangman_cogs.delivery.courier import Unreachable
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply
from hangman_cogs.inbound.exchange import Exchange
from hangman_cogs.inbound.router import LANGUAGE, NUMBER, chosen, number, on, typed


@on("list", f"{LANGUAGE}:{NUMBER}:(.+)", Reply.PRIVATE)
@on("pack", f"{LANGUAGE}():(.+)", Reply.PRIVATE)
async def _pack_form(x: Exchange, language: str, revision: str, name: str) -> None:
    entries = x.unsaved_text = typed(x, "entries")
    shown = number(revision) if revision else None
    await report_import(x, await x.do(importing.import_form, name, language, shown, entries))


@on("reread", NUMBER, Reply.IN_PLACE)
async def _reread(x: Exchange, upload: str) -> None:
    await report_import(x, await x.do(importing.read_differently, number(upload), chosen(x)))


async def report_import(x: Exchange, imported: Imported) -> None:
    report = await asyncio.to_thread(packs.import_report, imported, await x.say())
    if report.all_rows:
        await x.responder.send(report.message, ("left-out.txt", report.all_rows.encode()))
    elif x.unsaved_text and not imported.saved:
        await x.responder.send(report.message, ("list.txt", x.unsaved_text.encode()))
    else:
        await x.responder.send(report.message | {"attachments": []})


@on("undo", NUMBER, Reply.IN_PLACE)
async def _undo(x: Exchange, change: str) -> None:
    pack = await x.do(own_packs.undo, number(change))
    await x.responder.send(packs.restored(pack, await x.say()) | {"attachments": []})


@on("reset", NUMBER, Reply.IN_PLACE)
@on("reset", f"{NUMBER}:{NUMBER}", Reply.IN_PLACE)
async def _reset(x: Exchange, guild: str, player: str = "") -> None:
    if number(guild) != x.actor.guild_id:
        raise Refusal("game.outdated_button")
    await x.do(scores.reset, number(player) if player else None)
    say = await x.say()
    await x.responder.send(message(say("reset.done_player") if player else say("reset.done")))


@on("report", f"{NUMBER}:{NUMBER}", Reply.IN_PLACE)
async def _report_page(x: Exchange, series: str, page: str = "1") -> None:
    async with x.runtime.world.turn("report", x.actor):
        report = await x.do(reports.report, series)
    await x.responder.send(render_reports.summary(report, number(page), await x.say()))


@on("close", NUMBER, Reply.IN_PLACE)
async def _close(x: Exchange, series: str) -> None:
    await x.do(reports.close, number(series))
    await _report_page(x, series)


@on("discard", NUMBER, Reply.PRIVATE)
async def _ask_to_delete(x: Exchange, series: str) -> None:
    say, action = await x.say(), custom_id("delete", series)
    await x.responder.send(
        notices.confirm(say("report.delete_ask"), say("button.delete"), action, say)
    )


@on("delete", NUMBER, Reply.IN_PLACE)
async def _delete(x: Exchange, series_id: str) -> None:
    series = await x.do(reports.delete, number(series_id))
    await x.responder.send(message((await x.say())("assignment.deleted")))
    gone = notices.in_place_of_board(catalogue(series.language)("assignment.deleted"))
    with suppress(Unreachable, *SEND_ERRORS):  # then its Start says so
        await x.runtime.courier.edit(
            x.actor._replace(channel_id=series.channel_id), series.post, gone
        )
