"""The buttons, menus and forms of word lists."""

import asyncio

from hangman.admin import importing
from hangman.admin import packs as own_packs
from hangman.admin.importing import Imported
from hangman.render import packs
from hangman_cogs.components.router import LANGUAGE, NUMBER, chosen, number, on, typed
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange


@on("list", f"{LANGUAGE}:{NUMBER}:(.+)", Reply.PRIVATE)
@on("pack", f"{LANGUAGE}():(.+)", Reply.PRIVATE)
async def _pack_form(exchange: Exchange, language: str, revision: str, name: str) -> None:
    entries = exchange.unsaved_text = typed(exchange, "entries")
    shown = number(revision) if revision else None
    await report_import(
        exchange, await exchange.run(importing.import_form, name, language, shown, entries)
    )


@on("reread", NUMBER, Reply.IN_PLACE)
async def _reread(exchange: Exchange, upload: str) -> None:
    await report_import(
        exchange, await exchange.run(importing.read_differently, number(upload), chosen(exchange))
    )


async def report_import(exchange: Exchange, imported: Imported) -> None:
    report = await asyncio.to_thread(packs.import_report, imported, await exchange.say())
    if report.all_rows:
        await exchange.responder.send(report.message, ("left-out.txt", report.all_rows.encode()))
    elif exchange.unsaved_text and not imported.saved:
        await exchange.responder.send(report.message, ("list.txt", exchange.unsaved_text.encode()))
    else:
        await exchange.responder.send(report.message | {"attachments": []})


@on("undo", NUMBER, Reply.IN_PLACE)
async def _undo(exchange: Exchange, change: str) -> None:
    pack = await exchange.run(own_packs.undo, number(change))
    await exchange.responder.send(packs.restored(pack, await exchange.say()) | {"attachments": []})
