"""The members who have chosen the plain board."""

from hangman.storage.database import Tx


async def has(tx: Tx, user_id: int) -> bool:
    return bool(await tx.one("SELECT 1 FROM plain_readers WHERE user_id = $1", user_id))


async def add(tx: Tx, user_id: int) -> None:
    await tx.run("INSERT INTO plain_readers (user_id) VALUES ($1) ON CONFLICT DO NOTHING", user_id)


async def remove(tx: Tx, user_id: int) -> None:
    await tx.run("DELETE FROM plain_readers WHERE user_id = $1", user_id)
