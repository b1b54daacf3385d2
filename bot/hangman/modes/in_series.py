"""What the modes have in common whose games belong to a series."""

from hangman.engine.game import Game
from hangman.engine.refusal import Refusal
from hangman.model.record import BoardAddress, Choice, Record
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Entrant, Series
from hangman.modes.base import MODES, Mode
from hangman.play.action import Action
from hangman.play.drawing import Draw
from hangman.storage import games
from hangman.storage import series as stored
from hangman.storage.games import FINISHED_KEPT_SECONDS, UNFINISHED_KEPT_SECONDS


class OwnBoards(Mode[Draw]):
    """Each member goes through the series on one private message, at their own pace."""

    private = starts_privately = True

    def seat(self, series: Series, user_id: int) -> str:
        return f"{self.name}:{series.id}:{user_id}"

    async def deal_own(
        self, action: Action, series: Series, game: Game, last: Record | None, **notes: object
    ) -> BoardReply:
        """Deal a member's next game. The last has been counted, and is of no more use."""
        user_id = action.actor.user_id
        record = self.new_record(action, game, series.language, series.choice)._replace(
            seat=self.seat(series, user_id),
            series_id=series.id,
            round=last.round + 1 if last else 1,
            deadline=self.games_deadline(series),
            owner=user_id,
            notes=notes,
        )
        if last:
            await games.delete(action.tx, last.id)
        return (await self.deal(action, record))._replace(follows=last.id if last else 0)

    def games_deadline(self, series: Series) -> int:
        return 0


class WithPost(OwnBoards):
    """A public message lets members join, and says how it stands."""

    needs_audience = True
    starts_privately = False

    async def join(self, action: Action, series: Series, team: int) -> BoardReply | Post:
        raise NotImplementedError

    async def close(self, action: Action, series: Series) -> Series:
        """End it, because its time is up or someone has said so."""
        raise NotImplementedError

    async def check_may_close(self, action: Action, series: Series) -> None:
        raise NotImplementedError

    async def post(self, action: Action, series: Series) -> Post:
        raise NotImplementedError

    def wants_new_address(self, series: Series, now: int) -> bool:
        """Whether a press of its button should answer by redrawing it."""
        return False

    async def post_as_reply(self, action: Action, series: Series) -> Post:
        """The post, for a reply that becomes the way to reach it."""
        actor = action.actor
        address = BoardAddress(0, actor.token, actor.now, series.post.message_id)
        await stored.set_post(action.tx, series.id, address)
        return (await self.post(action, series))._replace(was_at=series.post)


def with_post(series: Series) -> WithPost:
    mode = MODES[series.mode]
    if not isinstance(mode, WithPost):
        raise Refusal("game.outdated_button")
    return mode


def new_series(action: Action, mode: str, choice: Choice, drawn: Draw) -> Series:
    actor = action.actor
    return Series(
        actor.action_id,
        mode,
        None,
        actor.guild_id,
        actor.channel_id,
        actor.user_id,
        drawn.language,
        choice,
        drawn.rules,
        tuple(drawn.puzzles),
    )


async def begin(action: Action, series: Series, kept_until: int = 0) -> Series:
    await stored.insert(action.tx, series, kept_until or action.now + UNFINISHED_KEPT_SECONDS)
    return series


async def end_series(action: Action, series: Series, kept: int = FINISHED_KEPT_SECONDS) -> Series:
    ended = series._replace(ended=True, seat=None, deadline=min(series.deadline, action.now))
    await stored.save(action.tx, ended, action.now + kept)
    return ended


async def series_of(action: Action, record: Record) -> Series:
    series = await stored.by_id(action.tx, record.series_id)
    if series is None:
        raise Refusal("series.gone")
    return series


async def entrant_of(action: Action, record: Record) -> Entrant:
    return await stored.entrant(action.tx, record.series_id, record.owner) or Entrant(record.owner)
