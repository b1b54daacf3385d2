"""A server's packs and a member's own lists: listing, editing, exporting, deleting and undoing."""

import asyncio
from contextlib import suppress
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.model.actor import Actor
from hangman.model.settings import Channel, PackInfo
from hangman.play import decks
from hangman.play.action import Action, Backend, changes, reads, scans
from hangman.play.defaults import defaults
from hangman.play.rights import require_teacher
from hangman.storage import channels, packs, servers
from hangman.storage.database import Unavailable
from hangman.storage.packs import Backup, StoredPack
from hangman.words.lists.export import export_csv, form_text

MAX_PACKS = 50
MAX_OWN_LISTS, MAX_OWN_ENTRIES = 20, 20_000
MAX_NAME_LENGTH = 45  # a form's title, which also leaves room in its id
MAX_FORM_LENGTH = 4000
_SHORTEST_FORM_LINE = 2


class Owner(Enum):
    """Whose packs an action is about."""

    SERVER = auto()
    MEMBER = auto()


class Deleted(NamedTuple):
    pack: PackInfo
    undo_id: int


async def owner_id_of(action: Action, owner: Owner) -> int:
    """Refuses a member who may not manage them. Every use case of packs and imports asks here."""
    if owner is Owner.MEMBER:
        return action.actor.user_id
    await require_teacher(action)
    return action.actor.guild_id


async def locked_owner_id(action: Action, owner: Owner) -> int:
    """The same for a change. A member may be changing their lists from two servers at once."""
    if owner is Owner.MEMBER:
        await action.tx.lock(action.actor.user_id)
    return await owner_id_of(action, owner)


async def update_study(backend: Backend, actor: Actor, owner: Owner) -> None:
    """After a change, so that the member's next board does not have to wait for it."""
    if owner is Owner.MEMBER:
        with suppress(Unavailable):  # the change is saved, and their next study catches up
            await decks.keep_up(backend, actor)


@reads
async def for_editing(
    action: Action, owner: Owner, name: str, language: str | None
) -> tuple[PackInfo, str | None]:
    """A pack as text for a form, or None if it is too long. One that does not exist is empty."""
    pack = await destination(action, owner, name, language)
    if pack.size * _SHORTEST_FORM_LINE > MAX_FORM_LENGTH:  # unpacking a long pack is slow
        return pack, None
    stored = await packs.load(action.tx, await owner_id_of(action, owner), pack.name)
    text = form_text(stored.puzzles()) if stored else ""
    return pack, text if _units(text) <= MAX_FORM_LENGTH else None


async def export(backend: Backend, actor: Actor, owner: Owner, name: str) -> tuple[PackInfo, bytes]:
    async with backend.heavy_work("export", actor):
        stored = await _load(backend, actor, owner, name)
        return stored.info, await asyncio.to_thread(lambda: export_csv(stored.puzzles()))


@reads
async def listing(action: Action, owner: Owner) -> list[PackInfo]:
    return await packs.listing(action.tx, await owner_id_of(action, owner))


@reads
async def find(action: Action, owner: Owner, name: str) -> PackInfo:
    return await _existing(action, owner, name)


async def delete(backend: Backend, actor: Actor, owner: Owner, name: str) -> Deleted:
    deleted = await _delete(backend, actor, owner, name)
    await update_study(backend, actor, owner)
    return deleted


async def undo(backend: Backend, actor: Actor, owner: Owner, change_id: int) -> PackInfo:
    restored = await _undo(backend, actor, owner, change_id)
    await update_study(backend, actor, owner)
    return restored


@changes
async def _delete(action: Action, owner: Owner, name: str) -> Deleted:
    tx, owner_id, change_id = (
        action.tx,
        await locked_owner_id(action, owner),
        action.actor.action_id,
    )
    pack = await _existing(action, owner, name)
    backup = Backup(pack.name, 0)
    if owner is Owner.SERVER:
        backup = await _stop_being_default(action, owner_id, pack.name)
    await packs.back_up(tx, owner_id, change_id, backup, action.now)
    await packs.delete(tx, owner_id, pack.name)
    return Deleted(pack, change_id)


@changes
async def _undo(action: Action, owner: Owner, change_id: int) -> PackInfo:
    owner_id = await locked_owner_id(action, owner)
    backup = await packs.backup(action.tx, owner_id, change_id)
    current = await destination(action, owner, backup.name, None) if backup else None
    if not (backup and current and current.revision == backup.replaced_by):
        raise Refusal("pack.cannot_undo")
    await packs.restore(action.tx, owner_id, backup.name, action.actor.action_id)
    await _be_default_again(action, owner_id, backup)
    restored = await _existing(action, owner, backup.name)
    await check_room(action, owner, restored)
    return restored


