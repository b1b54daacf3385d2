"""A server's settings and blocked words, for members with Manage Server."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from hangman.engine.puzzle import MAX_ANSWER_LENGTH
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.languages import ALPHABETS
from hangman.model import calendar
from hangman.model.record import Choice
from hangman.model.settings import Channel, ServerSettings
from hangman.model.timer import SCHEDULED, Due
from hangman.play import schedules, selection
from hangman.play.action import Action, changes, reads
from hangman.play.defaults import defaults
from hangman.play.rights import require_manager
from hangman.storage import channels, scores, servers

MAX_BLOCKED_WORDS = 1000


class ServerSummary(NamedTuple):
    language: str
    values: dict[str, Any]
    """By setting, with the pack's title in place of its name."""
    channels: list[Channel]
    next_times: dict[int, dict[Due, int | None]]
    """By channel, as `upcoming` gives them."""


@changes
async def change(action: Action, given: dict[str, Any], *, reset: bool) -> ServerSummary:
    require_manager(action.actor)
    await apply(action, given, reset=reset)
    return await _summary(action)


@reads
async def show(action: Action) -> ServerSummary:
    require_manager(action.actor)
    return await _summary(action)


async def apply(action: Action, given: dict[str, Any], *, reset: bool) -> None:
    """Save the settings that are given, and move what a new time zone moves."""
    tx, guild_id = action.tx, action.actor.guild_id
    old = await servers.settings(tx, guild_id)
    new = (ServerSettings() if reset else old)._replace(**given)
    if new.timezone != old.timezone:
        new = new._replace(timezone=_one_zone(new.timezone))
    if "pack" in given:
        new = new._replace(pack=tidy(new.pack or "") or None)
    if new != old:
        await servers.save_settings(tx, guild_id, new)
    if new.pack and "pack" in given:
        current = (await defaults(action))._replace(language=new.language or action.actor.locale)
        await selection.select(action, Choice(pack=new.pack), current)
    if new.timezone != old.timezone:
        await _move_period_boundaries(action, old.timezone, new.timezone)
        for channel in await channels.of_server(tx, guild_id):
            for kind in SCHEDULED:
                await schedules.set_next(action, channel, kind)


async def upcoming(action: Action, channel_id: int, zone: str) -> dict[Due, int | None]:
    """When each of a channel's scheduled posts comes next, or None for one that is resting."""
    times = await schedules.next_times(action, channel_id)
    resting = await schedules.resting(action, channel_id, calendar.today(action.now, zone))
    return {kind: None if kind in resting else at for kind, at in times.items()}


async def _summary(action: Action) -> ServerSummary:
    current = await defaults(action)
    server, own_channels = (
        current.server,
        await channels.of_server(action.tx, action.actor.guild_id),
    )
    next_times = {
        channel.channel_id: await upcoming(action, channel.channel_id, server.timezone)
        for channel in own_channels
    }
    language = server.language or action.actor.locale
    title = server.pack and await selection.title_of(action, server.pack, language)
    values = server._replace(pack=title)._asdict()
    return ServerSummary(current.language, values, own_channels, next_times)


async def _move_period_boundaries(action: Action, old_zone: str, new_zone: str) -> None:
    """Only the points earned between a period's old start and its new one change sides."""
    today = calendar.today(action.now, new_zone)
    for period in ("week", "month"):
        this = calendar.first_day(period, today)
        around = (this - timedelta(days=1), this, today + timedelta(days=2))
        for first in {calendar.first_day(period, day) for day in around}:
            was, now = calendar.moment(first, old_zone), calendar.moment(first, new_zone)
            keys = [calendar.period_key(name, first) for name in (f"last_{period}", period)]
            source, target = keys if now < was else reversed(keys)
            await scores.move_points(
                action.tx, action.actor.guild_id, min(was, now), max(was, now), source, target
            )


def _one_zone(typed: str) -> str:
    zones = calendar.find_zones(typed)
    if len(zones) > 1:
        places = tuple(map(calendar.zone_label, zones))
        raise Refusal("settings.several_zones", name=tidy(typed)[:60], zones=places)
    if not zones:
        raise Refusal("settings.unknown_zone", name=tidy(typed)[:60])
    return zones[0]


@changes
async def block(action: Action, typed: str) -> tuple[str, ...]:
    require_manager(action.actor)
    words = await _listed(action, typed)
    if any(len(word) > MAX_ANSWER_LENGTH or not any(map(str.isalpha, word)) for word in words):
        raise Refusal("block.not_a_word", limit=MAX_ANSWER_LENGTH)
    if (
        len({*words, *await servers.blocked_words(action.tx, action.actor.guild_id)})
        > MAX_BLOCKED_WORDS
    ):
        raise Refusal("block.too_many", limit=MAX_BLOCKED_WORDS)
    await servers.block(action.tx, action.actor.guild_id, words)
    return words


@changes
async def unblock(action: Action, typed: str) -> tuple[str, ...]:
    require_manager(action.actor)
    blocked = await servers.blocked_words(action.tx, action.actor.guild_id)
    words = await _listed(action, typed)
    if unknown := [word for word in words if word not in blocked]:
        raise Refusal("block.not_blocked", word=unknown[0][:MAX_ANSWER_LENGTH])
    await servers.unblock(action.tx, action.actor.guild_id, words)
    return words


@changes
async def unblock_where(action: Action, is_picked: Callable[[str], bool]) -> tuple[str, ...]:
    require_manager(action.actor)
    words = tuple(filter(is_picked, await servers.blocked_words(action.tx, action.actor.guild_id)))
    await servers.unblock(action.tx, action.actor.guild_id, words)
    return words


@reads
async def blocked_words(action: Action) -> tuple[str, ...]:
    require_manager(action.actor)
    return await servers.blocked_words(action.tx, action.actor.guild_id)


async def _listed(action: Action, typed: str) -> tuple[str, ...]:
    lower = ALPHABETS[(await defaults(action)).language].lower
    words = (lower(tidy(part)).strip('"“”') for part in re.split(r"[,;\n，、]", typed))
    if not (listed := tuple(dict.fromkeys(filter(None, words)))):
        raise Refusal("block.not_a_word", limit=MAX_ANSWER_LENGTH)
    return listed
