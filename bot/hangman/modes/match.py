"""Several rounds on the channel's board, with standings. A round may be timed."""

from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

from hangman.engine import game as engine
from hangman.engine.game import Game, Status
from hangman.engine.points import points
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import Choice, Record
from hangman.model.scene import Turn
from hangman.model.scores import Standing, places
from hangman.model.series import Series
from hangman.model.timer import Due
from hangman.modes.channel import PAUSE_SECONDS, ChannelMode
from hangman.modes.in_series import begin, end_series, new_series, series_of
from hangman.steps import drawing, scoring
from hangman.steps.drawing import Draw, Request
from hangman.steps.scoring import LISTED_PLAYERS, Earnings
from hangman.steps.step import Step, World, reads
from hangman.storage import games, names, servers, timers
from hangman.storage import series as stored
from hangman.words.screening import is_blocked

MAX_ROUNDS = 20
MIN_SECONDS, MAX_SECONDS = 15, 600
_UNTOUCHED_ROUNDS_TO_END = 2


class MatchSoFar(NamedTuple):
    earnings: Earnings
    standings: list[Standing]
    unlisted: int
    finished: bool
    unsolved: list[Puzzle]


class Match(ChannelMode):
    name = "match"

    async def prepare(self, world: World, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(world, actor, request, request.choice.rounds)

    async def first_record(
        self, step: Step, choice: Choice, drawn: Draw, seated: Record | None
    ) -> Record:
        puzzles = list(islice(cycle(drawn.puzzles), choice.rounds))
        series = await begin(
            step, new_series(step, self.name, choice, drawn._replace(puzzles=puzzles))
        )
        record = await self._round(step, series, 1, puzzles[0], seated)
        return record.noting(words=len(drawn.puzzles))

    async def prepare_next(
        self, world: World, actor: Actor, record: Record, request: Request
    ) -> Draw | None:
        if not await _upcoming(world, actor, record):
            request = request._replace(avoid=await _answers(world, actor, record))
            with suppress(Refusal):  # then the match ends with its standings
                return await drawing.draw(world, actor, request)
        return None

    async def deal_next(self, step: Step, record: Record, drawn: Draw | None) -> Turn:
        actor, series = step.actor, await series_of(step, record)
        if series.ended or not record.seat or not record.game.over:
            raise Refusal("match.moved_on")
        wait = record.active_at + PAUSE_SECONDS - step.now
        if (
            wait > 0
            and actor.gets_reply
            and actor.user_id != series.starter
            and not actor.moderates
        ):
            raise Refusal("match.too_soon", count=wait)
        await timers.cancel(step.tx, Due.GAME, record.id)
        puzzle = drawn.puzzles[0] if drawn else await _held_puzzle(step, record)
        if puzzle is None:
            return await self._end_between_rounds(step, record)
        await games.give_up_seat(step.tx, record.id)
        following = await self._round(step, series, record.round + 1, puzzle, record)
        if actor.gets_reply:
            return await self.deal(step, following)
        # Editing the last board is the one way to show it that needs no permission.
        return await self.deal_in_place_of(step, record, following)

    async def is_under_way(self, step: Step, record: Record) -> bool:
        series = await stored.by_id(step.tx, record.series_id)
        return series is not None and not series.ended

    async def give_way(self, step: Step, record: Record) -> Record | None:
        if await self.is_under_way(step, record):
            await end_series(step, await series_of(step, record))
            await step.redraw(Due.REDRAW_BOARD, record.id, record)
        return await super().give_way(step, record)

    async def stop(self, step: Step, record: Record) -> Turn:
        status = self.stopped_as(step, record)
        if record.game.over:
            return await self._end_between_rounds(step, record)
        await end_series(step, await series_of(step, record))
        return await self.show(step, record, engine.end(record.game, status))

    def stopped_as(self, step: Step, record: Record) -> Status:
        """A moderator who ends game night is not giving up."""
        return Status.CANCELLED if step.actor.moderates else super().stopped_as(step, record)

    async def record_end(self, step: Step, record: Record) -> Record:
        game, series = record.game, await series_of(step, record)
        untouched = 0 if game.moves or game.hints else series.notes.get("untouched", 0) + 1
        series = series.noting(untouched=untouched)
        if (
            series.ended
            or record.round >= series.choice.rounds
            or untouched >= _UNTOUCHED_ROUNDS_TO_END
        ):
            await end_series(step, series)
            await timers.cancel(step.tx, Due.GAME, record.id)
        else:
            await stored.save(step.tx, series)
            if series.choice.seconds:
                await step.set_timer(Due.GAME, record.id, record, step.now + PAUSE_SECONDS)
                record = record.noting(next_at=step.now + PAUSE_SECONDS)
        return await super().record_end(step, record)

    async def ending(self, step: Step, record: Record) -> MatchSoFar:
        stored_rounds = await games.of_series(step.tx, record.series_id)
        rounds = [*(r.game for r in stored_rounds if r.round < record.round), record.game]
        totals: Counter[int] = Counter()
        for game in rounds:
            totals.update(points(game))
        best = totals.most_common(LISTED_PLAYERS)
        named = await names.of(step.tx, record.guild_id, [user_id for user_id, _ in best])
        ranks = places(total for _, total in best)
        blocked = await servers.blocked_words(step.tx, record.guild_id)
        beaten_by = (g.puzzle for g in rounds if g.status not in (Status.WON, Status.CANCELLED))
        return MatchSoFar(
            await scoring.earnings(step.tx, record),
            [Standing(r, u, total, named[u]) for r, (u, total) in zip(ranks, best, strict=True)],
            len(totals) - len(best),
            record.round == stored_rounds[-1].round and not await self.is_under_way(step, record),
            [puzzle for puzzle in dict.fromkeys(beaten_by) if not is_blocked(puzzle, blocked)],
        )

    async def _round(
        self, step: Step, series: Series, number: int, puzzle: Puzzle, last: Record | None
    ) -> Record:
        if step.actor.in_server or step.actor.user_id:  # else it would have no owner to go with
            await drawing.mark_seen(step, [puzzle])
        game = Game(puzzle, series.rules, series.starter)
        record = self.seated_record(step, game, series.language, series.choice, last)
        record = record._replace(series_id=series.id, round=number)
        if series.choice.seconds:
            record = record._replace(deadline=step.now + series.choice.seconds)
            await step.set_timer(Due.GAME, record.id, record, record.deadline)
        return record.noting(rounds=series.choice.rounds)

    async def _end_between_rounds(self, step: Step, record: Record) -> Turn:
        await end_series(step, await series_of(step, record))
        await timers.cancel(step.tx, Due.GAME, record.id)
        return await self.show(step, await self.call_autoplay(step, record), record.game)


async def _held_puzzle(step: Step, record: Record) -> Puzzle | None:
    """The next round's puzzle, if the series holds one that has not been blocked since."""
    following = (await series_of(step, record)).puzzles[record.round : record.round + 1]
    blocked = await servers.blocked_words(step.tx, record.guild_id)
    return next((puzzle for puzzle in following if not is_blocked(puzzle, blocked)), None)


@reads
async def _answers(step: Step, record: Record) -> frozenset[str]:
    """All that the match has dealt, or holds for later."""
    dealt = [each.game.puzzle for each in await games.of_series(step.tx, record.series_id)]
    held = (await series_of(step, record)).puzzles
    return frozenset(puzzle.answer for puzzle in (*dealt, *held))


_upcoming = reads(_held_puzzle)
MATCH = Match()
