"""A server's settings, blocked words and scores, for members with Manage Server."""

from datetime import timedelta
from typing import Any

from hangman.engine.puzzle import MAX_ANSWER_LENGTH
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.services import calendar, choosing
from hangman.services.caller import Caller, changes_server, reads, require_manager
from hangman.storage import erasure, scores, servers
from hangman.storage.database import Tx
from hangman.storage.games import Choice
from hangman.storage.servers import ServerSettings

MAX_BLOCKED_WORDS = 1000


@changes_server
async def change_settings(
    tx: Tx, caller: Caller, changes: dict[str, Any], *, reset: bool
) -> ServerSettings:
    require_manager(caller)
    old = await servers.settings(tx, caller.guild_id)
    new = (ServerSettings() if reset else old)._replace(**changes)
    if "timezone" in changes:
        new = new._replace(timezone=_one_zone(new.timezone))
    if "pack" in changes:
        new = new._replace(pack=tidy(changes["pack"]) or None)
        await choosing.selection(tx, caller, Choice(pack=new.pack), new)
    if new != old:
        await servers.save_settings(tx, caller.guild_id, new)
    if new.timezone != old.timezone:
        await _recount_periods(tx, caller, new.timezone)
    return new


async def _recount_periods(tx: Tx, caller: Caller, zone: str) -> None:
    """Count this week and month again, and the next, which the old zone may already have begun."""
    today = calendar.today(caller.now, zone)
    starts = {
        calendar.period_key(period, day): calendar.first_day(period, day)
        for period in ("month", "week")
        for day in (today, today + timedelta(days=2))
    }
    for key, first_day in starts.items():
        await scores.recount_period(tx, caller.guild_id, key, calendar.midnight(first_day, zone))


def _one_zone(typed: str) -> str:
    zones = calendar.find_zones(typed)
    if len(zones) != 1:
        raise Refusal("settings.unknown_zone", name=tidy(typed)[:60])
    return zones[0]


@changes_server
async def reset_scores(tx: Tx, caller: Caller) -> None:
    require_manager(caller)
    await erasure.delete_scores(tx, caller.guild_id)


@changes_server
async def block(tx: Tx, caller: Caller, word: str) -> str:
    require_manager(caller)
    word = tidy(word).lower()
    if len(word) > MAX_ANSWER_LENGTH or not any(map(str.isalpha, word)):
        raise Refusal("block.not_a_word", limit=MAX_ANSWER_LENGTH)
    blocked = await servers.blocked_words(tx, caller.guild_id)
    if len(blocked) >= MAX_BLOCKED_WORDS and word not in blocked:
        raise Refusal("block.too_many", limit=MAX_BLOCKED_WORDS)
    await servers.block(tx, caller.guild_id, word)
    return word


@changes_server
async def unblock(tx: Tx, caller: Caller, word: str) -> str:
    require_manager(caller)
    word = tidy(word).lower()
    if word not in await servers.blocked_words(tx, caller.guild_id):
        raise Refusal("block.not_blocked", word=word[:MAX_ANSWER_LENGTH])
    await servers.unblock(tx, caller.guild_id, word)
    return word


@reads
async def blocked_words(tx: Tx, caller: Caller) -> tuple[str, ...]:
    require_manager(caller)
    return await servers.blocked_words(tx, caller.guild_id)
