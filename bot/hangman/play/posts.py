"""The buttons of a series' public message."""

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Series
from hangman.modes.in_series import with_post
from hangman.play.action import Action, Backend, changes, reads
from hangman.play.drawing import Request
from hangman.play.finding import in_language_of
from hangman.play.starting import start
from hangman.storage import games
from hangman.storage import series as stored


@changes
async def join(action: Action, series_id: int, team: int) -> tuple[Post | None, BoardReply | None]:
    """The post, if the reply is to redraw it, and the member's own board."""
    series = await _find(action, series_id)
    mode = with_post(series)
    with in_language_of(series):
        joined = await mode.join(action, series, team)
    if isinstance(joined, Post):
        return joined, None
    if mode.wants_new_address(series, action.now):
        # This token will edit the post, so the board must never be drawn with it.
        record = await games.by_id(action.tx, joined.scene.game_id)
        assert record is not None
        await games.save(action.tx, record._replace(board=record.board._replace(token="")))
        return await mode.post_as_reply(action, series), joined
    return None, joined


@changes
async def end(action: Action, series_id: int) -> Post:
    series = await _find(action, series_id)
    mode = with_post(series)
    with in_language_of(series):
        await mode.check_may_close(action, series)
    return await mode.post_as_reply(action, await mode.close(action, series))


async def again(backend: Backend, actor: Actor, series_id: int) -> BoardReply | Post:
    series = await reads(_find)(backend, actor, series_id)
    with in_language_of(series):
        return await start(backend, actor, with_post(series), Request(series.choice))


async def _find(action: Action, series_id: int) -> Series:
    series = await stored.by_id(action.tx, series_id)
    if series is None or series.channel_id != action.actor.channel_id:
        raise Refusal("series.gone")
    return series
