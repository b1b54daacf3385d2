"""What a teacher learns of an assignment, and closing or deleting it."""

import asyncio
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.model import calendar
from hangman.model.actor import Actor
from hangman.model.series import Entrant, Series
from hangman.modes.assignment.rules import ASSIGNMENT, is_on_report, playable_words, results_of
from hangman.modes.assignment.state import AssignmentState, PupilState, WordResult
from hangman.play.action import Action, Backend, changes, reads, scans
from hangman.play.rights import require_teacher
from hangman.play.series import delete_series
from hangman.storage import erasure, servers
from hangman.storage import series as stored

HARDEST = 10


class Pupil(NamedTuple):
    user_id: int
    name: str
    solved: int
    misses: int
    results: list[WordResult]
    second_start: bool


class HardWord(NamedTuple):
    answer: str
    lost: int
    """How many times."""
    misses: int
    misspelt: int


class Report(NamedTuple):
    series: Series
    words: set[int]
    """The places of those that count, which leaves out any that are blocked."""
    closed: bool
    pupils: list[Pupil]
    hardest: list[HardWord]


async def report(backend: Backend, actor: Actor, named: str | None) -> Report:
    """`named` is an assignment's id or its pack's name. Without it, the latest."""
    series, words, entrants = await _load(backend, actor, named)
    return await asyncio.to_thread(_summed_up, series, words, series.is_over(actor.now), entrants)


@reads
async def suggestions(action: Action) -> dict[str, str]:
    """Labels by id, newest first."""
    return {str(key): label for key, _, label in await _listed(action)}


@changes
async def close(action: Action, series_id: int) -> None:
    await ASSIGNMENT.close(action, await _find(action, str(series_id)))


async def delete(backend: Backend, actor: Actor, series_id: int) -> Series:
    """The series goes with the last of its games, so that none is ever left without it."""
    series = await changes(_find)(backend, actor, str(series_id))

    async def delete_some(action: Action) -> bool:
        if not (more := await erasure.delete_games_of(action.tx, series_id)):
            await delete_series(action, series_id)
        return more

    while await backend.write(actor, delete_some):
        pass
    return series


@scans
async def _load(
    action: Action, named: str | None
) -> tuple[Series, set[int], list[tuple[Entrant, str]]]:
    series = await _find(action, named)
    return (
        series,
        await playable_words(action, series),
        await stored.named_entrants(action.tx, series.id),
    )


async def _listed(action: Action) -> list[tuple[int, str, str]]:
    """The id, title and label of each, newest first."""
    await require_teacher(action)
    zone = (await servers.settings(action.tx, action.actor.guild_id)).timezone
    found = await stored.listing(action.tx, action.actor.guild_id, ASSIGNMENT.name)
    listed = [(each.id, AssignmentState.of(each).title, each.deadline) for each in found]
    return [(key, title, f"{title} · {calendar.today(due, zone)}") for key, title, due in listed]


async def _find(action: Action, named: str | None) -> Series:
    listed = await _listed(action)
    if not listed:
        raise Refusal("assignment.none_yet")
    wanted = tidy(named or "").casefold()
    for key, title, label in listed:
        # Discord sends a suggestion's label, not its value, once the command has been edited.
        if wanted in ("", str(key), title.casefold(), label.casefold()) and (
            found := await stored.by_id(action.tx, key)
        ):
            return found
    raise Refusal("assignment.unknown")


def _summed_up(
    series: Series, counted: set[int], closed: bool, entrants: list[tuple[Entrant, str]]
) -> Report:
    pupils = [
        _pupil(series, counted, each, name)
        for each, name in sorted(entrants, key=lambda entrant: entrant[1].casefold())
        if is_on_report(each)
    ]
    words = [
        HardWord(
            puzzle.answer,
            sum(result.attempts - result.solved for result in results),
            sum(result.misses for result in results),
            sum(bool(result.misspelt) for result in results),
        )
        for puzzle, *results in zip(series.puzzles, *(p.results for p in pupils), strict=True)
    ]
    hardest = sorted((w for w in words if any(w[1:])), key=lambda word: word[1:], reverse=True)
    return Report(series, counted, closed, pupils, hardest[:HARDEST])


def _pupil(series: Series, counted: set[int], entrant: Entrant, name: str) -> Pupil:
    results = results_of(entrant, series)
    return Pupil(
        user_id=entrant.user_id,
        name=name,
        solved=sum(results[word].solved for word in counted),
        misses=sum(results[word].misses for word in counted),
        results=results,
        second_start=PupilState.of(entrant).second_start,
    )
