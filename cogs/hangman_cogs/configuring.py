"""Showing and changing settings, the same way for a command, a panel and the Set up form."""

from typing import Any

from discord import Permissions

from hangman.admin import channel_settings, server_settings
from hangman.admin.channel_settings import ChannelSummary
from hangman.admin.setting_table import Scope
from hangman.model import calendar
from hangman.render.catalogue import catalogue
from hangman.render.components import COMPONENTS_V2, EPHEMERAL, Payload
from hangman.render.panels import editors, overview
from hangman.render.panels.overview import Summary
from hangman_cogs import actors, chat
from hangman_cogs.components.router import resolved
from hangman_cogs.delivery.probing import Probe
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange

_PANEL = COMPONENTS_V2 | EPHEMERAL


async def take_over_only_a_panel(exchange: Exchange) -> None:
    """Answer in a new private message, unless what was pressed is on a private layout."""
    if exchange.event.get("message", {}).get("flags", 0) & _PANEL != _PANEL:
        await exchange.responder.promise(Reply.PRIVATE)


async def summary_of(exchange: Exchange, scope: Scope) -> Summary:
    if scope is Scope.SERVER:
        return await exchange.run(server_settings.show)
    powers = actors.powers(exchange.runtime, exchange.event)
    return await exchange.run(channel_settings.show, powers)


async def change(
    exchange: Exchange, scope: Scope, given: dict[str, Any], *, reset: bool = False
) -> Summary:
    if scope is Scope.SERVER:
        return await exchange.run(server_settings.change, given, reset=reset)
    try:
        return await _change_channel(exchange, given, reset=reset)
    finally:  # also when another process got there first
        await chat.refresh(exchange.runtime, exchange.actor)


async def change_and_show(
    exchange: Exchange, scope: Scope, given: dict[str, Any], *, reset: bool = False
) -> None:
    summary, role = await change(exchange, scope, given, reset=reset), given.get("ping_role")
    note = ""
    if role and not _may_mention(exchange, role):
        note = "⚠️ " + catalogue(summary.language)("channel.cannot_mention", role=f"<@&{role}>")
    await exchange.responder.send(overview.panel(summary, note))


async def change_with_zone(
    exchange: Exchange, scope: Scope, given: dict[str, Any], typed_zone: str
) -> tuple[Summary, Payload | None]:
    """Save what is given, whatever was typed as the zone. If that is unclear, give a question."""
    zones = calendar.find_zones(typed_zone)
    if len(zones) == 1:
        return await change(exchange, scope, given | {"timezone": zones[0]}), None
    summary, likely = await change(exchange, scope, given), calendar.suggest_zones(typed_zone)
    return summary, editors.zone_question(summary, typed_zone, likely, exchange.actor.now)


async def probe_for(exchange: Exchange) -> Probe:
    channel_type = (exchange.event.get("channel") or {}).get("type", 0)
    return Probe(exchange.runtime.client, exchange.actor, channel_type, await exchange.say())


async def _change_channel(
    exchange: Exchange, given: dict[str, Any], *, reset: bool
) -> ChannelSummary:
    powers = actors.powers(exchange.runtime, exchange.event)
    # A private thread or a voice chat can report Send Messages, and still refuse a post.
    if await exchange.run(channel_settings.starts_posting, given, reset=reset):
        probe = await probe_for(exchange)
        powers = powers._replace(refused=await probe.post(powers, and_edit=False))
    return await exchange.run(channel_settings.change, given, powers, reset=reset)


def _may_mention(exchange: Exchange, role_id: int) -> bool:
    held = Permissions(int(exchange.event.get("app_permissions") or 0))
    mentionable = resolved(exchange, "roles", role_id).get("mentionable")
    return bool(mentionable or held.mention_everyone or held.administrator)
