"""Drawing puzzles. It grows with the pack, so it is done on a thread, before the write begins."""

import asyncio
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from hangman.engine.puzzle import DIFFICULTIES, Puzzle
from hangman.engine.refusal import Refusal, Term
from hangman.engine.rules import Rules
from hangman.model.actor import Actor
from hangman.model.record import Choice, Record
from hangman.model.settings import Defaults
from hangman.play import selection
from hangman.play.action import Action, Backend, scans
from hangman.play.defaults import defaults, rules_for
from hangman.play.selection import Selection
from hangman.storage import games, packs, servers
from hangman.words.screening import is_blocked

T = TypeVar("T")
# Not the seedable generator: the next puzzle must not follow from the earlier ones.
chance = random.SystemRandom()
_UNSEEN_AT_ONCE = 500


class Request(NamedTuple):
    """What someone asks a mode to start."""

    choice: Choice = Choice()
    puzzles: Sequence[Puzzle] = ()
    """Stands in for a pack."""
    secret: str = ""
    clue: str = ""
    may_resume: bool = True
    """Show the game that is in the way, rather than refuse."""
    avoid: frozenset[str] = frozenset()
    """Answers to draw only when there are no others."""
    follows: Record | None = None
    """The finished game of a series, if this is a request for its next."""
    day: str = ""
    """The day that was asked for, as it was typed."""


class Draw(NamedTuple):
    puzzles: list[Puzzle]
    rules: Rules
    language: str
    """Of the messages."""


class DrawPool(NamedTuple):
    """The puzzles to draw from, and everything else that a draw depends on."""

    selection: Selection
    given: Defaults
    blocked: tuple[str, ...]
    seen: set[str]
    avoid: frozenset[str]
    is_own_list: bool

    def as_draw(self, puzzles: list[Puzzle], choice: Choice) -> Draw:
        shows_clue = self.given.clues if choice.clues is None else choice.clues
        rules = rules_for(choice.rules, self.given)._replace(
            shows_clue=shows_clue, ranked=not self.is_own_list
        )
        return Draw(puzzles, rules, choice.language or self.given.language)


async def with_pool(
    backend: Backend, actor: Actor, request: Request, use: Callable[[DrawPool], T]
) -> T:
    """Load what a request may draw from, and call `use` with it on a thread."""
    async with backend.heavy_work("draw", actor):
        return await asyncio.to_thread(use, await _take_pool(backend, actor, request))


async def draw(backend: Backend, actor: Actor, request: Request, count: int = 1) -> Draw:
    """Up to `count` different puzzles that this channel has not had since it last used these up."""
    drawn, used_up = await with_pool(backend, actor, request, partial(_draw, request.choice, count))
    for start in range(0, len(used_up), _UNSEEN_AT_ONCE):
        answers = used_up[start : start + _UNSEEN_AT_ONCE]
        unsee = partial(packs.mark_unseen, channel_id=actor.channel_id, answers=answers)
        await backend.db.transact(unsee, actor.lock)
    return drawn


async def mark_seen(action: Action, puzzles: Iterable[Puzzle]) -> None:
    actor = action.actor
    answers = [puzzle.answer.lower() for puzzle in puzzles]
    await packs.mark_seen(action.tx, actor.channel_id, answers, actor.guild_id or actor.user_id)


def pick(puzzles: Iterable[Puzzle], blocked: tuple[str, ...], count: int = 1) -> list[Puzzle]:
    """Random puzzles that are not blocked. Only the ones drawn are screened, which is quick."""
    left, picked = list(puzzles), list[Puzzle]()
    # The system's generator lets go of the interpreter's lock each time, which is slow in bulk.
    quick = random.Random(chance.getrandbits(128))
    while left and len(picked) < count:
        place = quick.randrange(len(left))
        left[place], left[-1] = left[-1], left[place]
        if not is_blocked(puzzle := left.pop(), blocked):
            picked.append(puzzle)
    return picked


@scans
async def _take_pool(action: Action, request: Request) -> DrawPool:
    tx, actor, given = action.tx, action.actor, await defaults(action)
    seated = await games.at_seat(tx, actor.channel_seat)
    return DrawPool(
        selection=await _selection(action, request, given),
        given=given,
        blocked=await servers.blocked_words(tx, actor.guild_id),
        seen=await packs.seen(tx, actor.channel_id),
        avoid=request.avoid | {seated.game.puzzle.answer} if seated else request.avoid,
        is_own_list=await selection.is_own_list(action, request.choice, given),
    )


async def _selection(action: Action, request: Request, given: Defaults) -> Selection:
    if request.puzzles:
        return lambda: request.puzzles
    return await selection.select(action, request.choice, given)


def _draw(choice: Choice, count: int, pool: DrawPool) -> tuple[Draw, list[str]]:
    """The draw, and the answers that may now be had again."""
    puzzles = _of_difficulty(pool.selection(), choice.difficulty, pool.given.difficulty)
    avoided = [puzzle for puzzle in puzzles if puzzle.answer in pool.avoid]
    others = [puzzle for puzzle in puzzles if puzzle.answer not in pool.avoid]
    picked = pick((p for p in others if p.answer.lower() not in pool.seen), pool.blocked, count)
    used_up = [] if len(picked) == count else [p for p in puzzles if p.answer.lower() in pool.seen]
    for again in ((p for p in used_up if p.answer not in pool.avoid), avoided):
        picked += pick(again, pool.blocked, count - len(picked))
    if not picked:
        raise Refusal("pack.all_blocked")
    return pool.as_draw(picked, choice), [puzzle.answer.lower() for puzzle in used_up]


def _of_difficulty(
    puzzles: Sequence[Puzzle], asked: str | None, preferred: str | None
) -> Sequence[Puzzle]:
    pool = [puzzle for puzzle in puzzles if puzzle.difficulty == (asked or preferred)]
    if asked and not pool:
        levels = {puzzle.difficulty for puzzle in puzzles}
        names = tuple(Term(f"level.{level}") for level in DIFFICULTIES if level in levels)
        raise Refusal("pack.no_such_level", levels=names)
    return pool or puzzles
