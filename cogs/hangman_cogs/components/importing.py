"""The forms that take a word list, and the controls of its preview."""

import asyncio
from collections.abc import Callable
from functools import partial

import discord

from hangman.admin import importing
from hangman.admin.importing import Attachment, Imported, Stage
from hangman.admin.packs import Owner
from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGES
from hangman.render.components import Payload
from hangman.render.importing import cancelled, import_reply
from hangman.render.packs import ID_PREFIXES
from hangman_cogs.components.router import (
    LANGUAGE,
    NUMBER,
    Handler,
    chosen,
    number,
    on,
    typed,
    uploaded,
)
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply
from hangman_cogs.exchange import Exchange

NAME = "(.+)"


def on_packs(action: str, arguments: str, reply: Reply) -> Callable[[Handler], Handler]:
    """Like `on`, for the ids of both kinds of owner. The handler is also given `owner`."""

    def register(handler: Handler) -> Handler:
        for owner, prefix in ID_PREFIXES.items():
            on(prefix + action, arguments, reply)(partial(handler, owner=owner))
        return handler

    return register


@on_packs("pack_create", "", Reply.PRIVATE)
async def _create(exchange: Exchange, *, owner: Owner) -> None:
    text = exchange.unsaved_text = typed(exchange, "entries")
    name, file = typed(exchange, "name"), _uploaded_file(exchange)
    language = code if (code := typed(exchange, "language")) in LANGUAGES else None
    await exchange.run(importing.check_name_is_free, owner, name)
    if bool(file) == bool(text.strip()):
        raise Refusal("pack.text_or_file")
    if file:
        imported = await exchange.run(importing.import_file, owner, name, language, file)
    else:
        imported = await exchange.run(importing.import_form, owner, name, language, 0, text)
    await report_import(exchange, imported)


@on_packs("pack_replace", NAME, Reply.PRIVATE)
async def _replace(exchange: Exchange, name: str, *, owner: Owner) -> None:
    if not (file := _uploaded_file(exchange)):
        raise Refusal("pack.download_failed")
    await report_import(
        exchange, await exchange.run(importing.import_file, owner, name, None, file)
    )


@on_packs("list", f"{LANGUAGE}?:{NUMBER}:{NAME}", Reply.PRIVATE)
async def _edited(
    exchange: Exchange, language: str | None, revision: str, name: str, *, owner: Owner
) -> None:
    text = exchange.unsaved_text = typed(exchange, "entries")
    imported = await exchange.run(
        importing.import_form, owner, name, language, number(revision), text
    )
    await report_import(exchange, imported)


@on_packs("list_language", NUMBER, Reply.IN_PLACE)
async def _choose_language(exchange: Exchange, upload: str, *, owner: Owner) -> None:
    if (language := chosen(exchange)) not in LANGUAGES:
        raise Refusal("game.outdated_button")
    imported = await exchange.run(importing.choose_language, owner, number(upload), language)
    await report_import(exchange, imported)


@on_packs("reread", NUMBER, Reply.IN_PLACE)
async def _read_differently(exchange: Exchange, upload: str, *, owner: Owner) -> None:
    recipe_id = chosen(exchange)
    imported = await exchange.run(importing.read_differently, owner, number(upload), recipe_id)
    await report_import(exchange, imported)


@on_packs("list_save", f"{NUMBER}:(.+)", Reply.IN_PLACE)
async def _save(exchange: Exchange, upload: str, recipe_id: str, *, owner: Owner) -> None:
    imported = await exchange.run(importing.save, owner, number(upload), recipe_id)
    await report_import(exchange, imported)


@on_packs("list_cancel", NUMBER, Reply.IN_PLACE)
async def _cancel(exchange: Exchange, upload: str, *, owner: Owner) -> None:
    outcome = await exchange.run(importing.cancel, owner, number(upload))
    reply = cancelled(owner, outcome, number(upload), await exchange.say())
    await send_with_text(exchange, reply, "list.txt", outcome.typed_text)


async def report_import(exchange: Exchange, imported: Imported) -> None:
    reply = await asyncio.to_thread(import_reply, imported, await exchange.say())
    if exchange.unsaved_text and imported.stage is not Stage.SAVED:
        await send_with_text(exchange, reply.message, "list.txt", exchange.unsaved_text)
    else:
        await send_with_text(exchange, reply.message, "left-out.txt", reply.all_rows)


async def send_with_text(
    exchange: Exchange, message: Payload, filename: str = "", text: str = ""
) -> None:
    """Any file that the message had before is replaced by this text, or removed."""
    if text:
        await exchange.responder.send(message, (filename, text.encode()))
    else:
        await exchange.responder.send(message | {"attachments": []})


def attachment(client: discord.Client, filename: str, size: int, url: str) -> Attachment:
    async def download() -> bytes:
        try:
            return await client.http.get_from_cdn(url)
        except SEND_ERRORS as error:
            raise Refusal("pack.download_failed") from error

    return Attachment(filename, size, download)


def _uploaded_file(exchange: Exchange) -> Attachment | None:
    if not (file := uploaded(exchange, "file")):
        return None
    return attachment(exchange.runtime.client, file["filename"], file["size"], file["url"])
