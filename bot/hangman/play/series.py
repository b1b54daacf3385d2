"""Games that follow one another: a match, a race, a survival run or an assignment."""

from hangman.engine.game import Game
from hangman.engine.refusal import Refusal
from hangman.model.record import BoardAddress, Choice, Record
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Entrant, Series
from hangman.model.state import State
from hangman.model.timer import Due
from hangman.play import boards
from hangman.play.action import Action
from hangman.play.drawing import Draw
from hangman.play.mode import MODES, posted_mode_of
from hangman.storage import entry_marks, games, timers
from hangman.storage import series as stored
from hangman.storage.games import FINISHED_KEPT_SECONDS, UNFINISHED_KEPT_SECONDS

_NO_STATE = State()


def new_series(action: Action, mode: str, choice: Choice, drawn: Draw) -> Series:
    actor = action.actor
    return Series(
        id=actor.action_id,
        mode=mode,
        seat=None,
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        starter=actor.user_id,
        language=drawn.language,
        choice=choice,
        rules=drawn.rules,
        puzzles=tuple(drawn.puzzles),
    )


async def begin_series(action: Action, series: Series, kept_until: int = 0) -> Series:
    await stored.insert(action.tx, series, kept_until or action.now + UNFINISHED_KEPT_SECONDS)
    return series


async def end_series(action: Action, series: Series, kept: int = FINISHED_KEPT_SECONDS) -> Series:
    ended = series._replace(ended=True, seat=None, deadline=min(series.deadline, action.now))
    await stored.save(action.tx, ended, action.now + kept)
    await entry_marks.delete(action.tx, entry_marks.series_occasion(series.id))
    return ended


async def delete_series(action: Action, series_id: int) -> None:
    await stored.delete(action.tx, series_id)
    await entry_marks.delete(action.tx, entry_marks.series_occasion(series_id))
    for kind in (Due.SERIES, Due.REDRAW_POST, Due.CONFIRM_POST, Due.REMINDER, Due.RACE_START):
        await timers.cancel(action.tx, kind, series_id)


async def series_of(action: Action, record: Record) -> Series:
    series = await stored.by_id(action.tx, record.series_id)
    if series is None:
        raise Refusal("series.gone")
    return series


async def entrant_of(action: Action, record: Record) -> Entrant:
    return await stored.entrant(action.tx, record.series_id, record.owner) or Entrant(record.owner)


async def entered_before(action: Action, series: Series) -> bool:
    """Whether this member had joined, and has been forgotten since."""
    occasion = entry_marks.series_occasion(series.id)
    return await entry_marks.has(action.tx, occasion, action.actor.user_id)


def own_seat(series: Series, user_id: int) -> str:
    """Where a member's latest game of a series is kept."""
    return f"{series.mode}:{series.id}:{user_id}"


async def deal_own(
    action: Action,
    series: Series,
    game: Game,
    *,
    last: Record | None,
    state: State = _NO_STATE,
    seat: str | None = None,
    deadline: int = 0,
) -> BoardReply:
    """Deal a member's next game on their private board. The last is of no more use."""
    user_id = action.actor.user_id
    record = boards.new_record(action, MODES[series.mode], game, series.language, series.choice)
    record = record.with_state(state)._replace(
        seat=seat or own_seat(series, user_id),
        series_id=series.id,
        round=last.round + 1 if last else 1,
        deadline=deadline,
        owner=user_id,
    )
    if last:
        await games.delete(action.tx, last.id)
    return (await boards.deal(action, record))._replace(follows=last.id if last else 0)


async def post_as_reply(action: Action, series: Series) -> Post:
    """The public message as the reply to this action, which becomes the way to reach it."""
    actor = action.actor
    address = BoardAddress(0, actor.token, actor.now, series.post.message_id)
    await stored.set_post(action.tx, series.id, address)
    return (await posted_mode_of(series).post(action, series))._replace(was_at=series.post)
