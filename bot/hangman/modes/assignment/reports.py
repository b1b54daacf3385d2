"""What a teacher learns of one assignment, and of all those of a channel."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.series import Entrant, Series
from hangman.modes.assignment.listing import Heading, find, headings
from hangman.modes.assignment.rules import playable_words
from hangman.modes.assignment.state import PupilState, WordResult, WordState
from hangman.play.action import Action, Backend, reads, scans
from hangman.storage import games
from hangman.storage import series as stored

HARDEST = 10
_COMMONEST = 3


class Pupil(NamedTuple):
    user_id: int
    name: str
    first_try: int | None
    """How many words were right first time, or None if that was not recorded for them all."""
    solved: int
    misses: int
    late: bool
    second_start: bool
    results: Sequence[WordResult] = ()


class HardWord(NamedTuple):
    answer: str
    pupils: int
    """How many had trouble with it."""
    failures: int
    misses: int
    wrong_answers: list[tuple[str, int]]
    """The commonest, each with how many pupils gave it."""


class Report(NamedTuple):
    series: Series
    heading: Heading
    words: int
    """How many count, which leaves out any that are blocked."""
    pupils: list[Pupil]
    hardest: list[HardWord]


class Column(NamedTuple):
    """One assignment in a gradebook."""

    heading: Heading
    words: int
    is_over: bool
    """It is due or ended, so that whoever has not started has missed it."""
    pupils: dict[int, Pupil]


class _Work(NamedTuple):
    series: Series
    counted: set[int]
    entrants: list[tuple[Entrant, str]]
    boards: list[Record]


async def report(backend: Backend, actor: Actor, named: str | None) -> Report:
    """`named` is as for `listing.find`."""
    series, heading = await reads(find)(backend, actor, named)
    return await asyncio.to_thread(_report, heading, await _load(backend, actor, series))


async def gradebook(backend: Backend, actor: Actor, series_id: int) -> list[Column]:
    """Every assignment of that one's channel, oldest first. One is in memory at a time."""
    _, chosen = await reads(find)(backend, actor, str(series_id))
    columns = []
    for heading in reversed(await reads(headings)(backend, actor)):
        if heading.channel_id == chosen.channel_id and (
            series := await _series(backend, actor, heading.id)
        ):
            pupils = await asyncio.to_thread(_pupils, work := await _load(backend, actor, series))
            totals = {pupil.user_id: pupil._replace(results=()) for pupil in pupils}
            columns.append(Column(heading, len(work.counted), series.is_over(actor.now), totals))
    if not columns:  # deleted meanwhile
        raise Refusal("assignment.unknown")
    return columns


@reads
async def _series(action: Action, series_id: int) -> Series | None:
    return await stored.by_id(action.tx, series_id)


@scans
async def _load(action: Action, series: Series) -> _Work:
    # Entrants first: a board that ends in between is then left out, and not counted twice.
    entrants = await stored.named_entrants(action.tx, series.id)
    boards = [] if series.ended else await games.of_series(action.tx, series.id)
    return _Work(series, await playable_words(action, series), entrants, boards)


def _report(heading: Heading, work: _Work) -> Report:
    pupils = _pupils(work)
    words = [
        _hard_word(work.series.puzzles[word].answer, [pupil.results[word] for pupil in pupils])
        for word in sorted(work.counted)
    ]
    hardest = sorted(
        (word for word in words if word.pupils),
        key=lambda word: (-word.pupils, -word.failures, -word.misses),
    )
    return Report(work.series, heading, len(work.counted), pupils, hardest[:HARDEST])


def _hard_word(answer: str, results: list[WordResult]) -> HardWord:
    given = Counter(
        typed for result in results for typed in dict.fromkeys(map(str.lower, result.wrong_answers))
    )
    return HardWord(
        answer,
        pupils=sum(result.gave_trouble for result in results),
        failures=sum(result.failures for result in results),
        misses=sum(result.misses for result in results),
        wrong_answers=given.most_common(_COMMONEST),
    )


def _pupils(work: _Work) -> list[Pupil]:
    """In order of name, each with the misses on their open board."""
    series, pupils = work.series, []
    missed_on = {
        each.owner: each for each in work.boards if each.game.misses and not each.game.over
    }
    for entrant, name in sorted(work.entrants, key=lambda entrant: entrant[1].casefold()):
        state = PupilState.of(entrant)
        if state.results is None or entrant.user_id == series.starter:
            continue
        results = state.results_for(len(series.puzzles))
        if (board := missed_on.get(entrant.user_id)) and not WordState.of(board).practice:
            word = WordState.of(board).word
            results[word] = results[word].with_board(board.game, board.game.moves[-1].at)
        pupils.append(_pupil(work, entrant.user_id, name, results, state.second_start))
    return pupils


def _pupil(
    work: _Work, user_id: int, name: str, results: list[WordResult], second_start: bool
) -> Pupil:
    counted = [results[word] for word in work.counted]
    is_known = not any(result.is_unrecorded for result in counted)
    return Pupil(
        user_id=user_id,
        name=name,
        first_try=sum(result.first_try == 1 for result in counted) if is_known else None,
        solved=sum(result.solved for result in counted),
        misses=sum(result.misses for result in counted),
        late=any(result.is_late(work.series.deadline) for result in counted),
        second_start=second_start,
        results=results,
    )
