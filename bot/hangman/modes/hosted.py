"""A member sets the secret, and the others guess."""

from hangman.engine.game import Game, Status, alias
from hangman.engine.points import answerable
from hangman.engine.refusal import Refusal, Term
from hangman.model.actor import Actor
from hangman.model.record import Choice, Record
from hangman.model.scores import Contest
from hangman.modes.channel import ChannelMode
from hangman.play import scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.defaults import defaults, rules_for
from hangman.play.drawing import Draw, Request
from hangman.play.scoring import Earnings
from hangman.play.selection import check_allowed
from hangman.words import screening
from hangman.words.puzzles import make_puzzle


class Hosted(ChannelMode):
    name = "hosted"
    needs_audience = True

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        return await _checked_secret(backend, actor, request)

    async def first_record(
        self, action: Action, choice: Choice, drawn: Draw, seated: Record | None
    ) -> Record:
        host = action.actor.user_id
        game = Game(drawn.puzzles[0], drawn.rules, host)
        record = self.seated_record(action, game, drawn.language, choice, seated)
        # Nobody waits for the host to guess.
        company = tuple(each for each in record.game.company if each[0] != alias(host))
        return record._replace(game=record.game._replace(company=company))

    def check_may_guess(self, record: Record, user_id: int) -> None:
        if user_id == record.game.starter:
            raise Refusal("guess.host")

    def hint_is_open(self, record: Record, user_id: int) -> bool:
        return user_id == record.game.starter

    def is_personal_to(self, record: Record, user_id: int) -> bool:
        return user_id == record.game.starter

    def stopped_as(self, action: Action, record: Record) -> Status:
        super().stopped_as(action, record)
        return Status.CANCELLED

    async def score(self, action: Action, record: Record) -> None:
        game = record.game
        if game.status is Status.CANCELLED:
            return
        won = game.status is Status.WON
        results = [
            scoring.result_of(action, record, player, Contest.HOSTED, won=won)
            for player in answerable(game)
        ]
        results.append(
            scoring.result_of(action, record, game.starter, Contest.HOSTING, won=not won)
        )
        await scoring.add_results(action, results)

    async def ending(self, action: Action, record: Record) -> Earnings:
        found = await scoring.earnings(action.tx, record)
        return found._replace(earned=[each._replace(had_before=False) for each in found.earned])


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
