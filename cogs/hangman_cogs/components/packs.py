"""The buttons, menus and forms of word lists."""

import asyncio

from hangman.admin import importing
from hangman.admin import packs as own_packs
from hangman.admin.importing import Imported, Stage
from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGES
from hangman.render import packs
from hangman.render.components import Payload
from hangman.render.importing import cancelled, import_reply
from hangman_cogs.components.router import LANGUAGE, NUMBER, chosen, number, on, typed
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange


@on("list", f"{LANGUAGE}?:{NUMBER}:(.+)", Reply.PRIVATE)
async def _pack_form(exchange: Exchange, language: str | None, revision: str, name: str) -> None:
    text = exchange.unsaved_text = typed(exchange, "entries")
    imported = await exchange.run(importing.import_form, name, language, number(revision), text)
    await report_import(exchange, imported)


@on("list_language", NUMBER, Reply.IN_PLACE)
async def _choose_language(exchange: Exchange, upload: str) -> None:
    if (language := chosen(exchange)) not in LANGUAGES:
        raise Refusal("game.outdated_button")
    imported = await exchange.run(importing.choose_language, number(upload), language)
    await report_import(exchange, imported)


@on("reread", NUMBER, Reply.IN_PLACE)
async def _read_differently(exchange: Exchange, upload: str) -> None:
    imported = await exchange.run(importing.read_differently, number(upload), chosen(exchange))
    await report_import(exchange, imported)


@on("list_save", f"{NUMBER}:(.+)", Reply.IN_PLACE)
async def _save(exchange: Exchange, upload: str, recipe_id: str) -> None:
    await report_import(exchange, await exchange.run(importing.save, number(upload), recipe_id))


@on("list_cancel", NUMBER, Reply.IN_PLACE)
async def _cancel(exchange: Exchange, upload: str) -> None:
    outcome = await exchange.run(importing.cancel, number(upload))
    reply = cancelled(outcome, number(upload), await exchange.say())
    await _send(exchange, reply, "list.txt", outcome.typed_text)


@on("undo", NUMBER, Reply.IN_PLACE)
async def _undo(exchange: Exchange, change: str) -> None:
    pack = await exchange.run(own_packs.undo, number(change))
    await _send(exchange, packs.restored(pack, await exchange.say()))


async def report_import(exchange: Exchange, imported: Imported) -> None:
    reply = await asyncio.to_thread(import_reply, imported, await exchange.say())
    if exchange.unsaved_text and imported.stage is not Stage.SAVED:
        await _send(exchange, reply.message, "list.txt", exchange.unsaved_text)
    else:
        await _send(exchange, reply.message, "left-out.txt", reply.all_rows)


async def _send(exchange: Exchange, message: Payload, filename: str = "", text: str = "") -> None:
    """Any file that the message had before is replaced by this text, or removed."""
    if text:
        await exchange.responder.send(message, (filename, text.encode()))
    else:
        await exchange.responder.send(message | {"attachments": []})
