"""Acting on a game. Every guess, of every mode and from anywhere, goes through `_guess`."""

from contextlib import suppress

from hangman.engine import game as engine
from hangman.engine.attempts import read_attempt
from hangman.engine.clues import clue_of
from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal, Term
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import BoardReply, Post, Scene, bare_scene
from hangman.model.series import Series
from hangman.model.timer import TO_THE_BOTTOM, Due
from hangman.play import boards
from hangman.play.action import Action, Backend, Duplicate, changes, reads
from hangman.play.finding import (
    TappedBoard,
    find,
    find_finished,
    game_meant,
    game_or_race_meant,
    in_language_of,
)
from hangman.play.mode import mode_of, posted_mode_of
from hangman.play.selection import check_allowed
from hangman.play.series import post_as_reply
from hangman.storage import channels, games


async def guess(
    backend: Backend, actor: Actor, text: str, tapped: TappedBoard | None = None
) -> BoardReply:
    outcome = await _guess(backend, actor, text, tapped)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


async def guess_in_chat(
    backend: Backend, actor: Actor, text: str, *, meant: bool, buried: bool
) -> None:
    """Play a chat message that is `meant` as a guess, or is the answer. Chat gets no refusals."""
    with suppress(Refusal, Duplicate):
        game_id = await _game_for_chat(backend, actor, None if meant else text)
        await _guess(backend, actor, text, TappedBoard(game_id), buried=buried)


@reads
async def _game_for_chat(action: Action, only_if_answer: str | None) -> int:
    """Looks before writing, since most chat is not a guess."""
    channel = await channels.get(action.tx, action.actor.guild_id, action.actor.channel_id)
    if not channel.running.typed:  # paused, or switched off through another process
        raise Refusal("game.none")
    meant = await game_meant(action)
    if only_if_answer is None:
        engine.check_live(meant.game)
        return meant.id
    # The channel's answer always counts, or someone else would copy it.
    for record in (meant, await games.at_seat(action.tx, action.actor.channel_seat)):
        if record and _is_solved_by_chat(record.game, only_if_answer):
            return record.id
    raise Refusal("guess.junk")


def _is_solved_by_chat(game: Game, text: str) -> bool:
    """Wrong chat costs nothing, so under strict rules it would be a way to try answers for free."""
    with suppress(Refusal):
        return not (game.over or game.rules.strict) and read_attempt(text, game.puzzle).solves
    return False


@changes
async def _guess(
    action: Action, text: str, tapped: TappedBoard | None, *, buried: bool = False
) -> BoardReply | Refusal:
    actor, record = action.actor, await find(action, tapped)
    with in_language_of(record):
        if too_late := await _if_time_is_up(action, record, tapped):
            return too_late
        await _check_may_guess(action, record)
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
    if buried and not mode_of(record).private:
        await action.redraw(Due.REDRAW_BOARD, record.id, record, TO_THE_BOTTOM)
    return await _show(action, record, game, tapped)


@changes
async def hint(action: Action, tapped: TappedBoard) -> BoardReply:
    """The clue goes on the board if it is the member's own, or they set the word."""
    record, user_id = await find(action, tapped), action.actor.user_id
    with in_language_of(record):
        if too_late := await _if_time_is_up(action, record, tapped):
            return too_late
        _check_owner(record, user_id)
        openly = record.owner == user_id or _knows_answer(record, user_id)
        game = engine.take_hint(record.game, user_id, openly=openly)
    reply = await _show(action, record, game, tapped)
    return reply if game.clue_open else reply._replace(clue=clue_of(game))


@changes
async def show_board(action: Action) -> BoardReply | Post:
    meant = await game_or_race_meant(action)
    if isinstance(meant, Series):
        return await post_as_reply(action, meant)
    return await _if_time_is_up(action, meant, None) or await boards.show(action, meant)


@changes
async def stop(action: Action) -> BoardReply | Post:
    meant = await game_or_race_meant(action)
    with in_language_of(meant):
        if isinstance(meant, Series):
            return await post_as_reply(action, await posted_mode_of(meant).close(action, meant))
        return await _stop_game(action, meant)


async def _stop_game(action: Action, record: Record) -> BoardReply:
    mode = mode_of(record)
    if record.is_overdue(action.now):
        record = await boards.end_unasked(action, record, boards.status_at_deadline(action, record))
        if not await mode.is_under_way(action, record):
            return await boards.show(action, record)
    if not await mode.is_under_way(action, record):
        raise Refusal("game.none")
    stopped = await mode.stop(action, record)
    return await boards.show(action, stopped._replace(game=record.game), stopped.game)


@changes
async def cancel(action: Action, tapped: TappedBoard) -> BoardReply:
    """End a game with no result, because its terminal is closing."""
    record = await find(action, tapped)
    game = record.game if record.game.over else engine.end(record.game, Status.CANCELLED)
    return await _show(action, record, game, tapped)


@changes
async def share(action: Action, game_id: int) -> Scene:
    """A member's own result, to be shown to the channel once."""
    record = await find_finished(action, game_id)
    mode = mode_of(record)
    with in_language_of(record):
        if not mode.private or mode.needs_audience or await mode.is_under_way(action, record):
            raise Refusal("game.outdated_button")
        if record.flags.shared:
            raise Refusal("share.already")
    await games.save(action.tx, record._replace(flags=record.flags._replace(shared=True)))
    await action.redraw(Due.REDRAW_BOARD, record.id, record)
    return bare_scene(record)._replace(ending=await mode.ending(action, record))


@reads
async def check_may_guess(action: Action, tapped: TappedBoard) -> str:
    """Refuse a member who cannot guess in a game, or else give its language."""
    record = await find(action, tapped)
    with in_language_of(record):
        await _check_may_guess(action, record)
    return record.language


async def _check_may_guess(action: Action, record: Record) -> None:
    mode = mode_of(record)
    if record.game.over and mode.private and await mode.is_under_way(action, record):
        raise Refusal("game.between")
    engine.check_live(record.game)
    _check_owner(record, action.actor.user_id)
    if _knows_answer(record, action.actor.user_id):
        raise Refusal("guess.host")


def _check_owner(record: Record, user_id: int) -> None:
    if record.owner not in (0, user_id):
        raise Refusal("guess.solo")


def _knows_answer(record: Record, user_id: int) -> bool:
    return mode_of(record).starter_sets_word and user_id == record.game.starter


async def _show(
    action: Action, record: Record, game: Game, tapped: TappedBoard | None
) -> BoardReply:
    return await boards.show(action, record, game, tapped.board if tapped else None)


async def _if_time_is_up(
    action: Action, record: Record, tapped: TappedBoard | None
) -> BoardReply | None:
    """A deadline is judged here too, so the result is right even if the clock was late."""
    if record.is_overdue(action.now):
        ended = engine.end(record.game, boards.status_at_deadline(action, record))
        return await _show(action, record, ended, tapped)
    ran_out = record.game.status in (Status.TIMED_OUT, Status.VOID)
    never_shown = not record.board.reachable(action.now)
    if ran_out and never_shown and tapped and tapped.board == record.board.number:
        return await _show(action, record, record.game, tapped)
    return None
