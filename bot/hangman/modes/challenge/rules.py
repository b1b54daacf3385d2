"""The bot plays the whole game at once, and whether that game is ranked."""

import asyncio
from typing import NamedTuple

from hangman.engine.game import Game, Status
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Term
from hangman.engine.rules import CLASSIC, Rules
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import BoardReply
from hangman.model.scores import Contest, Tally
from hangman.modes.challenge.state import ChallengeState
from hangman.play import boards, bot_player, scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.defaults import defaults
from hangman.play.drawing import Request
from hangman.play.mode import Mode
from hangman.play.selection import check_allowed
from hangman.storage import scores
from hangman.words.puzzles import make_puzzle


class Played(NamedTuple):
    game: Game
    candidates: list[int]
    in_dictionary: bool


class Challenge(Mode[Played]):
    name = "challenge"

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Played:
        puzzle, rules = await _checked_secret(backend, actor, request)
        async with backend.heavy_work("solve", actor):
            return await asyncio.to_thread(
                lambda: Played(*bot_player.play(puzzle, rules), bot_player.is_in_dictionary(puzzle))
            )

    async def open(self, action: Action, request: Request, prepared: Played) -> BoardReply:
        user_id = action.actor.user_id
        game = prepared.game._replace(starter=user_id)
        record = boards.new_record(action, self, game, game.puzzle.language, request.choice)
        unranked = "" if prepared.in_dictionary else "unknown_word"
        record = record._replace(owner=user_id).with_state(
            ChallengeState(prepared.candidates, unranked)
        )
        return await boards.deal(action, await self.on_end(action, record))

    async def on_end(self, action: Action, record: Record) -> Record:
        """Once "jazz" has beaten the bot, nothing that holds it is ranked: not "jazz a" either."""
        tx, game, user_id = action.tx, record.game, record.owner
        state = ChallengeState.of(record)
        if state.unranked:
            return record
        await tx.lock(user_id)  # their words span servers
        words = sorted(set(bot_player.plain_words(game.puzzle).split()))
        if await scores.has_won_with(tx, user_id, words):
            return record.with_state(state.changed(unranked="used_before"))
        won = game.status is Status.LOST
        result = scoring.result_of(action, record, user_id, Contest.CHALLENGE, won=won)
        await scoring.add_results(action, [result])
        if won:
            tried = {move.guess for move in game.moves}
            await scores.add_winning_words(tx, user_id, [w for w in words if not tried >= set(w)])
        return record

    async def ending(self, action: Action, record: Record) -> Tally:
        return (await scores.tallies(action.tx, record.guild_id, record.owner))[Contest.CHALLENGE]


@reads
async def _checked_secret(action: Action, request: Request) -> tuple[Puzzle, Rules]:
    given = await defaults(action)
    language = request.choice.language or given.language
    bot_player.require_solver(language)
    puzzle = make_puzzle(request.secret, language)
    await check_allowed(action, language, Term("field.secret"), puzzle.answer)
    return puzzle, CLASSIC._replace(drawing=given.server.drawing)


CHALLENGE = Challenge()
