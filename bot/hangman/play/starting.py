"""Starting a game of any mode, and the one that follows it."""

from collections.abc import Sequence
from typing import Any

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.scene import BoardReply, Post
from hangman.play import bot_player, selection
from hangman.play.action import Action, Backend, changes, reads
from hangman.play.defaults import defaults
from hangman.play.drawing import Request
from hangman.play.finding import Vanished, find_finished, in_language_of
from hangman.play.mode import Mode, mode_of
from hangman.storage import games


async def start(
    backend: Backend, actor: Actor, mode: Mode[Any], request: Request
) -> BoardReply | Post:
    return await _open(backend, actor, mode, request, await mode.prepare(backend, actor, request))


@changes
async def _open(
    action: Action, mode: Mode[Any], request: Request, prepared: object
) -> BoardReply | Post:
    return await mode.open(action, request, prepared)


async def rematch(
    backend: Backend, actor: Actor, game_id: int, difficulty: str | None = None
) -> BoardReply | Post:
    old = await reads(find_finished)(backend, actor, game_id)
    with in_language_of(old):
        choice = old.choice._replace(difficulty=difficulty or old.choice.difficulty)
        request = Request(choice, may_resume=False)
        return await start(backend, actor, mode_of(old), request)


async def next_game(
    backend: Backend, actor: Actor, game_id: int, puzzles: Sequence[Puzzle] = ()
) -> BoardReply:
    """Deal what follows a finished game of a series. `puzzles` stands in for a pack."""
    try:
        last = await reads(find_finished)(backend, actor, game_id)
        with in_language_of(last):
            request = Request(last.choice, puzzles, follows=last)
            prepared = await mode_of(last).prepare(backend, actor, request)
            return await _deal_next(backend, actor, game_id, prepared)
    except Vanished:
        raise Refusal("series.moved_on") from None


@changes
async def _deal_next(action: Action, game_id: int, prepared: object) -> BoardReply:
    last = await find_finished(action, game_id)
    return await mode_of(last).deal_next(action, last, prepared)


@reads
async def check_may_host(action: Action) -> None:
    seated = await games.at_seat(action.tx, action.actor.channel_seat)
    if seated and await mode_of(seated).is_in_the_way(action, seated, Request(may_resume=False)):
        raise Refusal("game.in_progress")


def check_may_challenge(language: str) -> None:
    bot_player.require_solver(language)


@reads
async def language_for(action: Action) -> str:
    """The language of replies that belong to no game."""
    return (await defaults(action)).language


@reads
async def suggest_packs(action: Action, language: str | None) -> dict[str, str]:
    return await selection.titles(action, language or (await defaults(action)).language)
