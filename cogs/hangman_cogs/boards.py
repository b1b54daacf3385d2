"""Keeping what a channel shows in step with what is stored.

Replies can land out of order, and no lock may be held across one, since a reply can take 25
seconds. So each is sent at once, and the last handler to leave a channel looks at the database and
redraws any board that may be wrong. Nothing is remembered of a channel that is quiet.
"""

import logging
from collections.abc import Awaitable
from dataclasses import dataclass

import discord

from hangman.render import board as render
from hangman.render.components import Payload
from hangman.services.scene import Earlier, Scene, Turn, stored_board, stored_scene
from hangman.storage.database import Database
from hangman_cogs import internals
from hangman_cogs.responder import SEND_ERRORS, Responder

CONTENT_REFUSED = frozenset({200000, 200001, 240000, 50035})
"""AutoMod (two codes), a harmful link, an invalid body."""
_MESSAGE_GONE = 10008

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Board:
    scene: Scene
    token: str = ""
    writers: int = 0
    doubtful: bool = False
    """Writes to it overlapped, so any of them may have been the last."""


class ChannelBoards:
    """The boards of one channel that were written to since it was last quiet."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._boards: dict[tuple[int, int], _Board] = {}
        self.handlers = 0

    async def show(
        self, interaction: discord.Interaction, responder: Responder, turn: Turn
    ) -> None:
        scene, earlier = turn.scene, turn.earlier
        board = self._boards.setdefault((scene.game_id, scene.board), _Board(scene))
        try:
            await _write(board, scene, _answer(responder, turn))
        except SEND_ERRORS:
            if earlier and earlier.game_id == scene.game_id:
                # The move is saved, and the board that is already there can show it.
                if earlier.board != scene.board:
                    self._boards.pop((earlier.game_id, earlier.board), None)
                board.token, board.doubtful = board.token or earlier.token, True
            raise
        board.token = interaction.token
        if earlier and earlier.scene:
            await self._shrink(interaction, earlier, earlier.scene)

    async def settle(self, interaction: discord.Interaction) -> None:
        """Redraw what needs it. Stops if another handler arrives, as that one will take over."""
        while self._boards and self.handlers == 1:
            key, board = next(iter(self._boards.items()))
            drawn = board.scene.version
            stored = await stored_board(self._db, board.scene.game_id) if board.token else None
            if self.handlers > 1 or board.scene.version != drawn:
                continue
            if stored is None or (stored == (drawn, key[1]) and not board.doubtful):
                self._boards.pop(key, None)
            elif stored[1] != key[1]:
                self._boards.pop(key, None)
                await _edit(interaction, board.token, render.result_line(board.scene))
            else:
                await self._redraw(interaction, key, board)

    async def _shrink(self, interaction: discord.Interaction, earlier: Earlier, was: Scene) -> None:
        key = (earlier.game_id, earlier.board)
        board = self._boards.setdefault(key, _Board(was, earlier.token))
        if board.writers:
            return  # It may not even exist yet. Settling will shrink it.
        await _write(board, was, _edit(interaction, earlier.token, render.result_line(was)))
        if not board.doubtful and not board.writers and board.scene is was:
            self._boards.pop(key, None)

    async def _redraw(
        self, interaction: discord.Interaction, key: tuple[int, int], board: _Board
    ) -> None:
        scene = await stored_scene(self._db, key[0])
        if scene is None:
            self._boards.pop(key, None)
        elif scene.board == key[1]:
            board.doubtful = board.scene.version > scene.version
            await _write(board, scene, _edit(interaction, board.token, render.board(Turn(scene))))


async def _write(board: _Board, scene: Scene, sending: Awaitable[None]) -> None:
    board.doubtful |= board.writers > 0 or scene.version < board.scene.version
    if scene.version >= board.scene.version:
        board.scene = scene
    board.writers += 1
    try:
        await sending
    finally:
        board.writers -= 1


async def _answer(responder: Responder, turn: Turn) -> None:
    try:
        await responder.send(render.board(turn))
    except discord.HTTPException as error:
        if error.code in CONTENT_REFUSED:
            await responder.send(render.board_without_words(turn.scene))
        elif error.code == _MESSAGE_GONE and not turn.scene.daily:
            await responder.send_anew(render.board(turn))
        else:
            raise


async def _edit(interaction: discord.Interaction, token: str, message: Payload) -> None:
    try:
        await internals.edit_original(interaction, token, message)
    except SEND_ERRORS as error:
        log.info("An earlier board could not be edited: %s", error)
