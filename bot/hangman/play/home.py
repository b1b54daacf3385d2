"""What the home panel needs to know about a member, and their choice of the plain board."""

from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.play.action import Action, changes, reads
from hangman.play.defaults import defaults
from hangman.play.rights import require_teacher
from hangman.storage import plain_readers


class Visitor(NamedTuple):
    language: str
    manages: bool = False
    teaches: bool = False
    reads_plain: bool = False
    words_due: int = 0


@reads
async def visitor(action: Action) -> Visitor:
    actor = action.actor
    return Visitor(
        language=(await defaults(action)).language,
        manages=actor.manages,
        teaches=await _teaches(action),
        reads_plain=await plain_readers.has(action.tx, actor.user_id),
    )


@reads
async def reads_plain(action: Action) -> bool:
    return await plain_readers.has(action.tx, action.actor.user_id)


@changes
async def choose_plain(action: Action, *, wanted: bool) -> None:
    await action.tx.lock(action.actor.user_id)  # the lock under which a member is forgotten
    await (plain_readers.add if wanted else plain_readers.remove)(action.tx, action.actor.user_id)


async def _teaches(action: Action) -> bool:
    try:
        await require_teacher(action)
    except Refusal:
        return False
    return True
