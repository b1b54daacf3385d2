"""The buttons of a series' public message."""

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import TOKEN_SECONDS
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Series
from hangman.play.action import Action, Backend, changes, reads
from hangman.play.drawing import Request
from hangman.play.finding import in_language_of
from hangman.play.mode import posted_mode_of
from hangman.play.series import post_as_reply
from hangman.play.starting import start
from hangman.storage import games
from hangman.storage import series as stored

_TOKEN_RENEWED_AFTER_SECONDS = 5 * 60


@changes
async def join(action: Action, series_id: int, team: int) -> tuple[Post | None, BoardReply | None]:
    """The post, if the reply is to redraw it, and the member's own board."""
    series = await _find(action, series_id)
    mode = posted_mode_of(series)
    with in_language_of(series):
        joined = await mode.join(action, series, team)
    if isinstance(joined, Post):
        return joined, None
    if _needs_new_token(series, action.now):
        # This token will edit the post, so the board must never be drawn with it.
        record = await games.by_id(action.tx, joined.scene.game_id)
        assert record is not None
        await games.save(action.tx, record._replace(board=record.board._replace(token="")))
        return await post_as_reply(action, series), joined
    return None, joined


@changes
async def end(action: Action, series_id: int) -> Post:
    series = await _find(action, series_id)
    with in_language_of(series):
        return await post_as_reply(action, await posted_mode_of(series).close(action, series))


async def again(backend: Backend, actor: Actor, series_id: int) -> BoardReply | Post:
    series = await reads(_find)(backend, actor, series_id)
    with in_language_of(series):
        return await start(backend, actor, posted_mode_of(series), Request(series.choice))


def _needs_new_token(series: Series, now: int) -> bool:
    """With no permission, a post that outlives its token is reached only through its own button."""
    post = series.post
    outlives_token = series.choice.seconds > TOKEN_SECONDS
    return outlives_token and not post.message_id and now - post.at >= _TOKEN_RENEWED_AFTER_SECONDS


async def _find(action: Action, series_id: int) -> Series:
    series = await stored.by_id(action.tx, series_id)
    if series is None or series.channel_id != action.actor.channel_id:
        raise Refusal("series.gone")
    return series
