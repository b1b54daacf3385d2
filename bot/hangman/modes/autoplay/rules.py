"""When the clock deals, and when its board makes room."""

from hangman.admin import channel_settings
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.record import IDLE_SECONDS, Record
from hangman.model.scene import BoardReply
from hangman.model.settings import Pause
from hangman.model.timer import Due
from hangman.modes.shared.rules import SHARED
from hangman.play import boards
from hangman.play.action import Action, Backend, changes, claim
from hangman.play.channel import ChannelMode
from hangman.play.drawing import Draw, Request
from hangman.play.mode import mode_of
from hangman.storage import channels, games

_LOOK_AGAIN_SECONDS = games.UNFINISHED_KEPT_SECONDS + DAY


class Autoplay(ChannelMode):
    name = "autoplay"

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        if action.actor.user_id:  # a member's Rematch is a game of their own starting
            return await SHARED.open(action, request, prepared)
        return await super().open(action, request, prepared)

    async def is_in_the_way(self, action: Action, record: Record, request: Request) -> bool:
        """There is always a board here, so one that is untouched makes room for anything else."""
        if request == Request():
            return not record.game.over
        return bool(record.game.moves) and await super().is_in_the_way(action, record, request)


AUTOPLAY = Autoplay()


async def deal_when_due(backend: Backend, actor: Actor) -> None:
    """Act on a channel's autoplay timer."""
    try:
        drawn = await AUTOPLAY.prepare(backend, actor, Request())
    except Refusal:
        await channel_settings.pause(backend, actor, Pause.NO_PUZZLE)
        await claim(backend, actor)
    else:
        await _deal_if_free(backend, actor, drawn)


@changes
async def _deal_if_free(action: Action, drawn: Draw) -> None:
    """A live board waits, however long: its end calls for the next."""
    actor = action.actor
    seated = await games.at_seat(action.tx, actor.channel_seat)
    if not (await channels.get(action.tx, actor.guild_id, actor.channel_id)).running.autoplay:
        if seated:
            await boards.stop_countdown(action, seated, shrink=False)
        return
    # A board that waits for a year is pruned, which is no end that would call.
    await action.set_timer(Due.AUTOPLAY, actor.channel_id, actor, action.now + _LOOK_AGAIN_SECONDS)
    if seated and not seated.game.over:
        # This finds out if its message has been deleted, and posts another.
        await action.redraw(Due.REDRAW_BOARD, seated.id, seated)
    elif seated and await mode_of(seated).is_in_the_way(action, seated, Request()):
        idle_at = min(seated.active_at, action.now) + IDLE_SECONDS
        await action.set_timer(Due.AUTOPLAY, seated.channel_id, seated, idle_at)
    else:
        await AUTOPLAY.open(action, Request(), drawn)
