"""What the home panel needs to know about a member, and the plain board."""

from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.record import Record
from hangman.model.scene import Scene
from hangman.model.series import Series
from hangman.play import boards, learning
from hangman.play.action import Action, Backend, changes, reads
from hangman.play.defaults import defaults
from hangman.play.finding import TappedBoard, find, game_or_race_meant
from hangman.play.rights import require_teacher
from hangman.storage import plain_readers


class Visitor(NamedTuple):
    language: str
    manages: bool = False
    teaches: bool = False
    reads_plain: bool = False
    words_due: int = 0


class PlainCopy(NamedTuple):
    scene: Scene
    is_reader: bool
    """They have chosen the plain board, so it would stay plain if they played on it."""


@reads
async def visitor(action: Action) -> Visitor:
    actor = action.actor
    return Visitor(
        language=(await defaults(action)).language,
        manages=actor.manages,
        teaches=await _teaches(action),
        reads_plain=await plain_readers.has(action.tx, actor.user_id),
        words_due=await learning.due_count(action),
    )


@changes
async def plain_copy(action: Action, game_id: int) -> PlainCopy:
    """A shared board in words, for one member."""
    record = await boards.note_opened(action, await find(action, TappedBoard(game_id)))
    is_reader = await plain_readers.has(action.tx, action.actor.user_id)
    return PlainCopy(await _in_words(action, record), is_reader)


async def copy_for_plain_reader(backend: Backend, actor: Actor) -> PlainCopy | None:
    """The same in place of `/hangman board`, if the member reads plain and means a shared game."""
    game_id = await _shared_game_of_plain_reader(backend, actor)
    return await plain_copy(backend, actor, game_id) if game_id else None


@reads
async def _shared_game_of_plain_reader(action: Action) -> int | None:
    if not (action.actor.group_id and await plain_readers.has(action.tx, action.actor.user_id)):
        return None
    meant = await game_or_race_meant(action)
    return None if isinstance(meant, Series) or meant.owner else meant.id


@changes
async def choose_plain(action: Action, *, wanted: bool) -> None:
    await action.tx.lock(action.actor.user_id)  # the lock under which a member is forgotten
    await (plain_readers.add if wanted else plain_readers.remove)(action.tx, action.actor.user_id)


async def _in_words(action: Action, record: Record) -> Scene:
    flags = record.flags._replace(plain=True, hidden_board=0)
    return (await boards.scene(action, record))._replace(board=0, flags=flags)


async def _teaches(action: Action) -> bool:
    try:
        await require_teacher(action)
    except Refusal:
        return False
    return True
