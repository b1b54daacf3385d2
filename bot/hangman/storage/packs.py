"""Imported packs, what can be undone of them, and the answers that each channel has had.

The `guild_id` column of packs, backups and uploads holds the id of their owner: a server, or for
an own list a member.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from hangman.engine.puzzle import Puzzle
from hangman.languages import ALPHABETS
from hangman.model.settings import PackInfo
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
        entries = [(x.answer, x.clue, x.difficulty, *x.alternatives) for x in puzzles]
        return cls(info._replace(size=len(entries)), _dump(entries))

    def puzzles(self) -> list[Puzzle]:
        alphabet, theme = ALPHABETS[self.info.language], self.info.name
        return [
            Puzzle(answer, clue, alphabet, difficulty, theme, tuple(alternatives))
            for answer, clue, difficulty, *alternatives in msgspec.json.decode(self.entries)
        ]

    def has_same_entries(self, other: "StoredPack") -> bool:
        """Apart from their difficulty, which a release may grade anew."""
        if (self.info.language, self.info.size) != (other.info.language, other.info.size):
            return False
        pairs = zip(self.puzzles(), other.puzzles(), strict=True)
        return all(own._replace(difficulty=its.difficulty) == its for own, its in pairs)


class Backup(NamedTuple):
    name: str
    replaced_by: int
    """The revision that took its place, or 0 if it was deleted."""
    was_default: bool = False
    default_in: Sequence[tuple[int, int, str]] = ()
    """The id, parent and locale of each channel whose default it was."""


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


async def listing(tx: Tx, owner_id: int) -> list[PackInfo]:
    sql = "SELECT name, language, size, revision FROM packs WHERE guild_id = $1"
    found = [PackInfo(*row) for row in await tx.all(sql, owner_id)]
    return sorted(found, key=lambda pack: pack.name.casefold())


async def named(tx: Tx, owner_id: int, name: str) -> PackInfo | None:
    """By way of the listing, whose index spares SQLite from reading past the entries."""
    wanted = name.casefold()
    return next((p for p in await listing(tx, owner_id) if p.name.casefold() == wanted), None)


async def load(tx: Tx, owner_id: int, name: str) -> StoredPack | None:
    sql = f"SELECT name, language, size, revision, entries FROM packs WHERE {_NAMED}"
    row = await tx.one(sql, owner_id, name.casefold())
    return StoredPack(PackInfo(*row[:4]), row[4]) if row else None


async def save(tx: Tx, owner_id: int, pack: StoredPack) -> None:
    await delete(tx, owner_id, pack.info.name)
    await tx.run(
        f"""INSERT INTO packs (guild_id, folded_name, name, language, size, revision, entries)
        VALUES ({marks(7)})""",
        *(owner_id, pack.info.name.casefold(), *pack.info, pack.entries),
    )


async def delete(tx: Tx, owner_id: int, name: str) -> None:
    await tx.run(f"DELETE FROM packs WHERE {_NAMED}", owner_id, name.casefold())


async def back_up(tx: Tx, owner_id: int, change_id: int, backup: Backup, now: int) -> None:
    await _make_room(tx, "pack_backups", owner_id, backup.name)
    await tx.run(
        f"""INSERT INTO pack_backups (guild_id, folded_name, name, language, size, entries, id,
            replaced_by, was_default, at, default_in)
        SELECT guild_id, folded_name, name, language, size, entries, CAST($3 AS BIGINT),
            CAST($4 AS BIGINT), CAST($5 AS INTEGER), CAST($6 AS BIGINT), CAST($7 AS TEXT)
        FROM packs WHERE {_NAMED}""",
        *(owner_id, backup.name.casefold(), change_id),
        *(backup.replaced_by, int(backup.was_default), now, _dump(backup.default_in)),
    )


async def backup(tx: Tx, owner_id: int, change_id: int) -> Backup | None:
    sql = """SELECT name, replaced_by, was_default, default_in FROM pack_backups
        WHERE guild_id = $1 AND id = $2"""
    row = await tx.one(sql, owner_id, change_id)
    return Backup(row[0], row[1], bool(row[2]), msgspec.json.decode(row[3])) if row else None


async def keep_backup(tx: Tx, owner_id: int, change_id: int, replaced_by: int) -> bool:
    """Let a change still be undone, now that it has been made differently."""
    sql = "UPDATE pack_backups SET replaced_by = $3 WHERE guild_id = $1 AND id = $2"
    return bool(await tx.run(sql, owner_id, change_id, replaced_by))


async def restore(tx: Tx, owner_id: int, name: str, revision: int) -> None:
    await delete(tx, owner_id, name)
    await tx.run(
        f"""INSERT INTO packs (guild_id, folded_name, name, language, size, entries, revision)
        SELECT guild_id, folded_name, name, language, size, entries, CAST($3 AS BIGINT)
        FROM pack_backups WHERE {_NAMED}""",
        *(owner_id, name.casefold(), revision),
    )
    await tx.run(f"DELETE FROM pack_backups WHERE {_NAMED}", owner_id, name.casefold())


async def keep_upload(tx: Tx, owner_id: int, upload: Upload, now: int) -> None:
    pack = upload.pack
    await _make_room(tx, "uploads", owner_id, pack.name)
    await tx.run(
        f"""INSERT INTO uploads (guild_id, folded_name, id, name, language, revision, filename, at,
            saved, data) VALUES ({marks(10)})""",
        *(owner_id, pack.name.casefold(), upload.id, pack.name, pack.language, pack.revision),
        *(upload.filename, now, int(upload.is_saved), upload.encoded),
    )


async def upload(tx: Tx, owner_id: int, upload_id: int) -> Upload | None:
    row = await tx.one(
        """SELECT name, language, revision, filename, data, saved FROM uploads
        WHERE guild_id = $1 AND id = $2""",
        owner_id,
        upload_id,
    )
    if row is None:
        return None
    name, language, revision, filename, encoded, saved = row
    return Upload(upload_id, PackInfo(name, language, 0, revision), filename, encoded, bool(saved))


async def take_upload(tx: Tx, owner_id: int, upload_id: int) -> Upload | None:
    """Delete an upload, and return it if there was one."""
    if found := await upload(tx, owner_id, upload_id):
        await tx.run("DELETE FROM uploads WHERE guild_id = $1 AND id = $2", owner_id, upload_id)
    return found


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


def _dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


async def _make_room(tx: Tx, table: str, owner_id: int, name: str) -> None:
    """An owner keeps one row for each name, and only its newest."""
    await tx.run(
        f"""DELETE FROM {table} WHERE guild_id = $1 AND (folded_name = $2 OR id NOT IN (
            SELECT id FROM {table} WHERE guild_id = $1 ORDER BY id DESC LIMIT {_MOST_KEPT}))""",
        owner_id,
        name.casefold(),
    )
