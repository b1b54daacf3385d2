"""Importing, editing, exporting and deleting a server's own packs."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.services.caller import Caller, changes_server, reads, require_manager
from hangman.storage import packs, servers
from hangman.storage.database import Database, Tx
from hangman.storage.packs import PackInfo
from hangman.words import files
from hangman.words.files import Reading
from hangman.words.worker import read_apart

MAX_PACKS = 50
MAX_NAME_LENGTH = 32
MAX_FORM_LENGTH = 4000


class Upload(NamedTuple):
    filename: str
    size: int
    download: Callable[[], Awaitable[bytes]]


class Imported(NamedTuple):
    pack: PackInfo
    reading: Reading
    replaced: bool


async def import_file(
    db: Database, caller: Caller, name: str, language: str | None, upload: Upload
) -> Imported:
    pack = await _destination(db, caller, name, language)
    files.check_size(upload.size)
    data = await upload.download()
    reading = await asyncio.to_thread(read_apart, data, pack.language, upload.filename)
    return await _store(db, caller, pack, reading)


async def import_text(
    db: Database, caller: Caller, name: str, language: str, text: str
) -> Imported:
    pack = await _destination(db, caller, name, language)
    return await _store(db, caller, pack, files.read_text(text, pack.language))


@reads
async def for_editing(
    tx: Tx, caller: Caller, name: str, language: str | None
) -> tuple[PackInfo, str]:
    """A pack as text for a form. A pack that does not exist yet is empty."""
    pack = await _find_destination(tx, caller, name, language)
    puzzles = await packs.puzzles(tx, caller.guild_id, pack.name) or []
    # Measured first, as writing out a long pack is slow.
    if sum(len(puzzle.answer) + len(puzzle.clue) + 1 for puzzle in puzzles) <= MAX_FORM_LENGTH:
        text = files.export_text(puzzles)
        if len(text) <= MAX_FORM_LENGTH:
            return pack, text
    raise Refusal("pack.too_long_to_edit", name=pack.name)


async def export(db: Database, caller: Caller, name: str) -> tuple[PackInfo, bytes]:
    pack, puzzles = await _load(db, caller, name)
    return pack, await asyncio.to_thread(files.export_csv, puzzles)


@reads
async def listing(tx: Tx, caller: Caller) -> list[PackInfo]:
    require_manager(caller)
    return await packs.listing(tx, caller.guild_id)


@changes_server
async def delete(tx: Tx, caller: Caller, name: str) -> PackInfo:
    pack = await _existing(tx, caller, name)
    await packs.delete(tx, caller.guild_id, pack.name)
    settings = await servers.settings(tx, caller.guild_id)
    if (settings.pack or "").casefold() == pack.name.casefold():
        await servers.save_settings(tx, caller.guild_id, settings._replace(pack=None))
    return pack


@reads
async def _load(tx: Tx, caller: Caller, name: str) -> tuple[PackInfo, list[Puzzle]]:
    pack = await _existing(tx, caller, name)
    return pack, await packs.puzzles(tx, caller.guild_id, pack.name) or []


@changes_server
async def _store(tx: Tx, caller: Caller, pack: PackInfo, reading: Reading) -> Imported:
    """Replace the pack whole. A reading with no entries changes nothing."""
    old = await _find_destination(tx, caller, pack.name, pack.language)
    new = pack._replace(size=len(reading.puzzles))
    if reading.puzzles:
        await packs.save(tx, caller.guild_id, new, reading.puzzles)
    return Imported(new, reading, replaced=bool(old.size))


async def _existing(tx: Tx, caller: Caller, name: str) -> PackInfo:
    require_manager(caller)
    own = await packs.listing(tx, caller.guild_id)
    if pack := _named(own, name):
        return pack
    if not own:
        raise Refusal("pack.none_yet")
    names = ", ".join(pack.name for pack in own)
    raise Refusal("pack.not_own", name=tidy(name)[:100], packs=names)


async def _find_destination(tx: Tx, caller: Caller, name: str, language: str | None) -> PackInfo:
    """The pack that an import would replace, or a new and empty one."""
    require_manager(caller)
    name = tidy(name)
    plain = all(char.isalnum() or char in " -_'’" for char in name)
    if not (plain and name[:1].isalnum() and len(name) <= MAX_NAME_LENGTH):
        raise Refusal("pack.bad_name", limit=MAX_NAME_LENGTH)
    own = await packs.listing(tx, caller.guild_id)
    if pack := _named(own, name):
        return pack._replace(language=language or pack.language)
    if len(own) >= MAX_PACKS:
        raise Refusal("pack.too_many", limit=MAX_PACKS)
    settings = await servers.settings(tx, caller.guild_id)
    return PackInfo(name, language or caller.language(settings), 0)


_destination = reads(_find_destination)


def _named(own: list[PackInfo], name: str) -> PackInfo | None:
    wanted = tidy(name).casefold()
    return next((pack for pack in own if pack.name.casefold() == wanted), None)