async def _stop_being_default(action: Action, guild_id: int, name: str) -> Backup:
    """Take a pack out of the settings of its server and channels, and note where it was."""
    tx, folded = action.tx, name.casefold()
    settings = await servers.settings(tx, guild_id)
    if was_default := (settings.pack or "").casefold() == folded:
        await servers.save_settings(tx, guild_id, settings._replace(pack=None))
    default_in = []
    for channel in await channels.of_server(tx, guild_id):
        if (channel.settings.pack or "").casefold() == folded:
            await _set_pack(action, channel, None)
            default_in.append((channel.channel_id, channel.parent_id, channel.locale))
    return Backup(name, 0, was_default, default_in)


async def _be_default_again(action: Action, guild_id: int, backup: Backup) -> None:
    """Only where no other pack has been chosen since."""
    settings = await servers.settings(action.tx, guild_id)
    if backup.was_default and settings.pack is None:
        await servers.save_settings(action.tx, guild_id, settings._replace(pack=backup.name))
    for channel_id, parent_id, locale in backup.default_in:
        channel = await channels.get(action.tx, guild_id, channel_id)
        if channel.settings.pack is None:
            channel = channel._replace(parent_id=parent_id, locale=channel.locale or locale)
            await _set_pack(action, channel, backup.name)


async def _set_pack(action: Action, channel: Channel, name: str | None) -> None:
    changed = channel._replace(settings=channel.settings._replace(pack=name))
    await channels.save(action.tx, changed, action.now)


async def destination(action: Action, owner: Owner, name: str, language: str | None) -> PackInfo:
    """The pack that a list would replace, or a new and empty one."""
    own, name = await packs.listing(action.tx, await owner_id_of(action, owner)), tidy(name)
    if pack := _named(own, name):
        return pack._replace(language=language or pack.language)
    if not 0 < _units(name) <= MAX_NAME_LENGTH:
        raise Refusal("pack.bad_name", limit=MAX_NAME_LENGTH)
    check_count(owner, len(own))
    return PackInfo(name, language or (await defaults(action)).language, 0)


def check_count(owner: Owner, count: int) -> None:
    """Refuse one more pack to an owner who has so many."""
    if owner is Owner.MEMBER and count >= MAX_OWN_LISTS:
        raise Refusal("pack.too_many_lists", limit=MAX_OWN_LISTS)
    if count >= MAX_PACKS:
        raise Refusal("pack.too_many", limit=MAX_PACKS)


async def check_room(action: Action, owner: Owner, pack: PackInfo) -> None:
    """Refuse a list that would take a member past their entries in all."""
    if owner is Owner.MEMBER:
        own = await packs.listing(action.tx, action.actor.user_id)
        others = sum(each.size for each in own if each.name.casefold() != pack.name.casefold())
        if others + pack.size > MAX_OWN_ENTRIES:
            room = MAX_OWN_ENTRIES - others
            raise Refusal("pack.too_many_entries", limit=MAX_OWN_ENTRIES, size=pack.size, room=room)


def name_for_file(filename: str) -> str:
    """What to call a list that came as a file with no other name."""
    name = tidy(PurePosixPath(filename).stem.replace("_", " "))
    while _units(name) > MAX_NAME_LENGTH:
        name = name[:-1]
    return name


def _units(text: str) -> int:
    """Its length as Discord's stricter limits count it, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


@scans
async def _load(action: Action, owner: Owner, name: str) -> StoredPack:
    pack = await _existing(action, owner, name)
    stored = await packs.load(action.tx, await owner_id_of(action, owner), pack.name)
    return stored or StoredPack(pack, "[]")


async def _existing(action: Action, owner: Owner, name: str) -> PackInfo:
    own = await packs.listing(action.tx, await owner_id_of(action, owner))
    if pack := _named(own, name):
        return pack
    if owner is Owner.MEMBER:
        raise Refusal("pack.no_such_list", name=tidy(name)[:100])
    if not own:
        raise Refusal("pack.none_yet")
    raise Refusal("pack.not_own", name=tidy(name)[:100], packs=tuple(pack.name for pack in own))


def _named(own: list[PackInfo], name: str) -> PackInfo | None:
    wanted = tidy(name).casefold()
    return next((pack for pack in own if pack.name.casefold() == wanted), None)
