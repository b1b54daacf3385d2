"""A server's own packs: listing, editing, exporting, deleting, and taking a change back."""

import asyncio
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.model.actor import Actor
from hangman.model.settings import Channel, PackInfo
from hangman.play.action import Action, Backend, changes, reads, scans
from hangman.play.defaults import defaults
from hangman.play.rights import require_teacher
from hangman.storage import channels, packs, servers
from hangman.storage.packs import Backup, StoredPack
from hangman.words.lists.export import export_csv, form_text

MAX_PACKS = 50
MAX_NAME_LENGTH = 45  # a form's title, which also leaves room in its id
MAX_FORM_LENGTH = 4000
_SHORTEST_FORM_LINE = 2


class Deleted(NamedTuple):
    pack: PackInfo
    undo_id: int


class Owner(NamedTuple):
    """Whose packs an action is about."""

    id: int
    most_packs: int


async def owner_of(action: Action) -> Owner:
    """Refuses a member who may not manage them. Every use case of packs and imports asks here."""
    await require_teacher(action)
    return Owner(action.actor.guild_id, MAX_PACKS)


@reads
async def for_editing(action: Action, name: str, language: str | None) -> tuple[PackInfo, str]:
    """A pack as text for a form. A pack that does not exist yet is empty."""
    pack = await destination(action, name, language)
    # Measured first, as unpacking a long pack is slow.
    if pack.size * _SHORTEST_FORM_LINE <= MAX_FORM_LENGTH:
        stored = await packs.load(action.tx, (await owner_of(action)).id, pack.name)
        text = form_text(stored.puzzles()) if stored else ""
        if _units(text) <= MAX_FORM_LENGTH:
            return pack, text
    raise Refusal("pack.too_long_to_edit", name=pack.name)


async def export(backend: Backend, actor: Actor, name: str) -> tuple[PackInfo, bytes]:
    async with backend.heavy_work("export", actor):
        stored = await _load(backend, actor, name)
        return stored.info, await asyncio.to_thread(lambda: export_csv(stored.puzzles()))


@reads
async def listing(action: Action) -> list[PackInfo]:
    return await packs.listing(action.tx, (await owner_of(action)).id)


@changes
async def delete(action: Action, name: str) -> Deleted:
    tx, owner_id, change_id = action.tx, (await owner_of(action)).id, action.actor.action_id
    pack = await _existing(action, name)
    backup = await _stop_being_default(action, owner_id, pack.name)
    await packs.back_up(tx, owner_id, change_id, backup, action.now)
    await packs.delete(tx, owner_id, pack.name)
    return Deleted(pack, change_id)


@changes
async def undo(action: Action, change_id: int) -> PackInfo:
    owner_id = (await owner_of(action)).id
    backup = await packs.backup(action.tx, owner_id, change_id)
    if (
        backup is None
        or (await destination(action, backup.name, None)).revision != backup.replaced_by
    ):
        raise Refusal("pack.cannot_undo")
    await packs.restore(action.tx, owner_id, backup.name, action.actor.action_id)
    await _be_default_again(action, owner_id, backup)
    return await _existing(action, backup.name)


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


async def destination(action: Action, name: str, language: str | None) -> PackInfo:
    """The pack that a list would replace, or a new and empty one."""
    owner, name = await owner_of(action), tidy(name)
    own = await packs.listing(action.tx, owner.id)
    if pack := _named(own, name):
        return pack._replace(language=language or pack.language)
    if not 0 < _units(name) <= MAX_NAME_LENGTH:
        raise Refusal("pack.bad_name", limit=MAX_NAME_LENGTH)
    if len(own) >= owner.most_packs:
        raise Refusal("pack.too_many", limit=owner.most_packs)
    return PackInfo(name, language or (await defaults(action)).language, 0)


def _units(text: str) -> int:
    """Its length as Discord's stricter limits count it, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


@scans
async def _load(action: Action, name: str) -> StoredPack:
    pack = await _existing(action, name)
    return await packs.load(action.tx, (await owner_of(action)).id, pack.name) or StoredPack(
        pack, "[]"
    )


async def _existing(action: Action, name: str) -> PackInfo:
    own = await packs.listing(action.tx, (await owner_of(action)).id)
    if pack := _named(own, name):
        return pack
    if not own:
        raise Refusal("pack.none_yet")
    raise Refusal("pack.not_own", name=tidy(name)[:100], packs=tuple(pack.name for pack in own))


def _named(own: list[PackInfo], name: str) -> PackInfo | None:
    wanted = tidy(name).casefold()
    return next((pack for pack in own if pack.name.casefold() == wanted), None)
