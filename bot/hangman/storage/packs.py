"""A server's own packs, and the answers that each channel has had."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import orjson

from hangman.engine.puzzle import Puzzle
from hangman.languages import ALPHABETS
from hangman.storage.database import Tx
from hangman.storage.games import to_json


class PackInfo(NamedTuple):
    name: str
    language: str
    size: int


async def listing(tx: Tx, guild_id: int) -> list[PackInfo]:
    rows = await tx.all("SELECT name, language, size FROM packs WHERE guild_id = $1", guild_id)
    return sorted((PackInfo(*row) for row in rows), key=lambda pack: pack.name.casefold())


async def puzzles(tx: Tx, guild_id: int, name: str) -> list[Puzzle] | None:
    sql = "SELECT name, language, entries FROM packs WHERE guild_id = $1 AND folded_name = $2"
    row = await tx.one(sql, guild_id, name.casefold())
    if row is None:
        return None
    theme, language, entries = row
    return [
        Puzzle(answer, clue, ALPHABETS[language], difficulty, theme)
        for answer, clue, difficulty in orjson.loads(entries)
    ]


async def save(tx: Tx, guild_id: int, info: PackInfo, entries: Sequence[Puzzle]) -> None:
    await delete(tx, guild_id, info.name)
    await tx.run(
        "INSERT INTO packs VALUES ($1, $2, $3, $4, $5, $6)",
        guild_id,
        info.name.casefold(),
        *info,
        to_json([(entry.answer, entry.clue, entry.difficulty) for entry in entries]),
    )


async def delete(tx: Tx, guild_id: int, name: str) -> None:
    sql = "DELETE FROM packs WHERE guild_id = $1 AND folded_name = $2"
    await tx.run(sql, guild_id, name.casefold())


async def seen(tx: Tx, channel_id: int) -> set[str]:
    rows = await tx.all("SELECT answer FROM seen WHERE channel_id = $1", channel_id)
    return {row[0] for row in rows}


async def mark_seen(tx: Tx, channel_id: int, answer: str, owner_id: int) -> None:
    sql = "INSERT INTO seen VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    await tx.run(sql, channel_id, answer, owner_id)


async def mark_unseen(tx: Tx, channel_id: int, answers: Iterable[str]) -> None:
    sql = "DELETE FROM seen WHERE channel_id = $1 AND answer = $2"
    await tx.run_many(sql, [(channel_id, answer) for answer in answers])
