"""From a file or a form to a pack. A guess is shown to its owner before it is saved."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import NamedTuple

from hangman.admin.packs import (
    Owner,
    check_room,
    destination,
    for_editing,
    locked_owner_id,
    owner_id_of,
    update_study,
)
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.settings import PackInfo
from hangman.play.action import Action, Backend, changes, reads, scans
from hangman.storage import packs
from hangman.storage.packs import Backup, StoredPack, Upload
from hangman.words.lists.files import check_size
from hangman.words.lists.reader import read_form
from hangman.words.lists.reading import Reading, telling_entries
from hangman.words.worker import read_apart


class Attachment(NamedTuple):
    filename: str
    size: int
    download: Callable[[], Awaitable[bytes]]


class Stage(Enum):
    """What becomes of a reading."""

    LANGUAGE_QUESTION = auto()
    PREVIEW = auto()
    SAVED = auto()


class Imported(NamedTuple):
    owner: Owner
    stage: Stage
    pack: PackInfo
    reading: Reading
    """With only its telling puzzles, so that a reply that is slow to send holds little memory."""
    upload_id: int
    """Names both the list, to save it or read it differently, and the change, to undo it."""
    replaces: bool
    """An earlier pack of that name is gone or, on Save, would be."""


class Cancelled(NamedTuple):
    typed_text: str
    """The list, if it came from the form and so exists nowhere else."""
    can_undo: bool
    """An earlier reading of the same list replaced a pack."""


async def import_file(
    backend: Backend, actor: Actor, owner: Owner, name: str, language: str | None, file: Attachment
) -> Imported:
    await reads(destination)(backend, actor, owner, name, language)
    check_size(file.size)
    async with backend.heavy_work("import", actor):
        data = await file.download()
        pack = await reads(destination)(backend, actor, owner, name, language)
        upload = await asyncio.to_thread(Upload.of, actor.action_id, pack, file.filename, data)
        return await _first_reading(backend, actor, owner, upload, knows_language=bool(language))


async def import_form(
    backend: Backend,
    actor: Actor,
    owner: Owner,
    name: str,
    language: str | None,
    revision: int,
    text: str,
) -> Imported:
    """`revision` is that of the pack which the form showed."""
    pack = await reads(destination)(backend, actor, owner, name, language)
    upload = Upload.of(actor.action_id, pack._replace(revision=revision), None, text.encode())
    return await _first_reading(backend, actor, owner, upload, knows_language=bool(language))


@reads
async def check_name_is_free(action: Action, owner: Owner, name: str) -> None:
    pack = await destination(action, owner, name, None)
    if pack.revision:
        raise Refusal("pack.name_taken", name=pack.name)


async def choose_language(
    backend: Backend, actor: Actor, owner: Owner, upload_id: int, language: str
) -> Imported:
    async with backend.heavy_work("import", actor):
        upload = await _kept_upload(backend, actor, owner, upload_id)
        upload = upload._replace(pack=upload.pack._replace(language=language))
        return await _first_reading(backend, actor, owner, upload, knows_language=True)


async def read_differently(
    backend: Backend, actor: Actor, owner: Owner, upload_id: int, recipe_id: str
) -> Imported:
    return await _read_again(backend, actor, owner, upload_id, recipe_id, Stage.PREVIEW)


async def save(
    backend: Backend, actor: Actor, owner: Owner, upload_id: int, recipe_id: str
) -> Imported:
    return await _read_again(backend, actor, owner, upload_id, recipe_id, Stage.SAVED)


@changes
async def cancel(action: Action, owner: Owner, upload_id: int) -> Cancelled:
    owner_id = await locked_owner_id(action, owner)
    upload = await packs.take_upload(action.tx, owner_id, upload_id)
    text = upload.data.decode() if upload and upload.filename is None else ""
    return Cancelled(text, bool(await packs.backup(action.tx, owner_id, upload_id)))


async def _first_reading(
    backend: Backend, actor: Actor, owner: Owner, upload: Upload, *, knows_language: bool
) -> Imported:
    shown = None
    if upload.filename is None:
        _, shown = await for_editing(backend, actor, owner, upload.pack.name, None)
    pack, reading = await asyncio.to_thread(_read, upload, None, shown or "")
    if reading.likelier_languages and not knows_language:
        stage = Stage.LANGUAGE_QUESTION
    else:
        stage = Stage.SAVED if reading.is_certain else Stage.PREVIEW
    return await _keep(backend, actor, owner, upload, pack, reading, stage)


async def _read_again(
    backend: Backend, actor: Actor, owner: Owner, upload_id: int, recipe_id: str, stage: Stage
) -> Imported:
    async with backend.heavy_work("import", actor):
        upload = await _kept_upload(backend, actor, owner, upload_id)
        pack, reading = await asyncio.to_thread(_read, upload, recipe_id)
        return await _keep(backend, actor, owner, upload, pack, reading, stage)


async def _keep(
    backend: Backend,
    actor: Actor,
    owner: Owner,
    upload: Upload,
    new: StoredPack,
    reading: Reading,
    stage: Stage,
) -> Imported:
    imported = await _store(backend, actor, owner, upload, new, reading, stage)
    if imported.stage is Stage.SAVED:
        await update_study(backend, actor, owner)
    return imported


def _read(upload: Upload, recipe_id: str | None, shown: str = "") -> tuple[StoredPack, Reading]:
    language = upload.pack.language
    if upload.filename is None:
        reading = read_form(upload.data.decode(), language, recipe_id, shown)
    else:
        reading = read_apart(upload.data, language, upload.filename, recipe_id)
    sample = reading._replace(puzzles=telling_entries(reading.puzzles))
    return StoredPack.of(upload.pack, reading.puzzles), sample


@scans
async def _kept_upload(action: Action, owner: Owner, upload_id: int) -> Upload:
    upload = await packs.upload(action.tx, await owner_id_of(action, owner), upload_id)
    if upload is None:
        raise Refusal("import.expired")
    return upload


@changes
async def _store(
    action: Action, owner: Owner, upload: Upload, new: StoredPack, reading: Reading, stage: Stage
) -> Imported:
    """Keep the upload for its reply's controls. Only Stage.SAVED touches the pack."""
    owner_id = await locked_owner_id(action, owner)
    old = await destination(action, owner, new.info.name, None)
    if old.revision != upload.pack.revision:
        raise Refusal("pack.changed_meanwhile", name=old.name)
    if stage is Stage.SAVED:
        await check_room(action, owner, new.info)
    if stage is Stage.SAVED and not new.info.size:
        stage = Stage.PREVIEW
    replaces = bool(old.revision)
    if stage is Stage.SAVED and await _is_unchanged_form(action, owner_id, upload, new):
        replaces = False  # saving it again would use up the Undo of the change before
    elif stage is Stage.SAVED:
        replaces = await _back_up(action, owner_id, upload, old)
        new = new._replace(info=new.info._replace(revision=action.actor.action_id))
        await packs.save(action.tx, owner_id, new)
        upload = upload._replace(pack=new.info, is_saved=True)
    if stage is not Stage.SAVED or reading.others:
        await packs.keep_upload(action.tx, owner_id, upload, action.now)
    else:
        await packs.take_upload(action.tx, owner_id, upload.id)
    return Imported(owner, stage, new.info, reading, upload.id, replaces)


async def _is_unchanged_form(
    action: Action, owner_id: int, upload: Upload, new: StoredPack
) -> bool:
    if upload.filename is not None or upload.is_saved:
        return False
    old = await packs.load(action.tx, owner_id, new.info.name)
    return old is not None and old.has_same_entries(new)


async def _back_up(action: Action, owner_id: int, upload: Upload, old: PackInfo) -> bool:
    """Whether there is now something to undo. Undo goes back to before an upload's first save."""
    revision = action.actor.action_id
    if upload.is_saved:
        return await packs.keep_backup(action.tx, owner_id, upload.id, revision)
    if old.revision:
        await packs.back_up(action.tx, owner_id, upload.id, Backup(old.name, revision), action.now)
    return bool(old.revision)
