"""Starting a game of any mode, and the one that follows it."""

from collections.abc import Sequence
from typing import Any

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.scene import Post, Turn
from hangman.modes import Mode, mode_of
from hangman.modes.channel import holder
from hangman.services.finding import Vanished, find_finished, in_language_of
from hangman.steps import bot_player, selection
from hangman.steps.defaults import defaults
from hangman.steps.drawing import Draw, Request
from hangman.steps.step import Step, World, changes, reads
from hangman.storage import games


async def start(world: World, actor: Actor, mode: Mode[Any], request: Request) -> Turn | Post:
    return await _open(world, actor, mode, request, await mode.prepare(world, actor, request))


@changes
async def _open(step: Step, mode: Mode[Any], request: Request, prepared: object) -> Turn | Post:
    return await mode.open(step, request, prepared)


async def rematch(world: World, actor: Actor, game_id: int) -> Turn | Post:
    old = await reads(find_finished)(world, actor, game_id)
    with in_language_of(old):
        request = Request(old.choice, may_resume=False)
        return await start(world, actor, mode_of(old).rematch_mode(), request)


async def next_game(
    world: World, actor: Actor, game_id: int, puzzles: Sequence[Puzzle] = ()
) -> Turn:
    """Deal what follows a finished game of a series. `puzzles` stands in for a pack."""
    try:
        last = await reads(find_finished)(world, actor, game_id)
        with in_language_of(last):
            drawn = await mode_of(last).prepare_next(
                world, actor, last, Request(last.choice, puzzles)
            )
            return await _deal_next(world, actor, game_id, drawn)
    except Vanished:
        raise Refusal("series.moved_on") from None


@changes
async def _deal_next(step: Step, game_id: int, drawn: Draw | None) -> Turn:
    last = await find_finished(step, game_id)
    return await mode_of(last).deal_next(step, last, drawn)


@reads
async def check_may_host(step: Step) -> None:
    seated = await games.at_seat(step.tx, step.actor.channel_seat)
    if seated and await holder(seated).is_in_the_way(step, seated, Request(may_resume=False)):
        raise Refusal("game.in_progress")


def check_may_challenge(language: str) -> None:
    bot_player.require_solver(language)


@reads
async def language_for(step: Step) -> str:
    """The language of replies that belong to no game."""
    return (await defaults(step)).language


@reads
async def suggest_packs(step: Step, language: str | None) -> dict[str, str]:
    return await selection.titles(step, language or (await defaults(step)).language)
