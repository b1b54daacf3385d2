"""What delivery needs to know, and to note, of the messages that show games and series."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from hangman.engine.game import NOBODY, Status
from hangman.model.actor import Actor
from hangman.model.record import HANDED_ON, BoardAddress, Record
from hangman.model.scene import Post, Scene
from hangman.model.timer import TO_THE_BOTTOM, Due, Timer
from hangman.play import boards
from hangman.play.action import Action, Backend, reads
from hangman.play.mode import mode_of, posted_mode_of
from hangman.play.series import delete_series
from hangman.storage import games, timers
from hangman.storage import series as stored


class ShownGame(NamedTuple):
    scene: Scene
    address: BoardAddress
    worth_posting: bool
    """If its board is lost, the channel would want another."""


async def stored_boards(
    backend: Backend, game_ids: Collection[int]
) -> dict[int, tuple[int, int, str]]:
    return await backend.db.read(lambda tx: games.boards(tx, game_ids))


@reads
async def board(action: Action, game_id: int) -> ShownGame | None:
    record = await games.by_id(action.tx, game_id)
    if record is None or record.board.number == HANDED_ON:
        return None
    mode = mode_of(record)
    stopped = record.game.status in (Status.CANCELLED, Status.CONCEDED)
    worth_posting = bool(record.seat) and not (mode.private or stopped)
    return ShownGame(await boards.scene(action, record), record.board, worth_posting)


@reads
async def post(action: Action, series_id: int) -> tuple[Post, bool] | None:
    """A series' post, and whether the series is still open."""
    series = await stored.by_id(action.tx, series_id)
    if series is None:
        return None
    shown = await posted_mode_of(series).post(action, series)
    return shown._replace(was_at=series.post), not series.is_over(action.now)


async def move_untouched_board_down(action: Action) -> None:
    """The bot has posted below the puzzle that autoplay has waiting."""
    seated = await games.at_seat(action.tx, action.actor.channel_seat)
    if seated and seated.game.starter == NOBODY and not (seated.game.over or seated.game.moves):
        await action.redraw(Due.REDRAW_BOARD, seated.id, seated, TO_THE_BOTTOM)


async def ask_for_redraw(backend: Backend, actor: Actor, game_id: int) -> None:
    await backend.write(actor, lambda action: action.redraw(Due.REDRAW_BOARD, game_id, actor))


async def move_board(
    backend: Backend, actor: Actor, game_id: int, source: BoardAddress, target: BoardAddress
) -> int:
    """Change where a game is shown, and give its new version. 0 if it has moved since."""

    async def work(action: Action) -> int:
        record = await games.by_id(action.tx, game_id)
        if record is None or record.board[:2] != source[:2]:
            return 0
        return (await games.save(action.tx, record._replace(board=target))).version

    return await backend.write(actor, work)


async def adopt_posted_board(
    backend: Backend, actor: Actor, game_id: int, old: BoardAddress, posted: BoardAddress
) -> int:
    """Make a message just posted a game's board, and have the one too many removed.

    Gives the game's new version, or 0 if a reply has drawn a board meanwhile.
    """

    async def work(action: Action) -> int:
        record, spare, version = await games.by_id(action.tx, game_id), posted, 0
        if record and record.board[:2] == old[:2]:
            version = (await games.save(action.tx, record._replace(board=posted))).version
            spare = old
        if spare.reachable(action.now):
            detail = msgspec.json.encode([game_id, *spare]).decode()
            await action.set_timer(Due.REMOVE_BOARD, posted.message_id, actor, action.now, detail)
        return version

    return await backend.write(actor, work)


def board_to_remove(timer: Timer) -> tuple[int, BoardAddress]:
    game_id, *address = msgspec.json.decode(timer.detail)
    return game_id, BoardAddress(*address)


async def note_board_message(backend: Backend, actor: Actor, scene: Scene, message_id: int) -> None:
    game_id, number = scene.game_id, scene.board
    await backend.write(
        actor, lambda action: games.set_message(action.tx, game_id, number, message_id)
    )


async def note_private_reply(backend: Backend, actor: Actor, scene: Scene) -> None:
    """The reply did turn out private, so its token is safe to draw the board with."""
    game_id, number = scene.game_id, scene.board
    await backend.write(
        actor, lambda action: games.set_token(action.tx, game_id, number, actor.token)
    )


async def note_hidden_reply(backend: Backend, actor: Actor, scene: Scene) -> None:
    """Until the channel has a board, redraws go to this one, and must still say who sees it."""

    async def work(action: Action) -> None:
        record = await games.by_id(action.tx, scene.game_id)
        if record and record.board.token == actor.token:
            await games.save(
                action.tx, record._replace(flags=record.flags._replace(hidden_board=scene.board))
            )

    await backend.write(actor, work)


async def move_post(
    backend: Backend, actor: Actor, series_id: int, source: BoardAddress, target: BoardAddress
) -> None:
    async def work(action: Action) -> None:
        series = await stored.by_id(action.tx, series_id)
        if series and series.post == source:
            await stored.set_post(action.tx, series_id, target)

    await backend.write(actor, work)


async def withdraw_game(backend: Backend, actor: Actor, scene: Scene) -> bool:
    """Take back a game that this action started, which nobody else can see."""

    async def work(action: Action) -> bool:
        record = await games.by_id(action.tx, scene.game_id)
        if record is None or record.version:
            return False
        await discard(action, record)
        return True

    return scene.game_id == actor.action_id and await backend.write(actor, work)


async def withdraw_series(backend: Backend, actor: Actor, series_id: int) -> None:
    """Take back a series whose post never reached the channel, unless someone has joined."""

    async def work(action: Action) -> None:
        joined, _ = await stored.headcount(action.tx, series_id)
        if not joined:
            await delete_series(action, series_id)

    await backend.write(actor, work)


async def discard(action: Action, record: Record) -> None:
    """Delete a game. One that is live ends first, since something may be waiting for that."""
    if not record.game.over:
        await boards.end_unasked(action, record, Status.CANCELLED)
    await games.delete(action.tx, record.id)
    await timers.cancel(action.tx, Due.REDRAW_BOARD, record.id)
