"""Marks that tell a second entry to a race, a daily puzzle or an assignment from a first.

Forgetting a member deletes their entry, and leaves a mark until the occasion ends. A mark is 20
bits of a hash, so hundreds of Discord's members share it, and it differs for each occasion.
"""

from hashlib import blake2b

from hangman.storage.database import Tx


def series_occasion(series_id: int) -> str:
    return f"series:{series_id}"


async def add(tx: Tx, occasion: str, user_id: int, expires_at: int) -> None:
    sql = """INSERT INTO entry_marks (occasion, mark, expires_at) VALUES ($1, $2, $3)
        ON CONFLICT DO NOTHING"""
    await tx.run(sql, occasion, _mark(occasion, user_id), expires_at)


async def has(tx: Tx, occasion: str, user_id: int) -> bool:
    sql = "SELECT 1 FROM entry_marks WHERE occasion = $1 AND mark = $2"
    return bool(await tx.one(sql, occasion, _mark(occasion, user_id)))


async def delete(tx: Tx, occasion: str) -> None:
    await tx.run("DELETE FROM entry_marks WHERE occasion = $1", occasion)


def _mark(occasion: str, user_id: int) -> int:
    return int.from_bytes(blake2b(f"{occasion}:{user_id}".encode(), digest_size=3).digest()) >> 4
