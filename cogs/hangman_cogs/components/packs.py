"""The panel of a server's packs or a member's own lists. Each press checks rights anew."""

from hangman.admin import packs
from hangman.admin.packs import Owner
from hangman.engine.refusal import Refusal, Term
from hangman.model.calendar import DAY
from hangman.model.record import Choice
from hangman.modes.assignment.rules import DEFAULT_DAYS, MAX_DAYS, MAX_WORDS, assign
from hangman.modes.shared.rules import SHARED
from hangman.play import selection, starting
from hangman.play.drawing import Request
from hangman.render import pack_forms
from hangman.render import packs as render
from hangman.render.components import custom_id
from hangman_cogs.components.importing import NAME, on_packs, send_with_text
from hangman_cogs.components.router import NUMBER, chosen, number, on, typed
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange


@on_packs("packs", "", Reply.PRIVATE)
@on_packs("pack_list", "", Reply.IN_PLACE)
async def show_packs(exchange: Exchange, *, owner: Owner) -> None:
    listed = await exchange.run(packs.listing, owner)
    await exchange.responder.send(render.pack_list(owner, listed, await exchange.say()))


@on_packs("pack_pick", "[0-9]+", Reply.IN_PLACE)
@on_packs("pack_open", NAME, Reply.IN_PLACE)
async def _show_pack(exchange: Exchange, name: str = "", *, owner: Owner) -> None:
    pack = await exchange.run(packs.find, owner, name or chosen(exchange))
    await exchange.responder.send(render.pack_panel(owner, pack, await exchange.say()))


@on_packs("pack_new", "", Reply.FORM)
async def _new(exchange: Exchange, *, owner: Owner) -> None:
    packs.check_count(owner, len(await exchange.in_time(exchange.run(packs.listing, owner))))
    await exchange.responder.open_form(pack_forms.new_pack(owner, await exchange.say()))


@on_packs("pack_edit", NAME, Reply.FORM)
async def open_editor(
    exchange: Exchange, name: str, language: str | None = None, *, owner: Owner
) -> None:
    pack, text = await exchange.in_time(exchange.run(packs.for_editing, owner, name, language))
    if text is None:
        raise Refusal("pack.too_long_for_form", name=pack.name)
    say = await exchange.say()
    await exchange.responder.open_form(
        pack_forms.edit_pack(owner, pack, text, say, language_chosen=bool(language))
    )


@on_packs("pack_upload", NAME, Reply.FORM)
async def _ask_for_file(exchange: Exchange, name: str, *, owner: Owner) -> None:
    pack = await exchange.in_time(exchange.run(packs.find, owner, name))
    await exchange.responder.open_form(pack_forms.replace_pack(owner, pack, await exchange.say()))


@on_packs("pack_export", NAME, Reply.PRIVATE)
async def export(exchange: Exchange, name: str, *, owner: Owner) -> None:
    pack, data = await exchange.run(packs.export, owner, name)
    reply = render.exported(pack, await exchange.say())
    await exchange.responder.send(reply, (render.export_filename(pack), data))


@on_packs("pack_ask", NAME, Reply.IN_PLACE)
async def _ask_to_delete(exchange: Exchange, name: str, *, owner: Owner) -> None:
    pack = await exchange.run(packs.find, owner, name)
    await exchange.responder.send(render.confirm_deleting(owner, pack, await exchange.say()))


@on_packs("pack_delete", NAME, Reply.IN_PLACE)
async def delete(exchange: Exchange, name: str, *, owner: Owner) -> None:
    deleted = await exchange.run(packs.delete, owner, name)
    await exchange.responder.send(render.deleted(owner, deleted, await exchange.say()))


@on_packs("undo", NUMBER, Reply.IN_PLACE)
async def _undo(exchange: Exchange, change: str, *, owner: Owner) -> None:
    pack = await exchange.run(packs.undo, owner, number(change))
    await send_with_text(exchange, render.restored(owner, pack, await exchange.say()))


@on_packs("pack_play", NAME, Reply.PUBLIC)
async def _play(exchange: Exchange, name: str, *, owner: Owner) -> None:
    if owner is Owner.MEMBER:
        name = selection.signed(selection.OWN_MARK + name, exchange.actor.user_id)
    await exchange.show(await exchange.run(starting.start, SHARED, Request(Choice(pack=name))))


@on("pack_assign", NAME, Reply.FORM)
async def _ask_for_terms(exchange: Exchange, name: str) -> None:
    pack = await exchange.in_time(exchange.run(packs.find, Owner.SERVER, name))
    say = await exchange.say()
    await exchange.responder.open_form(
        pack_forms.assign(pack, say, days=DEFAULT_DAYS, most_days=MAX_DAYS, most_words=MAX_WORDS)
    )


@on("pack_assigned", NAME, Reply.PUBLIC)
async def _assign(exchange: Exchange, name: str) -> None:
    pack = await exchange.run(packs.find, Owner.SERVER, name)
    exchange.offer_retry(custom_id("pack_assign", name))
    days = _whole_number(typed(exchange, "days"), Term("field.days"), MAX_DAYS)
    words = _whole_number(typed(exchange, "words"), Term("field.words"), MAX_WORDS)
    choice = Choice(pack=pack.name, rounds=words, seconds=days * DAY)
    channel_name = (exchange.event.get("channel") or {}).get("name") or ""
    await exchange.show(await exchange.run(assign, choice, channel_name))


def _whole_number(text: str, field: Term, most: int) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= most):
        raise Refusal("pack.bad_number", field=field, most=most)
    return int(text)
