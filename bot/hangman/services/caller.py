"""Who is asking, and the transaction that each use case runs in."""

from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from hangman.engine.refusal import Refusal
from hangman.storage import games, servers
from hangman.storage.database import Database, Tx
from hangman.storage.servers import ServerSettings

DIRECT_MESSAGES = 0
TERMINAL = -1

P = ParamSpec("P")
T = TypeVar("T")


class Caller(NamedTuple):
    interaction_id: int
    user_id: int
    guild_id: int
    channel_id: int
    now: int
    locale: str = "en"
    """The language that Discord suggests: the server's, or in direct messages the user's."""
    token: str = ""
    moderates: bool = False
    manages: bool = False

    @property
    def in_server(self) -> bool:
        return self.guild_id > 0

    @property
    def seat(self) -> str:
        # Terminals share a channel, for its memory of puzzles, but never a game.
        if self.guild_id == TERMINAL:
            return f"terminal:{self.interaction_id}"
        return f"channel:{self.channel_id}"

    def language(self, settings: ServerSettings) -> str:
        return settings.language or self.locale


class Duplicate(Exception):
    """This interaction was already acted on, and its first delivery does the answering."""


InTransaction = Callable[Concatenate[Tx, Caller, P], Coroutine[Any, Any, T]]
UseCase = Callable[Concatenate[Database, Caller, P], Coroutine[Any, Any, T]]


def changes_channel(function: InTransaction[P, T]) -> UseCase[P, T]:
    return _changes(function, lambda caller: caller.channel_id)


def changes_server(function: InTransaction[P, T]) -> UseCase[P, T]:
    return _changes(function, lambda caller: caller.guild_id)


def changes_user(function: InTransaction[P, T]) -> UseCase[P, T]:
    return _changes(function, lambda caller: caller.user_id)


def _changes(function: InTransaction[P, T], lock: Callable[[Caller], int]) -> UseCase[P, T]:
    """Run a function in one transaction, at most once for each interaction."""

    async def use_case(db: Database, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        async def work(tx: Tx) -> T:
            if not await games.claim_interaction(tx, caller.interaction_id, caller.now):
                raise Duplicate
            return await function(tx, caller, *args, **kwargs)

        return await db.transact(work, lock(caller))

    return use_case


def reads(function: InTransaction[P, T]) -> UseCase[P, T]:
    async def use_case(db: Database, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await db.read(lambda tx: function(tx, caller, *args, **kwargs))

    return use_case


@reads
async def language_for(tx: Tx, caller: Caller) -> str:
    """The language of replies that belong to no game."""
    return caller.language(await servers.settings(tx, caller.guild_id))


def require_manager(caller: Caller) -> None:
    require_server(caller)
    if not caller.manages:
        raise Refusal("admin.not_allowed")


def require_server(caller: Caller) -> None:
    if not caller.in_server:
        raise Refusal("server_only")
