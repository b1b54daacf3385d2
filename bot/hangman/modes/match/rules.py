"""Dealing the rounds of a match, and adding up its standings."""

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
from hangman.model.record import Record
from hangman.model.scene import BoardReply
from hangman.model.scores import Standing, places
from hangman.model.series import Series
from hangman.model.timer import Due
from hangman.modes.match.state import MatchRound, MatchState
from hangman.play import boards, drawing, scoring
from hangman.play.action import Action, Backend, reads
from hangman.play.boards import PAUSE_SECONDS
from hangman.play.channel import ChannelMode, in_seat, status_when_stopped, take_seat
from hangman.play.drawing import Draw, Request
from hangman.play.scoring import LISTED_PLAYERS, Earnings
from hangman.play.series import (
    begin_series,
    end_series,
    new_series,
    series_of,
)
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
        """All the rounds are drawn at the start. A later draw replaces one that was blocked."""
        last = request.follows
        if last is None:
            return await drawing.draw(backend, actor, request, request.choice.rounds)
        if not await reads(_held_puzzle)(backend, actor, last):
            request = request._replace(avoid=await _answers(backend, actor, last))
            with suppress(Refusal):  # then the match ends with its standings
                return await drawing.draw(backend, actor, request)
        return Draw([], last.game.rules, last.language)

    async def open(self, action: Action, request: Request, prepared: Draw) -> BoardReply:
        rounds = request.choice.rounds

        async def make(last: Record | None) -> Record:
            drawn = prepared._replace(puzzles=list(islice(cycle(prepared.puzzles), rounds)))
            series = await begin_series(
                action, new_series(action, self.name, request.choice, drawn)
            )
            record = await _new_round(action, series, 1, drawn.puzzles[0], last)
            return record.with_state(MatchRound(rounds, words=len(prepared.puzzles)))

        return await take_seat(action, request, make)

    async def deal_next(self, action: Action, last: Record, prepared: Draw) -> BoardReply:
        series = await series_of(action, last)
        if series.ended or not last.seat:
            raise Refusal("match.moved_on")
        _check_pause_is_over(action, series, last)
        await timers.cancel(action.tx, Due.GAME, last.id)
        puzzle = prepared.puzzles[0] if prepared.puzzles else await _held_puzzle(action, last)
        if puzzle is None:
            return await boards.show(action, await _end_between_rounds(action, last))
        await games.give_up_seat(action.tx, last.id)
        following = await _new_round(action, series, last.round + 1, puzzle, last)
        if action.actor.gets_reply:
            await _stop_countdown(action, last)
            return await boards.deal(action, following)
        # Editing the last board is the one way to show it that needs no permission.
        return await boards.deal_in_place_of(action, last, following)

    async def is_under_way(self, action: Action, record: Record) -> bool:
        return await stored.is_open(action.tx, record.series_id)

    async def stop(self, action: Action, record: Record) -> Record:
        """A moderator who ends game night is not giving up."""
        status = Status.CANCELLED if action.actor.moderates else status_when_stopped(action, record)
        if record.game.over:
            return await _end_between_rounds(action, record)
        await end_series(action, await series_of(action, record))
        return record._replace(game=engine.end(record.game, status))

    async def on_end(self, action: Action, record: Record) -> Record:
        game, series = record.game, await series_of(action, record)
        untouched = 0 if game.moves or game.hints else MatchState.of(series).untouched + 1
        series = series.with_state(MatchState(untouched))
        is_last = record.round >= series.choice.rounds or untouched >= _UNTOUCHED_ROUNDS_TO_END
        if series.ended or is_last:
            await end_series(action, series)
            await timers.cancel(action.tx, Due.GAME, record.id)
        else:
            await stored.save(action.tx, series)
            if series.choice.seconds:
                next_at = action.now + PAUSE_SECONDS
                await action.set_timer(Due.GAME, record.id, record, next_at)
                record = record.with_state(MatchRound.of(record).changed(next_at=next_at))
        return await super().on_end(action, record)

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
        beaten_by = (g.puzzle for g in rounds if g.status.has_result and g.status is not Status.WON)
        return MatchSoFar(
            await scoring.earnings(action.tx, record),
            [Standing(r, u, total, named[u]) for r, (u, total) in zip(ranks, best, strict=True)],
            len(totals) - len(best),
            record.round == stored_rounds[-1].round and not await self.is_under_way(action, record),
            [puzzle for puzzle in dict.fromkeys(beaten_by) if not is_blocked(puzzle, blocked)],
        )


MATCH = Match()


def _check_pause_is_over(action: Action, series: Series, last: Record) -> None:
    """Until then, only the starter or a moderator may go on."""
    actor, wait = action.actor, last.active_at + PAUSE_SECONDS - action.now
    may_hurry = not actor.gets_reply or actor.user_id == series.starter or actor.moderates
    if 0 < wait <= PAUSE_SECONDS and not may_hurry:  # a longer wait is from a clock set back
        raise Refusal("match.too_soon", count=wait)


async def _stop_countdown(action: Action, last: Record) -> None:
    state = MatchRound.of(last)
    if state.next_at:
        await games.save(action.tx, last.with_state(state.changed(next_at=0)))
        await action.redraw(Due.REDRAW_BOARD, last.id, last)


async def _new_round(
    action: Action, series: Series, number: int, puzzle: Puzzle, last: Record | None
) -> Record:
    if action.actor.in_server or action.actor.user_id:  # else it would have no owner to go with
        await drawing.mark_seen(action, [puzzle])
    game = Game(puzzle, series.rules, series.starter)
    record = boards.new_record(action, MATCH, game, series.language, series.choice)
    record = in_seat(action, record, last)._replace(series_id=series.id, round=number)
    if series.choice.seconds:
        record = record._replace(deadline=action.now + series.choice.seconds)
        await action.set_timer(Due.GAME, record.id, record, record.deadline)
    return record.with_state(MatchRound(series.choice.rounds))


async def _end_between_rounds(action: Action, record: Record) -> Record:
    await end_series(action, await series_of(action, record))
    await timers.cancel(action.tx, Due.GAME, record.id)
    return await boards.call_autoplay(action, record)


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
