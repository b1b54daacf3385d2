"""From a file or a form to a pack, in the reading that its owner chooses."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from hangman.admin.packs import destination
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.settings import PackInfo
from hangman.play.action import Action, Backend, changes, reads, scans
from hangman.play.rights import require_teacher
from hangman.storage import packs
from hangman.storage.packs import Backup, StoredPack, Upload
from hangman.words import files
from hangman.words.files.rows import Reading
from hangman.words.worker import read_apart

_EXAMPLES = 3


class Attachment(NamedTuple):
    filename: str
    size: int
    download: Callable[[], Awaitable[bytes]]


class Imported(NamedTuple):
    pack: PackInfo
    reading: Reading
    """With only its first puzzles, so that a reply that is slow to send holds little memory."""
    saved: bool
    upload_id: int
    """Names both the list, to read it differently, and the change, to undo it."""
    replaced: bool


async def import_file(
    backend: Backend, actor: Actor, name: str, language: str | None, file: Attachment
) -> Imported:
    await reads(destination)(backend, actor, name, language)
    files.check_size(file.size)
    async with backend.heavy_work("import", actor):
        data = await file.download()
        pack = await reads(destination)(backend, actor, name, language)
        upload = await asyncio.to_thread(Upload.of, actor.action_id, pack, file.filename, data)
        return await _import(backend, actor, upload, None)


async def import_form(
    backend: Backend, actor: Actor, name: str, language: str, revision: int | None, text: str
) -> Imported:
    """`revision` is what the form showed, if it is new enough to say."""
    pack = await reads(destination)(backend, actor, name, language)
    shown = pack if revision is None else pack._replace(revision=revision)
    return await _import(
        backend, actor, Upload.of(actor.action_id, shown, None, text.encode()), None
    )


async def read_differently(backend: Backend, actor: Actor, upload_id: int, how: str) -> Imported:
    async with backend.heavy_work("import", actor):
        return await _import(backend, actor, await _kept_upload(backend, actor, upload_id), how)


async def _import(backend: Backend, actor: Actor, upload: Upload, how: str | None) -> Imported:
    return await _store(backend, actor, upload, *await asyncio.to_thread(_read, upload, how))


def _read(upload: Upload, how: str | None) -> tuple[StoredPack, Reading]:
    language = upload.pack.language
    if upload.filename is None:
        reading = files.read_form(upload.data.decode(), language, how)
    else:
        reading = read_apart(upload.data, language, upload.filename, how)
    first = reading._replace(puzzles=reading.puzzles[:_EXAMPLES])
    return StoredPack.of(upload.pack, reading.puzzles), first


@scans
async def _kept_upload(action: Action, upload_id: int) -> Upload:
    await require_teacher(action)
    upload = await packs.upload(action.tx, action.actor.guild_id, upload_id)
    if upload is None:
        raise Refusal("import.expired")
    return upload


@changes
async def _store(action: Action, upload: Upload, new: StoredPack, reading: Reading) -> Imported:
    """Replace the pack whole. A reading that is empty, or in doubt, changes nothing."""
    tx, guild_id, revision = action.tx, action.actor.guild_id, action.actor.action_id
    old = await destination(action, new.info.name, None)
    if old.revision != upload.pack.revision:
        raise Refusal("pack.changed_meanwhile", name=old.name)
    saves, replaced = bool(new.info.size) and not reading.doubt, False
    if saves:
        if upload.is_saved:
            replaced = await packs.keep_backup(tx, guild_id, upload.id, revision)
        elif replaced := bool(old.revision):
            await packs.back_up(
                tx, guild_id, upload.id, Backup(old.name, revision, False), action.now
            )
        new = new._replace(info=new.info._replace(revision=revision))
        await packs.save(tx, guild_id, new)
        upload = upload._replace(pack=new.info, is_saved=True)
    if len(reading.choices) > 1:
        await packs.keep_upload(tx, guild_id, upload, action.now)
    return Imported(new.info, reading, saves, upload.id, replaced)
