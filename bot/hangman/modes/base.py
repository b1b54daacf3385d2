"""What every mode answers, and the one way in which a game is stored and shown."""

from typing import Any, ClassVar, Generic, TypeVar

from hangman.engine import game as engine
from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.engine.view import withheld
from hangman.model.actor import Actor
from hangman.model.record import HANDED_ON, BoardAddress, Choice, Record
from hangman.model.scene import BoardReply, Post, Scene, bare_scene
from hangman.model.timer import Due
from hangman.play.action import Action, Backend
from hangman.play.drawing import Draw, Request
from hangman.storage import games, servers
from hangman.words.screening import is_blocked

Prepared = TypeVar("Prepared")
MODES: dict[str, "Mode[Any]"] = {}


class Mode(Generic[Prepared]):
    name: ClassVar[str]
    """Stored with each game, so it never changes."""
    private = False
    """Only its owner sees a board."""
    starts_privately = False
    needs_audience = False
    """It is pointless unless the channel sees it."""
    series_is_personal = False
    """Forgetting its starter deletes a series."""
    follows_misses = False
    """`note_misses` must hear of each miss as it is made."""

    def __init__(self) -> None:
        MODES[self.name] = self

    # What is dealt

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Prepared:
        """All of starting that is slow, before the write begins."""
        raise NotImplementedError

    async def open(self, action: Action, request: Request, prepared: Prepared) -> BoardReply | Post:
        raise NotImplementedError

    async def prepare_next(
        self, backend: Backend, actor: Actor, record: Record, request: Request
    ) -> Draw | None:
        """Draw for the game that follows, if its series does not hold it already."""
        return None

    async def deal_next(self, action: Action, record: Record, drawn: Draw | None) -> BoardReply:
        raise Refusal("game.outdated_button")

    def rematch_mode(self) -> "Mode[Any]":
        return self

    # Who may act

    def is_reachable_by(self, record: Record, actor: Actor) -> bool:
        if self.private:
            return record.owner == actor.user_id
        return record.channel_id == actor.channel_id

    def check_may_guess(self, record: Record, user_id: int) -> None:
        if record.owner not in (0, user_id):
            raise Refusal("guess.solo")

    def hint_is_open(self, record: Record, user_id: int) -> bool:
        """Whether this member's hint goes on the board. Refuses one who may not have it."""
        self.check_may_guess(record, user_id)
        return record.owner == user_id

    def is_personal_to(self, record: Record, user_id: int) -> bool:
        """Whether forgetting this member deletes the game."""
        return record.owner == user_id

    # How it ends

    async def is_under_way(self, action: Action, record: Record) -> bool:
        return not record.game.over

    async def stop(self, action: Action, record: Record) -> BoardReply:
        return await self.show(action, record, engine.end(record.game, Status.CONCEDED))

    def is_out_of_time(self, record: Record, now: int) -> bool:
        return record.is_overdue(now)

    async def on_timer(self, action: Action, record: Record) -> None:
        """The clock has come to a live game."""
        if self.is_out_of_time(record, action.now):
            await self.end_unasked(action, record, Status.TIMED_OUT)

    async def note_misses(self, action: Action, record: Record, count: int) -> None:
        """Hear of misses and hints, if `follows_misses`."""

    async def record_end(self, action: Action, record: Record) -> Record:
        """Store what a game's end brings. It is given, and returns, the record to be saved."""
        return record

    async def ending(self, action: Action, record: Record) -> Any:
        """What the finished board adds."""
        return None

    def may_share(self, ending: Any) -> bool:
        return False

    # The mechanism, which no mode changes

    def new_record(self, action: Action, game: Game, language: str, choice: Choice) -> Record:
        """A game with no seat yet, shown by the reply to this action."""
        actor = action.actor
        return Record(
            actor.action_id,
            self.name,
            None,
            actor.guild_id,
            actor.channel_id,
            language,
            game,
            choice,
            actor.now,
            BoardAddress(0, actor.token, actor.now),
            visits={actor.user_id: actor.action_id} if actor.user_id else {},
        )

    async def deal(self, action: Action, record: Record) -> BoardReply:
        await games.insert(action.tx, record)
        await action.note_name()
        if not action.actor.gets_reply:
            await action.redraw(Due.REDRAW_BOARD, record.id, record)
        return BoardReply(await self.scene(action, record), self.private)

    async def deal_in_place_of(self, action: Action, last: Record, record: Record) -> BoardReply:
        """Deal the next game onto the message that shows the last."""
        if not action.actor.gets_reply:
            record = record._replace(board=last.board._replace(number=0))
        await games.save(action.tx, last._replace(board=BoardAddress(HANDED_ON)))
        return (await self.deal(action, record))._replace(follows=last.id)

    async def show(
        self, action: Action, record: Record, game: Game, tapped: int | None = None
    ) -> BoardReply:
        """Store a game's next state, and show it: on the board that was tapped, or on a new one."""
        actor = action.actor
        if actor.user_id and actor.user_id not in record.visits:
            await games.add_player(action.tx, record.id, actor.user_id)
            await action.note_name()
        if actor.gets_reply and not self.is_copy(actor):
            shown = moved(record, game, actor, tapped)
            if self.private and actor.reply_may_be_public:
                shown = shown._replace(board=shown.board._replace(token=""))
            return self.turn(
                await self.scene(action, await self._save(action, record, shown)), record
            )
        unmoved = moved(record, game, actor, tapped)._replace(board=record.board)
        scene = await self.scene(action, await self._save(action, record, unmoved))
        await action.redraw(Due.REDRAW_BOARD, record.id, record)
        return BoardReply(scene._replace(board=tapped or 0), self.private, is_copy=True)

    async def end_unasked(self, action: Action, record: Record, status: Status) -> Record:
        """End a game that is not the subject of this action's reply."""
        ended = record._replace(game=engine.end(record.game, status), active_at=action.now)
        await action.redraw(Due.REDRAW_BOARD, record.id, record)
        return await self._save(action, record, ended)

    async def scene(self, action: Action, record: Record) -> Scene:
        scene = bare_scene(record)
        if not record.game.over:
            return scene
        blocked = await servers.blocked_words(action.tx, record.guild_id)
        view = withheld(scene.view) if is_blocked(record.game.puzzle, blocked) else scene.view
        return scene._replace(view=view, ending=await self.ending(action, record))

    def is_copy(self, actor: Actor) -> bool:
        """A tap on a board that Discord showed to one member alone, though it was meant for all."""
        return actor.in_private_message and not self.private

    def turn(self, scene: Scene, before: Record) -> BoardReply:
        # A final board stays as it is when the game is shown again.
        stays = before.game.over and before.board.number != scene.board
        return BoardReply(scene, self.private, None if stays else before)

    async def _save(self, action: Action, before: Record, record: Record) -> Record:
        game = record.game
        if self.follows_misses and (count := slips(game) - slips(before.game)):
            await self.note_misses(action, record, count)
        if game.over and not before.game.over:
            record = await self.record_end(action, record)
        return await games.save(action.tx, record)


def slips(game: Game) -> int:
    return game.misses + len(game.hints)


def moved(record: Record, game: Game, actor: Actor, tapped: int | None) -> Record:
    """A record as an action leaves it, with the board that the action's reply draws."""
    number = record.version + 1 if tapped is None else tapped
    message_id = 0 if tapped is None else actor.message_id
    return record._replace(
        game=game,
        channel_id=actor.channel_id,
        # Merely looking at a board must not keep an abandoned game in its seat.
        active_at=record.active_at if game is record.game else actor.now,
        board=BoardAddress(number, actor.token, actor.now, message_id),
        visits={**record.visits, actor.user_id: actor.action_id}
        if actor.user_id
        else record.visits,
    )


def mode_of(record: Record) -> Mode[Any]:
    return MODES[record.mode]
