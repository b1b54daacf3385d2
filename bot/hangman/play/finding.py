"""Which game an action is about."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hangman.engine.game import Status, alias
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.record import IDLE_SECONDS, Record
from hangman.model.series import Series
from hangman.play.action import Action
from hangman.play.mode import mode_of
from hangman.storage import games
from hangman.storage import series as stored_series

_TOO_LATE_SECONDS = 60
"""For so long after its deadline, a guess still goes to a member's own game and is told so."""


class TappedBoard(NamedTuple):
    """The game that a button belongs to."""

    game_id: int
    board: int | None = None
    """The board to redraw in place. Without one, a fresh board is posted."""


class Vanished(Refusal):
    """The button's game has been deleted."""

    def __init__(self) -> None:
        super().__init__("game.outdated_button")


async def find(action: Action, tapped: TappedBoard | None) -> Record:
    """The game whose button was pressed or, without a button, the game that the member means."""
    if tapped is None:
        return await game_meant(action)
    record, actor = await games.by_id(action.tx, tapped.game_id), action.actor
    if record is None:
        raise Vanished
    is_theirs = record.owner == actor.user_id
    reaches = is_theirs if mode_of(record).private else record.channel_id == actor.channel_id
    if not reaches or (tapped.board or 0) > record.version:
        raise Refusal("game.outdated_button")
    return record


async def find_finished(action: Action, game_id: int) -> Record:
    record = await find(action, TappedBoard(game_id))
    if not record.game.over:
        raise Refusal("game.outdated_button")
    return record


async def game_meant(action: Action) -> Record:
    """The game that a guess without a button is for."""
    best = _most_recent(await _games_here(action))
    if best is None:
        raise Refusal("game.none")
    return best.record


async def game_or_race_meant(action: Action) -> Record | Series:
    """What `stop` and `board` are for: the same game, unless the channel's race is more recent."""
    actor, found = action.actor, await _games_here(action)
    best = _most_recent(found)
    race = await stored_series.at_seat(action.tx, actor.series_seat)
    if race:
        # For those who have neither joined it nor may end it, only an untouched board comes later.
        began = race.id if actor.moderates or actor.user_id == race.starter else 1
        played = [each.touched for each in found if each.record.series_id == race.id]
        has_game = best and await mode_of(best.record).is_under_way(action, best.record)
        if not (best and has_game) or (True, max([began, *played])) > best.rank:
            return race
    if best is None:
        raise Refusal("game.none")
    return best.record


class _Candidate(NamedTuple):
    record: Record
    is_going: bool
    touched: int
    """The id of the member's last action on it, or 0."""

    @property
    def rank(self) -> tuple[bool, int]:
        return self.is_going, self.touched


def _most_recent(found: list[_Candidate]) -> _Candidate | None:
    """A finished game counts only if it is the channel's, which can still be shown."""
    usable = [each for each in found if each.is_going or not each.record.owner]
    return max(usable, key=lambda each: each.rank, default=None)


async def _games_here(action: Action) -> list[_Candidate]:
    """The one rule: a member means what they last opened or played here, of all that is going on.

    A series is going on between its puzzles too. With nothing of their own, it is the channel's.
    """
    actor = action.actor
    records = await games.open_to(
        action.tx, actor.user_id, actor.channel_id, actor.channel_seat, since=action.now - DAY
    )
    found = [
        _Candidate(
            record,
            await _is_going(action, record),
            record.visits.get(actor.user_id, record.id if record.owner else 0),
        )
        for record in records
    ]
    shared = next((each.record for each in found if each.is_going and not each.record.owner), None)
    return [
        each
        for each in found
        if not (shared and each.record.owner and _has_moved_on(actor, each, shared))
    ]


async def _is_going(action: Action, record: Record) -> bool:
    if record.owner and 0 < record.deadline <= action.now:
        was_cut_off = record.game.status in (Status.LIVE, Status.TIMED_OUT)
        return was_cut_off and action.now < record.deadline + _TOO_LATE_SECONDS
    next_is_coming = record.flags.autoplay_at >= action.now
    return next_is_coming or await mode_of(record).is_under_way(action, record)


def _has_moved_on(actor: Actor, own: _Candidate, shared: Record) -> bool:
    """Whether a member has left their own game for a channel's game that was dealt since."""
    left_at = max(own.record.active_at, own.record.board.at)
    played_the_last = dict(shared.game.company).get(alias(actor.user_id), 0) > left_at
    return shared.id > own.touched and (played_the_last or actor.now - left_at >= IDLE_SECONDS)


@contextmanager
def in_language_of(subject: Record | Series) -> Iterator[None]:
    """Have any refusal inside worded in a game's language."""
    try:
        yield
    except Refusal as refusal:
        refusal.language = subject.language
        raise
