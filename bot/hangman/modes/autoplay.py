"""The games that the clock deals, one after another, in a channel that runs itself."""

from hangman.model.calendar import DAY
from hangman.model.record import IDLE_SECONDS, Record
from hangman.model.timer import Due
from hangman.modes.channel import ChannelMode, holder
from hangman.modes.shared import SHARED
from hangman.play.action import Action
from hangman.play.drawing import Draw, Request
from hangman.storage import games

_LOOK_AGAIN_SECONDS = games.UNFINISHED_KEPT_SECONDS + DAY


class Autoplay(ChannelMode):
    name = "autoplay"

    async def deal_if_free(self, action: Action, drawn: Draw) -> None:
        """A live board waits, however long: its end calls for the next."""
        actor = action.actor
        # A board that waits for a year is pruned, which is no end that would call.
        await action.set_timer(
            Due.AUTOPLAY, actor.channel_id, actor, action.now + _LOOK_AGAIN_SECONDS
        )
        seated = await games.at_seat(action.tx, actor.channel_seat)
        if seated and not seated.game.over:
            # This finds out if its message has been deleted, and posts another.
            await action.redraw(Due.REDRAW_BOARD, seated.id, seated)
            return
        if seated and await holder(seated).is_in_the_way(action, seated, Request()):
            idle_at = seated.active_at + IDLE_SECONDS
            await action.set_timer(Due.AUTOPLAY, seated.channel_id, seated, idle_at)
        else:
            await self.open(action, Request(), drawn)

    async def is_in_the_way(self, action: Action, record: Record, request: Request) -> bool:
        """There is always a board here, so one that is untouched makes room for anything else."""
        if request == Request():
            return not record.game.over
        return bool(record.game.moves) and await super().is_in_the_way(action, record, request)

    def rematch_mode(self) -> ChannelMode:
        return SHARED


AUTOPLAY = Autoplay()
