"""Dealing, saving and showing a game, which is done in the same way for every mode."""

from typing import Any

from hangman.engine import game as engine
from hangman.engine.game import Game, Status
from hangman.engine.view import unanswered, withheld
from hangman.model.actor import DIRECT_MESSAGES, Actor
from hangman.model.record import HANDED_ON, BoardAddress, Choice, Record
from hangman.model.scene import BoardReply, Scene, bare_scene
from hangman.model.settings import ChannelSettings
from hangman.model.timer import Due
from hangman.play import schedules
from hangman.play.action import Action
from hangman.play.mode import Mode, mode_of
from hangman.storage import channels, games, plain_readers, servers
from hangman.storage import series as stored_series
from hangman.words.screening import is_blocked

PAUSE_SECONDS = 10
"""Between one game and the next that comes by itself."""
_NOTICED_WITHIN_SECONDS = 10


def new_record(
    action: Action, mode: Mode[Any], game: Game, language: str, choice: Choice
) -> Record:
    """A game with no seat yet, to be shown by the reply to this action."""
    actor = action.actor
    if game.rules.shows_clue and game.puzzle.clue:
        game = game._replace(clue_open=True)
    return Record(
        id=actor.action_id,
        mode=mode.name,
        seat=None,
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        language=language,
        game=game,
        choice=choice,
        active_at=actor.now,
        board=BoardAddress(0, actor.token, actor.now),
        visits={actor.user_id: actor.action_id} if actor.user_id else {},
    )


async def deal(action: Action, record: Record) -> BoardReply:
    """Store a new game, and show it."""
    if not record.owner and (await _channel_settings(action, record)).typed:
        record = record._replace(flags=record.flags._replace(takes_typed=True))
    record = await _for_its_reader(action, record)
    await games.insert(action.tx, record)
    await _note_player(action)
    if not action.actor.gets_reply:
        await action.redraw(Due.REDRAW_BOARD, record.id, record)
    return BoardReply(await scene(action, record), mode_of(record).private)


async def deal_in_place_of(action: Action, last: Record, record: Record) -> BoardReply:
    """Deal a game onto the message that shows the last one."""
    if not action.actor.gets_reply:
        flags = record.flags._replace(alone=last.flags.alone, plain=last.flags.plain)
        record = record._replace(board=last.board._replace(number=0), flags=flags)
    await games.save(action.tx, last._replace(board=BoardAddress(HANDED_ON)))
    return (await deal(action, record))._replace(follows=last.id)


async def show(
    action: Action, record: Record, game: Game | None = None, tapped: int | None = None
) -> BoardReply:
    """Store a game's next state, if it has one, and show it.

    `tapped` is the number of the board to redraw. Without it, the reply is a new board.
    """
    actor, mode = action.actor, mode_of(record)
    if actor.user_id and actor.user_id not in record.visits:
        await games.add_player(action.tx, record.id, actor.user_id)
        await _note_player(action)
    moved = await _for_its_reader(action, _moved(record, game or record.game, actor, tapped))
    if not actor.gets_reply or (actor.in_private_message and not mode.private):
        # Nobody else sees this reply, so the board stays where it is, and is redrawn there.
        saved = await _save(action, record, moved._replace(board=record.board))
        await action.redraw(Due.REDRAW_BOARD, record.id, record)
        plain = actor.gets_reply and await plain_readers.has(action.tx, actor.user_id)
        copy = await scene(action, saved._replace(flags=saved.flags._replace(plain=plain)))
        return BoardReply(copy._replace(board=tapped or 0), mode.private, is_copy=True)
    if mode.private and actor.reply_may_be_public:
        moved = moved._replace(board=moved.board._replace(token=""))
    shown = await scene(action, await _save(action, record, moved))
    return BoardReply(shown, mode.private, previous=None if _stays(record, shown) else record)


def _stays(old: Record, shown: Scene) -> bool:
    """A final board stays as it is when the game is shown again, unless it may be counting down."""
    may_count_down = not old.owner and (old.flags.autoplay_at or old.deadline)
    # The line that a board shrinks to names the answer, which may have been blocked.
    shrinks = may_count_down and shown.view.answer
    return old.game.over and old.board.number != shown.board and not shrinks


