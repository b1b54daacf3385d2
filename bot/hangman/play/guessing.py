"""Acting on a game. Every guess of every mode takes the path through `_guess`."""

from contextlib import suppress

from hangman.engine import game as engine
from hangman.engine.attempts import read_attempt
from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal, Term
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import BoardReply, Scene, bare_scene
from hangman.model.timer import TO_THE_BOTTOM, Due
from hangman.modes import mode_of
from hangman.modes.base import moved
from hangman.play.action import Action, Backend, Duplicate, changes, reads
from hangman.play.finding import (
    TappedBoard,
    check_reaches,
    find,
    find_finished,
    in_focus,
    in_language_of,
)
from hangman.play.selection import check_allowed
from hangman.storage import channels, games
from hangman.storage.database import Tx


async def guess(
    backend: Backend, actor: Actor, text: str, target: TappedBoard | None = None
) -> BoardReply:
    if target and len(text) == 1 and (turn := await _plain_tap(backend, actor, text, target)):
        return turn
    outcome = await _guess(backend, actor, text, target)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


async def guess_in_chat(
    backend: Backend, actor: Actor, text: str, *, meant: bool, buried: bool
) -> None:
    """Play a chat message that is `meant` as a guess, or is the answer."""
    with suppress(Refusal, Duplicate):
        game_id = await _game_for_chat(backend, actor, None if meant else text)
        await _guess(backend, actor, text, TappedBoard(game_id), buried)


@reads
async def _game_for_chat(action: Action, only_if_answer: str | None) -> int:
    channel = await channels.get(action.tx, action.actor.guild_id, action.actor.channel_id)
    if not channel.running.typed:  # paused, or switched off through another process
        raise Refusal("game.none")
    record = await in_focus(action, in_public=True)
    engine.check_live(record.game)
    puzzle = record.game.puzzle
    if (
        only_if_answer is not None
        and not read_attempt(only_if_answer, puzzle, forgive_accents=False).solves
    ):
        raise Refusal("guess.junk")
    return record.id


async def _plain_tap(
    backend: Backend, actor: Actor, letter: str, target: TappedBoard
) -> BoardReply | None:
    """A tap that changes nothing but its game's row, which most do. It needs no transaction.

    Anything else, refusals included, is left to `_guess`.
    """
    before = backend.last_taps.take(target.game_id)
    after = before and _after_plain_tap(before, actor, letter, target)
    if before and not after:
        return None

    async def save(tx: Tx) -> tuple[Record, Record] | None:
        old = before or await games.by_id(tx, target.game_id)
        new = after or (old and _after_plain_tap(old, actor, letter, target))
        saved = old and new and await games.save_move(tx, old, new)
        return (old, saved) if old and saved else None

    if not (changed := await backend.db.update(save, target.game_id)):
        return None
    old, saved = changed
    backend.last_taps.keep(saved)
    return mode_of(saved).turn(bare_scene(saved), old)


def _after_plain_tap(
    record: Record, actor: Actor, letter: str, target: TappedBoard
) -> Record | None:
    mode = mode_of(record)
    try:
        check_reaches(actor, target, record)
        mode.check_may_guess(record, actor.user_id)
        game, repeat = engine.guess(record.game, actor.user_id, letter, actor.now, actor.action_id)
    except Refusal:
        return None
    if (
        repeat
        or game.over
        or actor.user_id not in record.visits
        or actor.channel_id != record.channel_id
        or not actor.token
        or mode.is_copy(actor)
        or mode.is_out_of_time(record, actor.now)
        or (mode.follows_misses and not game.moves[-1].found)
    ):
        return None
    return moved(record, game, actor, target.board)


