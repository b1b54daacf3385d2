"""Checking a host's secret, and scoring the host against those who guess."""

from typing import NamedTuple

from hangman.engine import game as engine
from hangman.engine.game import NOBODY, Game, Status, alias
from hangman.engine.points import answerable
from hangman.engine.refusal import Refusal, Term
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import BoardReply
from hangman.model.scores import Contest
from hangman.play import boards, scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.channel import ChannelMode, in_seat, take_seat
from hangman.play.defaults import defaults, rules_for
from hangman.play.drawing import Draw, Request
from hangman.play.finding import find_finished, in_language_of
from hangman.play.selection import check_allowed
from hangman.storage import duels, names
from hangman.words import screening
from hangman.words.puzzles import make_puzzle


class Duellist(NamedTuple):
    user_id: int
    name: str
    wins: int


class Hosted(ChannelMode):
    name = "hosted"
    needs_audience = starter_sets_word = True

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        return await _checked_secret(backend, actor, request)

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        host = action.actor.user_id

        async def make(last: Record | None) -> Record:
            game = Game(prepared.puzzles[0], prepared.rules, host)
            record = boards.new_record(action, self, game, prepared.language, request.choice)
            record = in_seat(action, record, last)
            # Nobody waits for the host to guess.
            company = tuple(each for each in record.game.company if each[0] != alias(host))
            return record._replace(game=record.game._replace(company=company))

        return await take_seat(action, request, make)

    async def stop(self, action: Action, record: Record) -> Record:
        """A host who stops their game has given nothing up."""
        await super().stop(action, record)
        return record._replace(game=engine.end(record.game, Status.CANCELLED))

    async def on_end(self, action: Action, record: Record) -> Record:
        game = record.game
        if not game.status.has_result:
            return record
        won = game.status is Status.WON
        results = [
            scoring.result_of(action, record, player, Contest.HOSTED, won=won)
            for player in answerable(game)
        ]
        results.append(
            scoring.result_of(action, record, game.starter, Contest.HOSTING, won=not won)
        )
        await scoring.add_results(action, results)
        setter, solver = game.starter, solver_of(game)
        if solver > 0 and (group_id := await scoring.group_of(action.tx, record)):
            winner, loser = (solver, setter) if won else (setter, solver)
            await duels.add_win(action.tx, group_id, winner=winner, loser=loser)
        return record

    async def ending(self, action: Action, record: Record) -> list[Duellist]:
        """The setter and the solver, if the game had a result."""
        group_id, game = await scoring.group_of(action.tx, record), record.game
        pair = (game.starter, solver_of(game))
        wins = await duels.wins(action.tx, group_id, *pair) if game.status.has_result else {}
        named = await names.of(action.tx, group_id, list(wins))
        return [Duellist(who, named[who], wins[who]) for who in pair] if len(wins) == 2 else []


def solver_of(game: Game) -> int:
    """Whoever made the last guess plays the setter."""
    return game.moves[-1].player if game.moves else NOBODY


@reads
async def check_own_turn(action: Action, game_id: int) -> str:
    """Refuse all but the solver of a finished game, and give its language."""
    record = await find_finished(action, game_id)
    with in_language_of(record):
        if action.actor.user_id != solver_of(record.game):
            raise Refusal("hosted.not_your_turn")
    return record.language


@reads
async def _checked_secret(action: Action, request: Request) -> Draw:
    given = await defaults(action)
    language = request.choice.language or given.language
    puzzle = make_puzzle(request.secret, language, request.clue)
    await check_allowed(action, language, Term("field.secret"), puzzle.answer)
    await check_allowed(action, language, Term("field.clue"), puzzle.clue)
    if screening.blocked((puzzle.answer,), language).catches(puzzle.clue):
        raise Refusal("puzzle.clue_tells")
    return Draw([puzzle], rules_for(request.choice.rules, given), language)


HOSTED = Hosted()
