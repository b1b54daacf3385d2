"""The Set up button and its form."""

import asyncio
from itertools import compress

from hangman.admin import channel_settings
from hangman.admin.setting_table import SETTINGS, Scope, default_of
from hangman.engine.text import tidy
from hangman.play.rights import require_manager
from hangman.render.catalogue import catalogue
from hangman.render.panels import overview
from hangman.render.panels.setup import FEATURES, Plan, setup_form
from hangman_cogs import actors, configuring
from hangman_cogs.components.router import on, picked, typed, typed_before
from hangman_cogs.components.settings import picked_value
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange

_TIMES = ("daily_post", "daily_days", "game_night")
_LOOKS, _SECONDS_BETWEEN_LOOKS = 20, 0.05


@on("setup", "", Reply.FORM)
async def _open(exchange: Exchange) -> None:
    powers = actors.powers(exchange.runtime, exchange.event)
    summary = await exchange.in_time(exchange.run(channel_settings.show, powers))
    form = setup_form(Plan.of(summary), catalogue(summary.language), reads_chat=powers.reads_chat)
    await exchange.responder.open_form(form)


@on("setup", "([01]{4}):([0-9]{1,4}):([0-9]{1,3}):([0-9]{1,4}|100[0-7][0-9])", Reply.FORM)
async def _reopen(exchange: Exchange, ticks: str, time: str, days: str, night: str) -> None:
    require_manager(exchange.actor)
    features = frozenset(compress(FEATURES, map(int, ticks)))
    plan = Plan(features, int(time), int(days), int(night), "".join(typed_before(exchange)))
    reads_chat = exchange.runtime.app.chat_guesses
    await exchange.responder.open_form(
        setup_form(plan, await exchange.say(), reads_chat=reads_chat)
    )


@on("setup", "form", Reply.PRIVATE)
async def _submit(exchange: Exchange) -> None:
    times = {
        name: picked_value(SETTINGS[Scope.CHANNEL][name], picked(exchange, name)) for name in _TIMES
    }
    features, zone = frozenset(picked(exchange, "features")), tidy(typed(exchange, "timezone"))
    plan = Plan(features=features, zone=zone, **times)
    exchange.offer_retry(plan.retry_id(), *filter(None, [zone]))
    summary, question = await configuring.change_with_zone(
        exchange, Scope.CHANNEL, plan.settings(), zone
    )
    if "autoplay" in features:
        await _wait_for_first_board(exchange)
    has_no_zone = summary.values["timezone"] == default_of(Scope.SERVER, "timezone")
    if question and (zone or (has_no_zone and features.intersection(_TIMES))):
        await exchange.responder.send(question)
    else:
        note = "✅ " + catalogue(summary.language)("panel.is_live") if features else ""
        await exchange.responder.send(overview.panel(summary, note))


async def _wait_for_first_board(exchange: Exchange) -> None:
    """On a phone, a board that came after the reply would push it off the screen."""
    for _ in range(_LOOKS):
        if await exchange.run(channel_settings.shows_a_board):
            return
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
