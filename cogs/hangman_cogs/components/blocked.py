"""The panel of blocked words."""

from hangman.admin import server_settings
from hangman.play.rights import require_manager
from hangman.render.components import MAX_OPTIONS, custom_id
from hangman.render.panels import blocked
from hangman_cogs.components.router import NUMBER, number, on, typed, typed_before
from hangman_cogs.configuring import take_over_only_a_panel
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange


@on("blocked", NUMBER, Reply.IN_PLACE)
async def _turn_to(exchange: Exchange, page: str) -> None:
    words = await exchange.run(server_settings.blocked_words)
    await exchange.responder.send(blocked.page_of(words, number(page), await exchange.say()))


@on("blocked", f"{NUMBER}:remove", Reply.IN_PLACE)
async def _remove(exchange: Exchange, page: str) -> None:
    picks = exchange.event["data"].get("values", ())
    gone = await exchange.run(
        server_settings.unblock_where, lambda word: blocked.value_of(word) in picks
    )
    words, say = await exchange.run(server_settings.blocked_words), await exchange.say()
    note = blocked.now_unblocked(gone, say) if gone else ""
    await exchange.responder.send(blocked.page_of(words, number(page), say, note))


@on("blocked", "add", Reply.FORM)
async def _open_form(exchange: Exchange) -> None:
    require_manager(exchange.actor)
    form = blocked.adding_form("".join(typed_before(exchange)), await exchange.say())
    await exchange.responder.open_form(form)


@on("blocked", "form", Reply.IN_PLACE)
async def _add(exchange: Exchange) -> None:
    await take_over_only_a_panel(exchange)
    text = typed(exchange, "word").replace("\n", ",")  # a refusal hands it back as one line
    exchange.offer_retry(custom_id("blocked", "add"), text)
    added = await exchange.run(server_settings.block, text)
    words, say = await exchange.run(server_settings.blocked_words), await exchange.say()
    page = sum(word < added[0] for word in words) // MAX_OPTIONS
    await exchange.responder.send(
        blocked.page_of(words, page, say, blocked.now_blocked(added, say))
    )
