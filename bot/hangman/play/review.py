"""Having the bot look over a finished game."""

import asyncio
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.play import boards, bot_player
from hangman.play.action import Action, Backend, reads
from hangman.play.bot_player import ReviewedMove
from hangman.play.finding import find_finished, in_language_of
from hangman.storage import plain_readers


class Review(NamedTuple):
    record: Record
    moves: list[ReviewedMove]
    bot_misses: int
    in_plain: bool = False


async def review(backend: Backend, actor: Actor, game_id: int) -> Review:
    record = await _reviewable(backend, actor, game_id)
    game = record.game
    unlimited = CLASSIC._replace(lives=len(game.puzzle.alphabet.keys))
    async with backend.heavy_work("solve", actor):
        moves, played = await asyncio.to_thread(
            lambda: (bot_player.review(game), bot_player.play(game.puzzle, unlimited))
        )
    in_plain = await backend.db.read(lambda tx: plain_readers.has(tx, actor.user_id))
    return Review(record, moves, played.game.misses, in_plain)


@reads
async def _reviewable(action: Action, game_id: int) -> Record:
    record = await find_finished(action, game_id)
    with in_language_of(record):
        bot_player.require_solver(record.game.puzzle.language)
        view = (await boards.scene(action, record)).view
        if not (view.moves and view.answer):  # its answer may be blocked, or still secret
            raise Refusal("review.no_moves")
    return record
