"""Which words come next: those that are due, then the day's new ones, then any that More asks for.

Nothing here reads more than a fixed number of words, however many the member has.
"""

from collections.abc import Awaitable, Callable, Collection
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from hangman.model import calendar
from hangman.model.study import Scope, Word
from hangman.modes.study.state import SittingState
from hangman.play.action import Action
from hangman.play.learning import MOST_SCREENED
from hangman.storage import servers, study
from hangman.words.screening import is_blocked

NEW_WORDS_A_DAY = 10
MOST_COUNTED = 50
"""A board with more words than this to go says only that."""
_NEVER = 2**62


class Outlook(NamedTuple):
    """What is to come, once nothing is left for now."""

    next_due_at: int | None
    new_words_at: int | None
    """When the next day's new words begin, if there are any."""


async def upcoming(action: Action, sitting: SittingState) -> list[Word]:
    words = await _scheduled(action, sitting.scope, action.now, MOST_COUNTED + 1)
    midnight = await _midnight(action)
    started = await study.count_started(
        action.tx, action.actor.user_id, since=midnight, limit=NEW_WORDS_A_DAY
    )
    new = await _new(action, sitting.scope, max(NEW_WORDS_A_DAY - started, sitting.extra))
    if sitting.extra and not new and sitting.practised is not None:
        skipped = {*sitting.practised, *(word.puzzle.answer for word in words)}
        return words + await _scheduled(action, sitting.scope, _NEVER, sitting.extra, skipped)
    return words + new


async def outlook(action: Action, scope: Scope) -> Outlook:
    first = await _scheduled(action, scope, _NEVER, 1)
    has_new = await _new(action, scope, 1)
    return Outlook(
        next_due_at=first[0].due_at if first else None,
        new_words_at=await _midnight(action, days_on=1) if has_new else None,
    )


async def _scheduled(
    action: Action, scope: Scope, until: int, count: int, skipped: Collection[str] = ()
) -> list[Word]:
    fetch = partial(study.scheduled, action.tx, action.actor.user_id, scope, until=until)
    return await _playable(action, fetch, count, skipped)


async def _new(action: Action, scope: Scope, count: int) -> list[Word]:
    tx, user_id, words = action.tx, action.actor.user_id, list[Word]()
    stocked = await study.decks_with_new_words(tx, user_id) if count else set()
    for deck in await study.decks(tx, user_id) if stocked else ():
        if deck.key in stocked and scope.holds(deck.key, deck.language) and len(words) < count:
            fetch = partial(study.new_words, tx, user_id, deck.key)
            words += await _playable(action, fetch, count - len(words))
    return words


async def _playable(
    action: Action,
    fetch: Callable[..., Awaitable[list[Word]]],
    count: int,
    skipped: Collection[str] = (),
) -> list[Word]:
    """The first words that this server has not blocked. It looks further only if it must."""
    blocked = await servers.blocked_words(action.tx, action.actor.guild_id)
    for limit in (count + len(skipped), MOST_SCREENED):
        found = await fetch(limit=limit)
        words = [
            word
            for word in found
            if word.puzzle.answer not in skipped and not is_blocked(word.puzzle, blocked)
        ]
        if len(words) >= count or len(found) < limit:
            break
    return words[:count]


async def _midnight(action: Action, days_on: int = 0) -> int:
    zone = (await servers.settings(action.tx, action.actor.guild_id)).timezone
    return calendar.moment(calendar.today(action.now, zone) + timedelta(days=days_on), zone)
