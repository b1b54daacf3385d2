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
from hangman.model.scene import BoardReply
from hangman.model.scores import Standing, places
from hangman.model.series import Series
from hangman.model.timer import Due
from hangman.modes.channel import PAUSE_SECONDS, ChannelMode
from hangman.modes.in_series import begin, end_series, new_series, series_of
from hangman.play import drawing, scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.drawing import Draw, Request
from hangman.play.scoring import LISTED_PLAYERS, Earnings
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

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        return await drawing.draw(backend, actor, request, request.choice.rounds)

    async def first_record(
        self, action: Action, choice: Choice, drawn: Draw, seated: Record | None
    ) -> Record:
        puzzles = list(islice(cycle(drawn.puzzles), choice.rounds))
        series = await begin(
            action, new_series(action, self.name, choice, drawn._replace(puzzles=puzzles))
        )
        record = await self._round(action, series, 1, puzzles[0], seated)
        return record.noting(words=len(drawn.puzzles))

    async def prepare_next(
        self, backend: Backend, actor: Actor, record: Record, request: Request
    ) -> Draw | None:
        if not await _upcoming(backend, actor, record):
            request = request._replace(avoid=await _answers(backend, actor, record))
            with suppress(Refusal):  # then the match ends with its standings
                return await drawing.draw(backend, actor, request)
        return None

    async def deal_next(self, action: Action, record: Record, drawn: Draw | None) -> BoardReply:
        actor, series = action.actor, await series_of(action, record)
        if series.ended or not record.seat or not record.game.over:
            raise Refusal("match.moved_on")
        wait = record.active_at + PAUSE_SECONDS - action.now
        if (
            wait > 0
            and actor.gets_reply
            and actor.user_id != series.starter
            and not actor.moderates
        ):
            raise Refusal("match.too_soon", count=wait)
        await timers.cancel(action.tx, Due.GAME, record.id)
        puzzle = drawn.puzzles[0] if drawn else await _held_puzzle(action, record)
        if puzzle is None:
            return await self._end_between_rounds(action, record)
        await games.give_up_seat(action.tx, record.id)
        following = await self._round(action, series, record.round + 1, puzzle, record)
        if actor.gets_reply:
            return await self.deal(action, following)
        # Editing the last board is the one way to show it that needs no permission.
        return await self.deal_in_place_of(action, record, following)

    async def is_under_way(self, action: Action, record: Record) -> bool:
        series = await stored.by_id(action.tx, record.series_id)
        return series is not None and not series.ended

    async def give_way(self, action: Action, record: Record) -> Record | None:
        if await self.is_under_way(action, record):
            await end_series(action, await series_of(action, record))
            await action.redraw(Due.REDRAW_BOARD, record.id, record)
        return await super().give_way(action, record)

    async def stop(self, action: Action, record: Record) -> BoardReply:
        status = self.stopped_as(action, record)
        if record.game.over:
            return await self._end_between_rounds(action, record)
        await end_series(action, await series_of(action, record))
        return await self.show(action, record, engine.end(record.game, status))

    def stopped_as(self, action: Action, record: Record) -> Status:
        """A moderator who ends game night is not giving up."""
        return Status.CANCELLED if action.actor.moderates else super().stopped_as(action, record)

    async def record_end(self, action: Action, record: Record) -> Record:
        game, series = record.game, await series_of(action, record)
        untouched = 0 if game.moves or game.hints else series.notes.get("untouched", 0) + 1
        series = series.noting(untouched=untouched)
        if (
            series.ended
            or record.round >= series.choice.rounds
            or untouched >= _UNTOUCHED_ROUNDS_TO_END
        ):
            await end_series(action, series)
            await timers.cancel(action.tx, Due.GAME, record.id)
        else:
            await stored.save(action.tx, series)
            if series.choice.seconds:
                await action.set_timer(Due.GAME, record.id, record, action.now + PAUSE_SECONDS)
                record = record.noting(next_at=action.now + PAUSE_SECONDS)
        return await super().record_end(action, record)

    async def ending(self, action: Action, record: Record) -> MatchSoFar:
        stored_rounds = await games.of_series(action.tx, record.series_id)
        rounds = [*(r.game for r in stored_rounds if r.round < record.round), record.game]
        totals: Counter[int] = Counter()
        for game in rounds:
            totals.update(points(game))
        best = totals.most_common(LISTED_PLAYERS)
        named = await names.of(action.tx, record.guild_id, [user_id for user_id, _ in best])
        ranks = places(total for _, total in best)
        blocked = await servers.blocked_words(action.tx, record.guild_id)
        beaten_by = (g.puzzle for g in rounds if g.status not in (Status.WON, Status.CANCELLED))
        return MatchSoFar(
            await scoring.earnings(action.tx, record),
            [Standing(r, u, total, named[u]) for r, (u, total) in zip(ranks, best, strict=True)],
            len(totals) - len(best),
            record.round == stored_rounds[-1].round and not await self.is_under_way(action, record),
            [puzzle for puzzle in dict.fromkeys(beaten_by) if not is_blocked(puzzle, blocked)],
        )

    async def _round(
        self, action: Action, series: Series, number: int, puzzle: Puzzle, last: Record | None
    ) -> Record:
        if action.actor.in_server or action.actor.user_id:  # else it would have no owner to go with
            await drawing.mark_seen(action, [puzzle])
        game = Game(puzzle, series.rules, series.starter)
        record = self.seated_record(action, game, series.language, series.choice, last)
        record = record._replace(series_id=series.id, round=number)
        if series.choice.seconds:
            record = record._replace(deadline=action.now + series.choice.seconds)
            await action.set_timer(Due.GAME, record.id, record, record.deadline)
        return record.noting(rounds=series.choice.rounds)

    async def _end_between_rounds(self, action: Action, record: Record) -> BoardReply:
        await end_series(action, await series_of(action, record))
        await timers.cancel(action.tx, Due.GAME, record.id)
        return await self.show(action, await self.call_autoplay(action, record), record.game)


async def _held_puzzle(action: Action, record: Record) -> Puzzle | None:
    """The next round's puzzle, if the series holds one that has not been blocked since."""
    following = (await series_of(action, record)).puzzles[record.round : record.round + 1]
    blocked = await servers.blocked_words(action.tx, record.guild_id)
    return next((puzzle for puzzle in following if not is_blocked(puzzle, blocked)), None)


@reads
async def _answers(action: Action, record: Record) -> frozenset[str]:
    """All that the match has dealt, or holds for later."""
    dealt = [each.game.puzzle for each in await games.of_series(action.tx, record.series_id)]
    held = (await series_of(action, record)).puzzles
    return frozenset(puzzle.answer for puzzle in (*dealt, *held))


_upcoming = reads(_held_puzzle)
MATCH = Match()
