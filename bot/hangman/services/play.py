"""Acting on a game. Every guess of every mode takes the path through `guess`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hangman.engine import game as engine
from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.services.caller import Caller, changes_channel, reads
from hangman.services.choosing import check_allowed
from hangman.services.results import record_end
from hangman.services.scene import Scene, Turn, earlier_board, scene_of
from hangman.storage import games
from hangman.storage.database import Database, Tx
from hangman.storage.games import Board, Record

IDLE_SECONDS = 15 * 60


class Target(NamedTuple):
    """The game that a button belongs to."""

    game_id: int
    board: int | None = None
    """The board to redraw in place. Without one, a fresh board is posted."""


async def guess(db: Database, caller: Caller, text: str, target: Target | None = None) -> Turn:
    outcome = await _guess(db, caller, text, target)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


@changes_channel
async def _guess(tx: Tx, caller: Caller, text: str, target: Target | None) -> Turn | Refusal:
    record = await find(tx, caller, target)
    with in_language_of(record):
        game, repeat = engine.guess(record.game, caller.user_id, text, caller.now)
        if repeat:
            # Returned, not raised, so that the table of tries is committed.
            await games.save(tx, record._replace(game=game))
            repeat.language = record.language
            return repeat
        move = game.moves[-1]
        if not move.is_letter and not move.found:
            # A wrong answer stays on the board for everyone to read.
            await check_allowed(tx, caller, game.puzzle.language, text, move.guess)
    if caller.user_id not in record.game.players:
        await games.add_player(tx, record.id, caller.user_id)
    return await advance(tx, caller, record, game, target)


@changes_channel
async def hint(tx: Tx, caller: Caller, target: Target) -> Turn:
    record = await find(tx, caller, target)
    with in_language_of(record):
        game = engine.take_hint(record.game, caller.user_id)
    return await advance(tx, caller, record, game, target)


@changes_channel
async def show_board(tx: Tx, caller: Caller) -> Turn:
    record = await find(tx, caller, None)
    return await advance(tx, caller, record, record.game)


@changes_channel
async def stop(tx: Tx, caller: Caller) -> Turn:
    record = await find(tx, caller, None)
    if not holds_seat(record):
        raise Refusal("game.none")
    may_cancel = caller.moderates or is_idle(record, caller.now)
    with in_language_of(record):
        stopped = engine.stop(record.game, caller.user_id, may_cancel=may_cancel)
    # Between the rounds of a match, only the match ends.
    game = record.game if record.game.over else stopped
    return await advance(tx, caller, record._replace(rounds=record.round), game)


@changes_channel
async def cancel(tx: Tx, caller: Caller, target: Target) -> Turn:
    """End a game with no result, because its terminal is closing."""
    record = await find(tx, caller, target)
    game = record.game if record.game.over else record.game._replace(status=Status.CANCELLED)
    return await advance(tx, caller, record, game)


@reads
async def check_may_guess(tx: Tx, caller: Caller, target: Target) -> str:
    """Refuse a member who cannot guess in a game, or else give its language."""
    record = await find(tx, caller, target)
    with in_language_of(record):
        engine.check_may_guess(record.game, caller.user_id)
    return record.language


@reads
async def finished_scene(tx: Tx, caller: Caller, game_id: int) -> Scene:
    return await scene_of(tx, await find_finished(tx, caller, game_id))


async def find(tx: Tx, caller: Caller, target: Target | None) -> Record:
    """The game that a button names or, for a command, the channel's latest."""
    if target is None:
        record = await games.at_seat(tx, caller.seat)
        if record is None:
            raise Refusal("game.none")
        return record
    record = await games.by_id(tx, target.game_id)
    if record is None or not _belongs_to(record, caller) or (target.board or 0) > record.version:
        raise Refusal("game.outdated_button")
    return record


async def find_finished(tx: Tx, caller: Caller, game_id: int) -> Record:
    record = await find(tx, caller, Target(game_id))
    if not record.game.over:
        raise Refusal("game.outdated_button")
    return record


def _belongs_to(record: Record, caller: Caller) -> bool:
    if record.day:
        return record.game.starter == caller.user_id
    return record.channel_id == caller.channel_id


def holds_seat(record: Record) -> bool:
    return not record.game.over or record.round < record.rounds


def is_idle(record: Record, now: int) -> bool:
    return now - record.active_at >= IDLE_SECONDS


async def advance(
    tx: Tx, caller: Caller, record: Record, game: Game, target: Target | None = None
) -> Turn:
    """Store a game's next state, with any score it brings, and say which board now shows it."""
    number = target.board if target and target.board is not None else record.version + 1
    saved = await games.save(
        tx,
        record._replace(
            game=game,
            # Merely looking at a board must not keep an abandoned game in its seat.
            active_at=record.active_at if game == record.game else caller.now,
            board=Board(number, "" if game.over else caller.token, caller.now),
        ),
    )
    if game.over and not record.game.over:
        await record_end(tx, saved, caller.now)
    earlier = earlier_board(record, caller.now, superseded=number != record.board.number)
    return Turn(await scene_of(tx, saved), earlier)


@contextmanager
def in_language_of(record: Record) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.language = record.language
        raise
