"""A server's own packs: listing, editing, exporting, deleting, and taking a change back."""

import asyncio
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.model.actor import Actor
from hangman.model.settings import PackInfo
from hangman.play.action import Action, Backend, changes, reads, scans
from hangman.play.defaults import defaults
from hangman.play.rights import require_teacher
from hangman.storage import packs, servers
from hangman.storage.packs import Backup, StoredPack
from hangman.words import files

MAX_PACKS = 50
MAX_NAME_LENGTH = 32
MAX_FORM_LENGTH = 4000
_SHORTEST_FORM_LINE = 2


class Deleted(NamedTuple):
    pack: PackInfo
    undo_id: int


@reads
async def for_editing(action: Action, name: str, language: str | None) -> tuple[PackInfo, str]:
    """A pack as text for a form. A pack that does not exist yet is empty."""
    pack = await destination(action, name, language)
    # Measured first, as unpacking a long pack is slow.
    if pack.size * _SHORTEST_FORM_LINE <= MAX_FORM_LENGTH:
        stored = await packs.load(action.tx, action.actor.guild_id, pack.name)
        text = files.form_text(stored.puzzles()) if stored else ""
        if len(text.encode("utf-16-le")) <= 2 * MAX_FORM_LENGTH:
            return pack, text
    raise Refusal("pack.too_long_to_edit", name=pack.name)


async def export(backend: Backend, actor: Actor, name: str) -> tuple[PackInfo, bytes]:
    async with backend.heavy_work("export", actor):
        stored = await _load(backend, actor, name)
        return stored.info, await asyncio.to_thread(lambda: files.export_csv(stored.puzzles()))


@reads
async def listing(action: Action) -> list[PackInfo]:
    await require_teacher(action)
    return await packs.listing(action.tx, action.actor.guild_id)


@changes
async def delete(action: Action, name: str) -> Deleted:
    tx, guild_id, change_id = action.tx, action.actor.guild_id, action.actor.action_id
    pack, settings = await _existing(action, name), await servers.settings(tx, guild_id)
    was_default = (settings.pack or "").casefold() == pack.name.casefold()
    await packs.back_up(tx, guild_id, change_id, Backup(pack.name, 0, was_default), action.now)
    await packs.delete(tx, guild_id, pack.name)
    if was_default:
        await servers.save_settings(tx, guild_id, settings._replace(pack=None))
    return Deleted(pack, change_id)


@changes
async def undo(action: Action, change_id: int) -> PackInfo:
    tx, guild_id = action.tx, action.actor.guild_id
    await require_teacher(action)
    backup = await packs.backup(tx, guild_id, change_id)
    if (
        backup is None
        or (await destination(action, backup.name, None)).revision != backup.replaced_by
    ):
        raise Refusal("pack.cannot_undo")
    await packs.restore(tx, guild_id, backup.name, action.actor.action_id)
    settings = await servers.settings(tx, guild_id)
    if backup.was_default and settings.pack is None:
        await servers.save_settings(tx, guild_id, settings._replace(pack=backup.name))
    return await _existing(action, backup.name)


async def destination(action: Action, name: str, language: str | None) -> PackInfo:
    """The pack that a list would replace, or a new and empty one."""
    await require_teacher(action)
    name = tidy(name)
    plain = all(char.isalnum() or char in " -_'’" for char in name)
    if not (plain and name[:1].isalnum() and len(name) <= MAX_NAME_LENGTH):
        raise Refusal("pack.bad_name", limit=MAX_NAME_LENGTH)
    own = await packs.listing(action.tx, action.actor.guild_id)
    if pack := _named(own, name):
        return pack._replace(language=language or pack.language)
    if len(own) >= MAX_PACKS:
        raise Refusal("pack.too_many", limit=MAX_PACKS)
    return PackInfo(name, language or (await defaults(action)).language, 0)


@scans
async def _load(action: Action, name: str) -> StoredPack:
    pack = await _existing(action, name)
    return await packs.load(action.tx, action.actor.guild_id, pack.name) or StoredPack(pack, "[]")


async def _existing(action: Action, name: str) -> PackInfo:
    await require_teacher(action)
    own = await packs.listing(action.tx, action.actor.guild_id)
    if pack := _named(own, name):
        return pack
    if not own:
        raise Refusal("pack.none_yet")
    raise Refusal("pack.not_own", name=tidy(name)[:100], packs=tuple(pack.name for pack in own))


def _named(own: list[PackInfo], name: str) -> PackInfo | None:
    wanted = tidy(name).casefold()
    return next((pack for pack in own if pack.name.casefold() == wanted), None)
