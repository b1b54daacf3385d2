"""What delivery needs to know, and to note, of the messages that show games and series."""

from collections.abc import Collection
from typing import NamedTuple

from hangman.engine.game import Status
from hangman.model.actor import Actor
from hangman.model.record import HANDED_ON, HIDDEN_BOARD, BoardAddress, Record
from hangman.model.scene import Post, Scene
from hangman.model.timer import Due, Timer
from hangman.modes import mode_of
from hangman.modes.in_series import with_post
from hangman.steps.step import Step, World, reads
from hangman.storage import codec, games, timers
from hangman.storage import series as stored


class ShownGame(NamedTuple):
    scene: Scene
    address: BoardAddress
    worth_posting: bool
    """If its board is lost, the channel would want another."""


async def stored_boards(world: World, game_ids: Collection[int]) -> dict[int, tuple[int, int, str]]:
    return await world.db.read(lambda tx: games.boards(tx, game_ids))


@reads
async def board(step: Step, game_id: int) -> ShownGame | None:
    record = await games.by_id(step.tx, game_id)
    if record is None or record.board.number == HANDED_ON:
        return None
    mode = mode_of(record)
    stopped = record.game.status in (Status.CANCELLED, Status.CONCEDED)
    worth_posting = bool(record.seat) and not (mode.private or stopped)
    return ShownGame(await mode.scene(step, record), record.board, worth_posting)


@reads
async def post(step: Step, series_id: int) -> tuple[Post, bool] | None:
    """A series' post, and whether the series is still open."""
    series = await stored.by_id(step.tx, series_id)
    if series is None:
        return None
    shown = await with_post(series).post(step, series)
    return shown._replace(was_at=series.post), not series.is_over(step.now)


async def ask_for_redraw(world: World, actor: Actor, game_id: int) -> None:
    await world.write(actor, lambda step: step.redraw(Due.REDRAW_BOARD, game_id, actor))


async def move_board(
    world: World, actor: Actor, game_id: int, source: BoardAddress, target: BoardAddress
) -> int:
    """Change where a game is shown, and give its new version. 0 if it has moved since."""

    async def work(step: Step) -> int:
        record = await games.by_id(step.tx, game_id)
        if record is None or record.board[:2] != source[:2]:
            return 0
        return (await games.save(step.tx, record._replace(board=target))).version

    return await world.write(actor, work)


async def adopt_posted_board(
    world: World, actor: Actor, game_id: int, old: BoardAddress, posted: BoardAddress
) -> int:
    """Make a message just posted a game's board, and have the one too many removed.

    Gives the game's new version, or 0 if a reply has drawn a board meanwhile.
    """

    async def work(step: Step) -> int:
        record, spare, version = await games.by_id(step.tx, game_id), posted, 0
        if record and record.board[:2] == old[:2]:
            version = (await games.save(step.tx, record._replace(board=posted))).version
            spare = old
        if spare.reachable(step.now):
            detail = codec.dump([game_id, *spare])
            await step.set_timer(Due.REMOVE_BOARD, posted.message_id, actor, step.now, detail)
        return version

    return await world.write(actor, work)


def board_to_remove(timer: Timer) -> tuple[int, BoardAddress]:
    game_id, *address = codec.load(timer.detail)
    return game_id, BoardAddress(*address)


async def note_board_message(world: World, actor: Actor, scene: Scene, message_id: int) -> None:
    game_id, number = scene.game_id, scene.board
    await world.write(actor, lambda step: games.set_message(step.tx, game_id, number, message_id))


async def note_private_reply(world: World, actor: Actor, scene: Scene) -> None:
    """The reply did turn out private, so its token is safe to draw the board with."""
    game_id, number = scene.game_id, scene.board
    await world.write(actor, lambda step: games.set_token(step.tx, game_id, number, actor.token))


async def note_hidden_reply(world: World, actor: Actor, scene: Scene) -> None:
    """Until the channel has a board, redraws go to this one, and must still say who sees it."""

    async def work(step: Step) -> None:
        record = await games.by_id(step.tx, scene.game_id)
        if record and record.board.token == actor.token:
            await games.save(step.tx, record.noting(**{HIDDEN_BOARD: scene.board}))

    await world.write(actor, work)


async def move_post(
    world: World, actor: Actor, series_id: int, source: BoardAddress, target: BoardAddress
) -> None:
    async def work(step: Step) -> None:
        series = await stored.by_id(step.tx, series_id)
        if series and series.post == source:
            await stored.set_post(step.tx, series_id, target)

    await world.write(actor, work)


async def withdraw_game(world: World, actor: Actor, scene: Scene) -> bool:
    """Take back a game that this action started, which nobody else can see."""

    async def work(step: Step) -> bool:
        record = await games.by_id(step.tx, scene.game_id)
        if record is None or record.version:
            return False
        await discard(step, record)
        return True

    return scene.game_id == actor.action_id and await world.write(actor, work)


async def withdraw_series(world: World, actor: Actor, series_id: int) -> None:
    await world.write(actor, lambda step: delete_series(step, series_id))


async def delete_series(step: Step, series_id: int) -> None:
    await stored.delete(step.tx, series_id)
    for kind in (Due.SERIES, Due.REDRAW_POST):
        await timers.cancel(step.tx, kind, series_id)


async def discard(step: Step, record: Record) -> None:
    """Delete a game. One that is live ends first, since something may be waiting for that."""
    if not record.game.over:
        await mode_of(record).end_unasked(step, record, Status.CANCELLED)
    await games.delete(step.tx, record.id)
    await timers.cancel(step.tx, Due.REDRAW_BOARD, record.id)
