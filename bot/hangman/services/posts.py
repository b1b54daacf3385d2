"""The buttons of a series' public message."""

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.scene import Post, Turn
from hangman.model.series import Series
from hangman.modes.in_series import with_post
from hangman.services.finding import in_language_of
from hangman.services.start import start
from hangman.steps.drawing import Request
from hangman.steps.step import Step, World, changes, reads
from hangman.storage import games
from hangman.storage import series as stored


@changes
async def join(step: Step, series_id: int, team: int) -> tuple[Post | None, Turn | None]:
    """The post, if the reply is to redraw it, and the member's own board."""
    series = await _find(step, series_id)
    mode = with_post(series)
    with in_language_of(series):
        joined = await mode.join(step, series, team)
    if isinstance(joined, Post):
        return joined, None
    if mode.wants_new_address(series, step.now):
        # This token will edit the post, so the board must never be drawn with it.
        record = await games.by_id(step.tx, joined.scene.game_id)
        assert record is not None
        await games.save(step.tx, record._replace(board=record.board._replace(token="")))
        return await mode.post_as_reply(step, series), joined
    return None, joined


@changes
async def end(step: Step, series_id: int) -> Post:
    series = await _find(step, series_id)
    mode = with_post(series)
    with in_language_of(series):
        await mode.check_may_close(step, series)
    return await mode.post_as_reply(step, await mode.close(step, series))


async def again(world: World, actor: Actor, series_id: int) -> Turn | Post:
    series = await reads(_find)(world, actor, series_id)
    with in_language_of(series):
        return await start(world, actor, with_post(series), Request(series.choice))


async def _find(step: Step, series_id: int) -> Series:
    series = await stored.by_id(step.tx, series_id)
    if series is None or series.channel_id != step.actor.channel_id:
        raise Refusal("series.gone")
    return series
