"""Settling: making the messages that replies drew agree with the database.

A reply can take 25 seconds, so no lock is held across one, and each is sent at once. Replies can
then land out of order, fail, or be shown to one member only. So this remembers what each message of
a game was last known to show, and compares that with the stored game afterwards:

- If the stored board never reached the channel, the game goes back to the last one that did.
- A message that is no longer the game's board shrinks to one line.
- If the board may be behind, a redraw is asked for. That is a timer, so it outlives this process.

A game is settled at once when something is known to be amiss. The rest are checked together a
moment later, since another process may have drawn them too, and are then forgotten.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from hangman.model.actor import Actor
from hangman.model.record import HANDED_ON, BoardAddress, Record
from hangman.model.scene import BoardReply, Scene, bare_scene
from hangman.play import showing
from hangman.render import board as render
from hangman.storage.database import Unavailable
from hangman_cogs.delivery.alarm import Alarm
from hangman_cogs.delivery.courier import Courier, Unreachable
from hangman_cogs.delivery.responder import SEND_ERRORS, Unconfirmed

_CHECK_AFTER_SECONDS = 0.5
_CHECKED_AT_ONCE = 500
_MOST_FAILURES = 12
_UNKNOWN, _SHRUNK = -1, -2

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Message:
    content: Scene | Record
    """The latest that it was meant to show."""
    address: BoardAddress | None = None
    """One that is known to reach it."""
    shows: int = _UNKNOWN
    """The game's version, if the last write succeeded and overlapped no other."""
    writers: int = 0
    writes: int = 0
    failures: int = 0

    @contextmanager
    def being_written(self, version: int) -> Iterator[None]:
        self.writes += 1
        alone, number = not self.writers, self.writes
        self.writers += 1
        self.shows = _UNKNOWN
        try:
            yield
        finally:
            self.writers -= 1
        if alone and number == self.writes:
            self.shows = version


@dataclass(slots=True)
class _Game:
    actor: Actor
    messages: dict[int, _Message] = field(default_factory=dict)
    """By board number."""
    sending: set[str] = field(default_factory=set)
    undelivered: set[str] = field(default_factory=set)
    """Like `sending`, the tokens of replies."""
    replies: int = 0
    """Rises as each begins and ends, which tells when a reading of the database is out of date."""
    settling: bool = False

    def agrees_with(self, version: int, board: int) -> bool:
        return all(
            message.shows == (version if number == board else _SHRUNK)
            for number, message in self.messages.items()
        )


