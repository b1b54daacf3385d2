"""How a use case runs: as one action in one transaction, done at most once.

Write it as a function of an `Action`, and decorate it with `changes`, `reads` or `scans`.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar
from weakref import WeakValueDictionary

from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.timer import Due, Timer
from hangman.storage import games, names, servers, timers
from hangman.storage.database import Database, Tx

P = ParamSpec("P")
T = TypeVar("T")
_HEAVY_JOBS_AT_ONCE = 2
_RESUMED_AFTER_SECONDS = 60


class Duplicate(Exception):
    """This was already acted on, and its first delivery does the answering."""


class Place(Protocol):
    @property
    def guild_id(self) -> int: ...

    @property
    def channel_id(self) -> int: ...


class Action:
    """One member's or the clock's action, with its open transaction."""

    def __init__(self, tx: Tx, actor: Actor, away_until: float = 0) -> None:
        self.away_until = away_until
        self.tx = tx
        self.actor = actor
        self.now = actor.now
        self.earliest_timer: int | None = None

    async def set_timer(
        self, kind: Due, subject: int, place: Place, at: int, detail: str = ""
    ) -> None:
        await timers.put(self.tx, self._timer(kind, subject, place, at, detail))

    async def redraw(self, kind: Due, subject: int, place: Place, detail: str = "") -> None:
        """Have a message brought up to date, other than by the reply to this action."""
        await timers.add_change(self.tx, self._timer(kind, subject, place, self.now, detail))

    async def note_name(self) -> None:
        """Keep the member's display name, for standings and reports."""
        actor = self.actor
        if actor.name:
            for place in {actor.guild_id, actor.group_id or actor.guild_id}:
                await names.note(self.tx, place, actor.user_id, actor.name)

    def _timer(self, kind: Due, subject: int, place: Place, at: int, detail: str) -> Timer:
        self.earliest_timer = min(at, self.earliest_timer or at)
        return Timer(kind, subject, place.guild_id, place.channel_id, at, detail, set_at=self.now)


class Backend:
    """The database, and what one process keeps beside it, that use cases run against."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.on_timer: Callable[[int], None] | None = None
        """Told the time of a timer, once it has been committed."""
        self.away_until = 0.0
        """The last time that players could not reach the bot or its database."""
        self._queues: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        self._slots: dict[str, asyncio.Semaphore] = {}
        self._used_today: dict[int, set[int]] = {}

    async def write(self, actor: Actor, work: Callable[[Action], Coroutine[Any, Any, T]]) -> T:
        """A transaction under the actor's lock, for work that is safe to do twice."""
        used = self._servers_used_on(actor.now // DAY)
        first_use = actor.group_id and actor.gets_reply and actor.group_id not in used

        async def run(tx: Tx) -> tuple[T, int | None]:
            action = Action(tx, actor, self.away_until)
            if first_use:
                await servers.note_use(tx, actor.group_id, actor.now)
            return await work(action), action.earliest_timer

        result, due = await self.db.transact(run, actor.lock)
        if first_use:
            used.add(actor.group_id)
        if due is not None and self.on_timer:
            self.on_timer(due)
        return result

    @asynccontextmanager
    async def heavy_work(self, job: str, actor: Actor) -> AsyncIterator[None]:
        """Wait for room to do a slow job. A server does one of a kind at a time."""
        slots = self._slots.setdefault(job, asyncio.Semaphore(_HEAVY_JOBS_AT_ONCE))
        async with self._queues.setdefault((job, actor.lock), asyncio.Lock()), slots:
            yield

    def _servers_used_on(self, day: int) -> set[int]:
        if day not in self._used_today:
            self._used_today = {day: set()}
        return self._used_today[day]


InAction = Callable[Concatenate[Action, P], Coroutine[Any, Any, T]]
UseCase = Callable[Concatenate[Backend, Actor, P], Coroutine[Any, Any, T]]


def changes(function: InAction[P, T]) -> UseCase[P, T]:
    """Run a function in one transaction, at most once for each interaction, message or timer."""

    async def use_case(backend: Backend, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> T:
        async def work(action: Action) -> T:
            if actor.timer:
                claimed = await timers.take(action.tx, actor.timer)
            else:
                claimed = await games.claim_interaction(action.tx, actor.action_id, actor.now)
            if not claimed:
                raise Duplicate
            return await function(action, *args, **kwargs)

        return await backend.write(actor, work)

    return use_case


def reads(function: InAction[P, T]) -> UseCase[P, T]:
    """Run a function that only makes short queries."""

    async def use_case(backend: Backend, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await backend.db.read(
            lambda tx: function(Action(tx, actor), *args, **kwargs), actor.lock
        )

    return use_case


def scans(function: InAction[P, T]) -> UseCase[P, T]:
    """Like reads, for what grows with a pack, a history or a class."""

    async def use_case(backend: Backend, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await backend.db.scan(
            lambda tx: function(Action(tx, actor), *args, **kwargs), actor.lock
        )

    return use_case


@changes
async def claim(action: Action) -> None:
    """Mark an action as done that has nothing else to write."""


@asynccontextmanager
async def finished_even_if_cut_short(
    backend: Backend, actor: Actor, kind: Due, detail: str
) -> AsyncIterator[None]:
    """An action of several transactions. If it is cut short, the clock comes to it again."""
    if not actor.timer:
        await changes(Action.set_timer)(
            backend, actor, kind, actor.action_id, actor, actor.now + _RESUMED_AFTER_SECONDS, detail
        )
    yield
    subject = actor.timer.subject if actor.timer else actor.action_id
    await backend.write(actor, lambda action: timers.cancel(action.tx, kind, subject))