@changes
async def _guess(
    action: Action, text: str, target: TappedBoard | None, buried: bool = False
) -> BoardReply | Refusal:
    actor, record = action.actor, await find(action, target)
    mode = mode_of(record)
    if any(move.action_id == actor.action_id for move in record.game.moves):
        raise Duplicate
    with in_language_of(record):
        if too_late := await _if_time_is_up(action, record, target):
            return too_late
        engine.check_live(record.game)
        mode.check_may_guess(record, actor.user_id)
        game, repeat = engine.guess(record.game, actor.user_id, text, actor.now, actor.action_id)
        if repeat:
            # Returned, not raised, so that the table of tries is committed.
            await games.save(action.tx, record._replace(game=game))
            repeat.language = record.language
            return repeat
        move = game.moves[-1]
        if not move.is_letter and not move.found:
            # A wrong answer stays on the board for everyone to read.
            for shown in (text, move.guess):
                await check_allowed(action, game.puzzle.language, Term("field.answer"), shown)
    if buried:
        await action.redraw(Due.REDRAW_BOARD, record.id, record, TO_THE_BOTTOM)
    return await _show(action, record, game, target)


@changes
async def hint(action: Action, target: TappedBoard) -> BoardReply:
    record, user_id = await find(action, target), action.actor.user_id
    with in_language_of(record):
        if too_late := await _if_time_is_up(action, record, target):
            return too_late
        openly = mode_of(record).hint_is_open(record, user_id)
        game = engine.take_hint(record.game, user_id, openly=openly)
    turn = await _show(action, record, game, target)
    return turn if game.clue_open else turn._replace(clue=game.puzzle.clue)


@changes
async def show_board(action: Action) -> BoardReply:
    record = await in_focus(action)
    return await _if_time_is_up(action, record, None) or await _show(
        action, record, record.game, None
    )


@changes
async def stop(action: Action) -> BoardReply:
    record = await in_focus(action)
    mode = mode_of(record)
    if not await mode.is_under_way(action, record):
        raise Refusal("game.none")
    with in_language_of(record):
        if mode.is_out_of_time(record, action.now):
            record = await mode.end_unasked(action, record, Status.TIMED_OUT)
            if not await mode.is_under_way(action, record):
                return await mode.show(action, record, record.game)
        return await mode.stop(action, record)


@changes
async def cancel(action: Action, target: TappedBoard) -> BoardReply:
    """End a game with no result, because its terminal is closing."""
    record = await find(action, target)
    game = record.game if record.game.over else engine.end(record.game, Status.CANCELLED)
    return await _show(action, record, game, target)


@changes
async def share(action: Action, game_id: int) -> Scene:
    record = await find_finished(action, game_id)
    mode = mode_of(record)
    scene = await mode.scene(action, record)
    with in_language_of(record):
        if not mode.may_share(scene.ending):
            raise Refusal("game.outdated_button")
        if record.notes.get("shared"):
            raise Refusal("share.already")
    await games.save(action.tx, record.noting(shared=True))
    await action.redraw(Due.REDRAW_BOARD, record.id, record)
    return scene._replace(view=bare_scene(record).view)


@reads
async def check_may_guess(action: Action, target: TappedBoard) -> str:
    """Refuse a member who cannot guess in a game, or else give its language."""
    record = await find(action, target)
    with in_language_of(record):
        engine.check_live(record.game)
        mode_of(record).check_may_guess(record, action.actor.user_id)
    return record.language


async def _show(
    action: Action, record: Record, game: Game, target: TappedBoard | None
) -> BoardReply:
    return await mode_of(record).show(action, record, game, target.board if target else None)


async def _if_time_is_up(
    action: Action, record: Record, target: TappedBoard | None
) -> BoardReply | None:
    """A deadline is judged here too, so the result is right even if the clock was late."""
    if mode_of(record).is_out_of_time(record, action.now):
        return await _show(action, record, engine.end(record.game, Status.TIMED_OUT), target)
    never_shown = record.game.status is Status.TIMED_OUT and not record.board.reachable(action.now)
    if never_shown and target and target.board == record.board.number:
        return await _show(action, record, record.game, target)
    return None
