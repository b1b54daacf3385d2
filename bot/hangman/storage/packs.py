"""A server's own packs, what can be undone of them, and the answers that each channel has had."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hangman.engine.puzzle import Puzzle
from hangman.languages import ALPHABETS
from hangman.model.settings import PackInfo
from hangman.storage import codec
from hangman.storage.database import Tx
from hangman.storage.placeholders import marks

_NAMED = "guild_id = $1 AND folded_name = $2"
_MOST_KEPT = 50


class StoredPack(NamedTuple):
    """Still as text, since a long pack is unpacked apart from the event loop and the writer."""

    info: PackInfo
    entries: str

    @classmethod
    def of(cls, info: PackInfo, puzzles: Sequence[Puzzle]) -> "StoredPack":
        entries = [(puzzle.answer, puzzle.clue, puzzle.difficulty) for puzzle in puzzles]
        return cls(info._replace(size=len(entries)), codec.dump(entries))

    def puzzles(self) -> list[Puzzle]:
        alphabet, theme = ALPHABETS[self.info.language], self.info.name
        return [
            Puzzle(answer, clue, alphabet, difficulty, theme)
            for answer, clue, difficulty in codec.load(self.entries)
        ]


class Backup(NamedTuple):
    name: str
    replaced_by: int
    """The revision that took its place, or 0 if it was deleted."""
    was_default: bool


class Upload(NamedTuple):
    """A list as it was given."""

    id: int
    pack: PackInfo
    """With the revision that it may replace."""
    filename: str | None
    """None for the text of a form."""
    encoded: str
    is_saved: bool = False
    """Some reading of it is the pack now."""

    @classmethod
    def of(cls, upload_id: int, pack: PackInfo, filename: str | None, data: bytes) -> "Upload":
        return cls(upload_id, pack, filename, b64encode(data).decode())

    @property
    def data(self) -> bytes:
        return b64decode(self.encoded)


async def listing(tx: Tx, guild_id: int) -> list[PackInfo]:
    sql = "SELECT name, language, size, revision FROM packs WHERE guild_id = $1"
    found = [PackInfo(*row) for row in await tx.all(sql, guild_id)]
    return sorted(found, key=lambda pack: pack.name.casefold())


async def load(tx: Tx, guild_id: int, name: str) -> StoredPack | None:
    sql = f"SELECT name, language, size, revision, entries FROM packs WHERE {_NAMED}"
    row = await tx.one(sql, guild_id, name.casefold())
    return StoredPack(PackInfo(*row[:4]), row[4]) if row else None


async def save(tx: Tx, guild_id: int, pack: StoredPack) -> None:
    await delete(tx, guild_id, pack.info.name)
    await tx.run(
        f"""INSERT INTO packs (guild_id, folded_name, name, language, size, revision, entries)
        VALUES ({marks(7)})""",
        *(guild_id, pack.info.name.casefold(), *pack.info, pack.entries),
    )


async def delete(tx: Tx, guild_id: int, name: str) -> None:
    await tx.run(f"DELETE FROM packs WHERE {_NAMED}", guild_id, name.casefold())


async def back_up(tx: Tx, guild_id: int, change_id: int, backup: Backup, now: int) -> None:
    await _make_room(tx, "pack_backups", guild_id, backup.name)
    await tx.run(
        f"""INSERT INTO pack_backups (guild_id, folded_name, name, language, size, entries, id,
            replaced_by, was_default, at)
        SELECT guild_id, folded_name, name, language, size, entries, CAST($3 AS BIGINT),
            CAST($4 AS BIGINT), CAST($5 AS INTEGER), CAST($6 AS BIGINT)
        FROM packs WHERE {_NAMED}""",
        *(guild_id, backup.name.casefold(), change_id),
        *(backup.replaced_by, int(backup.was_default), now),
    )


async def backup(tx: Tx, guild_id: int, change_id: int) -> Backup | None:
    sql = "SELECT name, replaced_by, was_default FROM pack_backups WHERE guild_id = $1 AND id = $2"
    row = await tx.one(sql, guild_id, change_id)
    return Backup(row[0], row[1], bool(row[2])) if row else None


async def keep_backup(tx: Tx, guild_id: int, change_id: int, replaced_by: int) -> bool:
    """Let a change still be undone, now that it has been made differently."""
    sql = "UPDATE pack_backups SET replaced_by = $3 WHERE guild_id = $1 AND id = $2"
    return bool(await tx.run(sql, guild_id, change_id, replaced_by))


async def restore(tx: Tx, guild_id: int, name: str, revision: int) -> None:
    await delete(tx, guild_id, name)
    await tx.run(
        f"""INSERT INTO packs (guild_id, folded_name, name, language, size, entries, revision)
        SELECT guild_id, folded_name, name, language, size, entries, CAST($3 AS BIGINT)
        FROM pack_backups WHERE {_NAMED}""",
        *(guild_id, name.casefold(), revision),
    )
    await tx.run(f"DELETE FROM pack_backups WHERE {_NAMED}", guild_id, name.casefold())


async def keep_upload(tx: Tx, guild_id: int, upload: Upload, now: int) -> None:
    pack = upload.pack
    await _make_room(tx, "uploads", guild_id, pack.name)
    await tx.run(
        f"""INSERT INTO uploads (guild_id, folded_name, id, name, language, revision, filename, at,
            saved, data) VALUES ({marks(10)})""",
        *(guild_id, pack.name.casefold(), upload.id, pack.name, pack.language, pack.revision),
        *(upload.filename, now, int(upload.is_saved), upload.encoded),
    )


async def upload(tx: Tx, guild_id: int, upload_id: int) -> Upload | None:
    row = await tx.one(
        """SELECT name, language, revision, filename, data, saved FROM uploads
        WHERE guild_id = $1 AND id = $2""",
        guild_id,
        upload_id,
    )
    if row is None:
        return None
    name, language, revision, filename, encoded, saved = row
    return Upload(upload_id, PackInfo(name, language, 0, revision), filename, encoded, bool(saved))


async def seen(tx: Tx, channel_id: int) -> set[str]:
    rows = await tx.all("SELECT answer FROM seen WHERE channel_id = $1", channel_id)
    return {row[0] for row in rows}


async def mark_seen(tx: Tx, channel_id: int, answers: Iterable[str], owner_id: int) -> None:
    await tx.run_many(
        """INSERT INTO seen (channel_id, answer, owner_id) VALUES ($1, $2, $3)
        ON CONFLICT DO NOTHING""",
        [(channel_id, answer, owner_id) for answer in answers],
    )


async def mark_unseen(tx: Tx, channel_id: int, answers: Iterable[str]) -> None:
    sql = "DELETE FROM seen WHERE channel_id = $1 AND answer = $2"
    await tx.run_many(sql, [(channel_id, answer) for answer in answers])


async def _make_room(tx: Tx, table: str, guild_id: int, name: str) -> None:
    """A server keeps one row for each name, and only its newest."""
    await tx.run(
        f"""DELETE FROM {table} WHERE guild_id = $1 AND (folded_name = $2 OR id NOT IN (
            SELECT id FROM {table} WHERE guild_id = $1 ORDER BY id DESC LIMIT {_MOST_KEPT}))""",
        guild_id,
        name.casefold(),
    )