async def note_opened(action: Action, record: Record) -> Record:
    """The member has looked at a game without moving its board, so it is now the one they mean."""
    actor = action.actor
    await games.add_player(action.tx, record.id, actor.user_id)
    visits = {**record.visits, actor.user_id: actor.action_id}
    return await games.save(action.tx, record._replace(visits=visits))


async def end_unasked(action: Action, record: Record, status: Status) -> Record:
    """End a game that is not the subject of this action's reply."""
    ended = record._replace(game=engine.end(record.game, status), active_at=action.now)
    await action.redraw(Due.REDRAW_BOARD, record.id, record)
    return await _save(action, record, ended)


def status_at_deadline(action: Action, record: Record) -> Status:
    """How an overdue game ends. Nobody loses a round that they could not go on playing."""
    noticed_late = action.now > record.deadline + _NOTICED_WITHIN_SECONDS
    was_away = action.away_until > record.deadline - _NOTICED_WITHIN_SECONDS
    return Status.VOID if (noticed_late or was_away) and not record.owner else Status.TIMED_OUT


async def scene(action: Action, record: Record) -> Scene:
    """All that a game's board shows."""
    shown, game, mode = bare_scene(record), record.game, mode_of(record)
    if not game.over:
        return shown
    if is_blocked(game.puzzle, await servers.blocked_words(action.tx, record.guild_id)):
        shown = shown._replace(view=withheld(shown.view))
    elif mode.answers_wait and game.status is not Status.WON:
        series = await stored_series.by_id(action.tx, record.series_id)
        if series and not series.ended:
            shown = shown._replace(view=unanswered(game))
    return shown._replace(ending=await mode.ending(action, record))


async def call_autoplay(action: Action, record: Record) -> Record:
    """Have the next game dealt after a pause, if the channel has autoplay on."""
    if not (await _channel_settings(action, record)).autoplay:
        return record
    at = action.now + PAUSE_SECONDS
    await action.set_timer(Due.AUTOPLAY, record.channel_id, record, at)
    return record._replace(flags=record.flags._replace(autoplay_at=at))


async def stop_countdown(action: Action, record: Record, *, shrink: bool) -> None:
    """Take "next puzzle in…" off a finished board, now that the time has come."""
    if record.flags.autoplay_at:
        flags = record.flags._replace(autoplay_at=0, shrunk=shrink)
        await games.save(action.tx, record._replace(flags=flags))
        await action.redraw(Due.REDRAW_BOARD, record.id, record)


async def _for_its_reader(action: Action, record: Record) -> Record:
    """A board that is one member's own follows their choice of the plain board."""
    actor = action.actor
    alone = actor.guild_id == DIRECT_MESSAGES and not actor.in_chat
    if not (actor.token and (alone or record.owner == actor.user_id)):
        return record
    plain = await plain_readers.has(action.tx, actor.user_id)
    return record._replace(flags=record.flags._replace(alone=alone, plain=plain))


async def _note_player(action: Action) -> None:
    await action.note_name()
    if action.actor.user_id and action.actor.in_server:
        await schedules.wake(action)


async def _save(action: Action, before: Record, record: Record) -> Record:
    old, new, mode = before.game, record.game, mode_of(record)
    if new.moves is not old.moves or new.hints is not old.hints:
        await mode.on_move(action, before, record)
    if new.over and not old.over:
        record = await mode.on_end(action, record)
        if not record.owner:
            record = await call_autoplay(action, record)
    return await games.save(action.tx, record)


def _moved(record: Record, game: Game, actor: Actor, tapped: int | None) -> Record:
    """A record as an action leaves it, with the board that the action's reply draws."""
    number = record.version + 1 if tapped is None else tapped
    message_id = 0 if tapped is None else actor.message_id
    visit = {actor.user_id: actor.action_id} if actor.user_id else {}
    return record._replace(
        game=game,
        channel_id=actor.channel_id,
        # Merely looking at a board must not keep an abandoned game in its seat.
        active_at=record.active_at if game is record.game else actor.now,
        board=BoardAddress(number, actor.token, actor.now, message_id),
        visits={**record.visits, **visit},
    )


async def _channel_settings(action: Action, record: Record) -> ChannelSettings:
    if record.guild_id <= 0:
        return ChannelSettings()
    return (await channels.get(action.tx, record.guild_id, record.channel_id)).running