class Settler:
    def __init__(self, courier: Courier) -> None:
        self._courier = courier
        self._alarm = Alarm(courier.client, "boards")
        self._games: dict[int, _Game] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._check_is_due = False

    @contextmanager
    def replying(self, actor: Actor, shown: BoardReply) -> Iterator[None]:
        """Wraps the sending of a turn's board. If that raises, it may have missed the channel."""
        scene, game = shown.scene, self._track(actor, shown)
        message = game.messages.setdefault(scene.board, _Message(scene))
        message.content = scene
        game.sending.add(actor.token)
        game.replies += 1
        address = BoardAddress(scene.board, actor.token, actor.now, actor.message_id)
        try:
            with message.being_written(scene.version):
                yield
            message.address = address
        except Unconfirmed:
            message.address = address
            raise
        except BaseException:
            game.undelivered.add(actor.token)
            raise
        finally:
            game.sending.discard(actor.token)
            game.replies += 1
            self._check_later()

    async def settle_if_amiss(self, game_id: int) -> None:
        """After a reply. One that surely drew the newest board just shrinks the board before."""
        game = self._games.get(game_id)
        if game is None or not game.messages or game.settling:
            return
        board, newest = max(game.messages.items(), key=lambda each: each[1].content.version)
        if game.sending or game.undelivered or newest.shows != newest.content.version:
            await self._settle(game_id, game)
            return
        for number, message in game.messages.items():
            if number != board and not message.writers and _has_keys(message):
                await self._shrink(game, number, message)
                return

    async def settle_all(self) -> None:
        """For a process that is about to stop."""
        await asyncio.gather(*(self._settle(key, game) for key, game in self._games.items()))

    def stop(self) -> None:
        """Nothing can be sent once the client has closed."""
        self._check_is_due = True  # so that no other is started
        for task in self._tasks:
            task.cancel()

    async def _check_all(self) -> None:
        """Forget the games whose boards are right, and start settling the others."""
        waiting = [
            (key, game, game.replies) for key, game in self._games.items() if not game.settling
        ]
        for start in range(0, len(waiting), _CHECKED_AT_ONCE):
            batch = waiting[start : start + _CHECKED_AT_ONCE]
            stored = await showing.stored_boards(
                self._courier.backend, [key for key, _, _ in batch]
            )
            for key, game, replies in batch:
                if game.replies != replies or game.settling:
                    continue
                if not game.sending and (key not in stored or game.agrees_with(*stored[key][:2])):
                    self._games.pop(key, None)
                else:
                    self._spawn(asyncio.create_task(self._settle(key, game)))

    def _track(self, actor: Actor, shown: BoardReply) -> _Game:
        game = self._games.get(shown.scene.game_id) or _Game(actor)
        self._games[shown.scene.game_id] = game
        if before := self._games.pop(shown.follows, None):
            # A reply for the game before may yet land on the message that this one takes over.
            for message in before.messages.values():
                if message.writers:
                    game.messages[0] = message
        previous = shown.previous
        if previous and previous.board.reachable(actor.now):
            message = game.messages.setdefault(previous.board.number, _Message(previous))
            if previous.board.token not in game.sending | game.undelivered:
                message.address = message.address or previous.board
        return game

    def _check_later(self) -> None:
        if not self._check_is_due:
            self._check_is_due = True
            self._spawn(asyncio.create_task(self._check_after_a_moment()))

    async def _check_after_a_moment(self) -> None:
        await self._alarm.wait(_CHECK_AFTER_SECONDS)
        try:
            await self._check_all()
        except Unavailable as error:
            log.debug("Could not check the boards against the database: %s", error)
        except Exception:
            log.exception("The boards could not be checked together, so each is settled alone")
            await self.settle_all()
        self._check_is_due = False
        if self._games:
            self._check_later()

    async def _settle(self, game_id: int, game: _Game) -> None:
        if game.settling:
            return
        game.settling = True
        try:
            while await self._mend_one_thing(game_id, game):
                pass
        except Unavailable as error:
            log.debug("Could not settle a board: %s", error)
        except Exception:
            log.exception("A board could not be settled")
            game.messages.clear()
        finally:
            game.settling = False
        if not game.messages and not game.sending and self._games.get(game_id) is game:
            del self._games[game_id]

    async def _mend_one_thing(self, game_id: int, game: _Game) -> bool:
        """True if there may be more to do now."""
        backend, replies = self._courier.backend, game.replies
        stored = (await showing.stored_boards(backend, [game_id])).get(game_id)
        if game.replies != replies:
            return True
        version, board, token = stored or (0, HANDED_ON, "")
        if token in game.sending:
            return False
        reached = [message.address for message in game.messages.values() if message.address]
        if token in game.undelivered and reached:
            latest = max(reached, key=lambda address: (address.at, address.number))
            await showing.move_board(
                backend, game.actor, game_id, BoardAddress(board, token), latest
            )
            return True
        return await self._mend_messages(game_id, game, version, board)

    async def _mend_messages(self, game_id: int, game: _Game, version: int, board: int) -> bool:
        """Redraw the game's board if it is behind, and shrink its other messages."""
        backend, replies = self._courier.backend, game.replies
        for number, message in list(game.messages.items()):
            if message.writers:
                continue
            if number == board and message.shows != version:
                await showing.ask_for_redraw(backend, game.actor, game_id)
            elif number != board and board != HANDED_ON and _has_keys(message):
                # If that was all, the check of many games at once can confirm it.
                shrunk = await self._shrink(game, number, message)
                return shrunk and not game.agrees_with(version, board)
            if game.replies == replies:
                del game.messages[number]
        return game.replies != replies

    async def _shrink(self, game: _Game, number: int, message: _Message) -> bool:
        content, address = message.content, message.address
        assert address is not None
        line = render.result_line(content if isinstance(content, Scene) else bare_scene(content))
        try:
            with message.being_written(_SHRUNK):
                await self._courier.edit(game.actor, address, line)
        except Unreachable:
            message.address = None
        except SEND_ERRORS as error:
            log.info("An earlier board could not be edited: %s", error)
            message.failures += 1
            return False
        return True

    def _spawn(self, task: "asyncio.Task[None]") -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _has_keys(message: _Message) -> bool:
    """Or may have, and is still worth trying to reach."""
    final = isinstance(message.content, Scene) and message.content.view.over
    settled = message.shows == _SHRUNK or (final and message.shows != _UNKNOWN)
    return message.address is not None and message.failures < _MOST_FAILURES and not settled
