"""Challenging the bot with a word, and having it review a finished game."""

import asyncio
from typing import Literal, NamedTuple

from hangman.engine.game import Status
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC, Rules
from hangman.engine.view import View, view_of
from hangman.services import bot_player
from hangman.services.bot_player import SOLVER_LANGUAGE, BotGame, ReviewedMove
from hangman.services.caller import Caller, changes_user, reads
from hangman.services.choosing import check_allowed
from hangman.services.play import find_finished, in_language_of
from hangman.storage import scores, servers
from hangman.storage.database import Database, Tx
from hangman.storage.scores import Mode, Result, Tally
from hangman.words.puzzles import make_puzzle

Ranking = Literal["ranked", "unknown_word", "used_before"]


class Challenge(NamedTuple):
    challenger: int
    view: View
    candidates: list[int]
    ranking: Ranking
    tally: Tally


class Review(NamedTuple):
    moves: list[ReviewedMove]
    misses: int
    bot_misses: int


async def challenge(db: Database, caller: Caller, secret: str) -> Challenge:
    puzzle = make_puzzle(secret, SOLVER_LANGUAGE)
    rules = await _rules_if_allowed(db, caller, puzzle)
    played, known = await asyncio.to_thread(
        lambda: (bot_player.play(puzzle, rules), bot_player.is_in_dictionary(puzzle))
    )
    return await _score(db, caller, played, known)


@reads
async def _rules_if_allowed(tx: Tx, caller: Caller, puzzle: Puzzle) -> Rules:
    await check_allowed(tx, caller, SOLVER_LANGUAGE, puzzle.answer)
    return CLASSIC._replace(drawing=(await servers.settings(tx, caller.guild_id)).drawing)


@changes_user
async def _score(tx: Tx, caller: Caller, played: BotGame, known: bool) -> Challenge:
    game, user_id = played.game, caller.user_id
    # Once "jazz" has won, neither "jazz jazz" nor "jazz band" is new.
    each = sorted(set(bot_player.plain_words(game.puzzle).split()))
    words = " ".join(each)
    ranking: Ranking = "ranked"
    if not known:
        ranking = "unknown_word"
    elif any([await scores.has_won_with(tx, user_id, won_with) for won_with in {words, *each}]):
        ranking = "used_before"
    else:
        won = int(game.status is Status.LOST)
        outcome = (Mode.CHALLENGE, won, game.misses, 0, caller.now)
        await scores.add_results(
            tx, [Result(caller.interaction_id, user_id, caller.guild_id, *outcome)]
        )
        if won:
            await scores.add_winning_words(tx, user_id, words)
    tally = (await scores.tallies(tx, caller.guild_id, user_id))[Mode.CHALLENGE]
    return Challenge(user_id, view_of(game), played.candidates, ranking, tally)


async def review(db: Database, caller: Caller, game_id: int) -> tuple[str, Review]:
    """The game's language, and the review."""
    record = await db.read(lambda tx: find_finished(tx, caller, game_id))
    game = record.game
    with in_language_of(record):
        bot_player.require_solver(game.puzzle.language)
        if not game.moves:
            raise Refusal("review.no_moves")
    unlimited = CLASSIC._replace(lives=len(game.puzzle.alphabet.keys))
    moves, played = await asyncio.to_thread(
        lambda: (bot_player.review(game), bot_player.play(game.puzzle, unlimited))
    )
    return record.language, Review(moves, game.misses, played.game.misses)
