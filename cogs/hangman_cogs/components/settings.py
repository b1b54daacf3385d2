"""The controls of the server's and the channel's panel. The use cases check rights each time."""

from typing import Any

from hangman.admin import channel_settings
from hangman.admin.setting_table import SETTINGS, Kind, Scope, Setting, default_of
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.model.calendar import DAY_MINUTES
from hangman.play.rights import require_manager
from hangman.play.starting import suggest_packs
from hangman.render import notices
from hangman.render.components import custom_id
from hangman.render.panels import channel_test, editors, overview
from hangman.render.panels.overview import Summary
from hangman.render.panels.values import WEEK
from hangman_cogs import actors, configuring
from hangman_cogs.components.router import chosen, on, typed, typed_before
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange

_SCOPE = f"({'|'.join(Scope)})"
_SETTING = f"{_SCOPE}:([a-z_]+)"
_NUMBERS = {
    Kind.TIME_OF_DAY: range(DAY_MINUTES),
    Kind.TIME_OF_WEEK: range(len(WEEK) * DAY_MINUTES),
    Kind.DAYS: WEEK,
    Kind.ROLE: range(1, 2**63),
}


@on("settings", "", Reply.PRIVATE)
async def _open_servers_from_home(exchange: Exchange) -> None:
    await configuring.change_and_show(exchange, Scope.SERVER, {})


@on("channel", "", Reply.PRIVATE)
async def _open_channels_from_home(exchange: Exchange) -> None:
    await configuring.change_and_show(exchange, Scope.CHANNEL, {})


@on("panel", f"{_SCOPE}(:reset)?", Reply.IN_PLACE)
async def _open(exchange: Exchange, scope: str, reset: str | None) -> None:
    await configuring.take_over_only_a_panel(exchange)
    await configuring.change_and_show(exchange, Scope(scope), {}, reset=bool(reset))


@on("panel", f"{_SCOPE}:ask", Reply.IN_PLACE)
async def _ask_before_reset(exchange: Exchange, scope: str) -> None:
    summary = await configuring.summary_of(exchange, Scope(scope))
    await exchange.responder.send(overview.confirm_reset(summary))


@on("panel", f"{Scope.SERVER}:scores", Reply.PRIVATE)
async def _ask_before_resetting_scores(exchange: Exchange) -> None:
    require_manager(exchange.actor)
    question = notices.confirm_reset(exchange.actor.guild_id, None, await exchange.say())
    await exchange.responder.send(question)


@on("panel", f"{_SCOPE}:edit", Reply.IN_PLACE)
async def _edit(exchange: Exchange, scope: str) -> None:
    setting = _setting(scope, chosen(exchange))
    await _show_editor(exchange, await configuring.summary_of(exchange, Scope(scope)), setting)


@on("set", f"{_SETTING}:[0-9]+", Reply.IN_PLACE)
async def _pick(exchange: Exchange, scope: str, name: str) -> None:
    setting = _setting(scope, name)
    given = {name: picked_value(setting, exchange.event["data"].get("values", []))}
    if setting.kind is Kind.TIME_OF_WEEK:  # its other menu may be wanted next
        await _show_editor(
            exchange, await configuring.change(exchange, Scope(scope), given), setting
        )
    else:
        await configuring.change_and_show(exchange, Scope(scope), given)


@on("set", f"{_SETTING}:(on|off|default)", Reply.IN_PLACE)
async def _press(exchange: Exchange, scope: str, name: str, word: str) -> None:
    if _setting(scope, name).kind is not Kind.SWITCH and word != "default":
        raise Refusal("game.outdated_button")
    value = default_of(Scope(scope), name) if word == "default" else word == "on"
    await configuring.change_and_show(exchange, Scope(scope), {name: value})


@on("set", f"{_SETTING}:type", Reply.FORM)
async def _open_form(exchange: Exchange, scope: str, name: str) -> None:
    require_manager(exchange.actor)
    setting, before = _typed_setting(scope, name), "".join(typed_before(exchange))
    form = editors.typing_form(Scope(scope), setting, before, await exchange.say())
    await exchange.responder.open_form(form)


@on("set", f"{_SETTING}:form", Reply.IN_PLACE)
async def _submit(exchange: Exchange, scope: str, name: str) -> None:
    await configuring.take_over_only_a_panel(exchange)
    setting, text = _typed_setting(scope, name), tidy(typed(exchange, "value"))
    exchange.offer_retry(custom_id("set", scope, name, "type"), text)
    if setting.kind is Kind.ZONE:
        summary, question = await configuring.change_with_zone(exchange, Scope(scope), {}, text)
        await exchange.responder.send(question or overview.panel(summary))
    else:
        await configuring.change_and_show(exchange, Scope(scope), {name: text})


@on("test", "", Reply.PUBLIC)
async def _test_channel(exchange: Exchange) -> None:
    await exchange.run(channel_settings.begin_test)
    powers = actors.powers(exchange.runtime, exchange.event)
    probe = await configuring.probe_for(exchange)
    await probe.reply(exchange.responder, powers)
    await probe.post(powers, and_edit=True)
    await exchange.responder.add_privately(channel_test.report(probe.results, await exchange.say()))


def picked_value(setting: Setting, picks: list[str]) -> Any:
    """The value that a menu's picks stand for. The use case checks a pack or a zone itself."""
    if setting.kind in (Kind.PACK, Kind.ZONE):
        return "".join(picks)
    if setting.kind in _NUMBERS:
        numbers = {int(pick) if pick.isdecimal() else -1 for pick in picks}
        if numbers and all(number in _NUMBERS[setting.kind] for number in numbers):
            return sum(1 << day for day in numbers) if setting.kind is Kind.DAYS else min(numbers)
    for value in editors.listed_values(setting):
        if picks == [str(value)]:
            return value
    raise Refusal("game.outdated_button")


async def _show_editor(exchange: Exchange, summary: Summary, setting: Setting) -> None:
    packs = {}
    if setting.kind is Kind.PACK:
        packs = await exchange.run(suggest_packs, summary.values["language"])
    await exchange.responder.send(editors.editor(summary, setting, packs, exchange.actor.now))


def _setting(scope: str, name: str) -> Setting:
    if name not in SETTINGS[Scope(scope)]:
        raise Refusal("game.outdated_button")
    return SETTINGS[Scope(scope)][name]


def _typed_setting(scope: str, name: str) -> Setting:
    if (setting := _setting(scope, name)).kind not in editors.TYPED_EXAMPLES:
        raise Refusal("game.outdated_button")
    return setting
