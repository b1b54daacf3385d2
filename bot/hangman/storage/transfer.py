"""Copying one database into another."""

from collections.abc import Callable, Sequence
from hashlib import blake2b

from hangman.errors import SetupError
from hangman.storage.database import Database, Row, Session
from hangman.storage.placeholders import marks
from hangman.storage.schema import TABLES


async def transfer(source: Database, target: Database, report: Callable[[str, int], None]) -> int:
    """Copy one snapshot, and commit it only if it reads back the same. Returns the row count."""
    total = 0
    async with source.session(write=False) as old, target.session(write=True) as new:
        for table in TABLES:
            if [rows async for rows in new.stream(f"SELECT 1 FROM {table} LIMIT 1")]:
                raise SetupError(f"The database {target.name} is not empty; nothing was copied.")
        for table in TABLES:
            copied = checksum = 0
            async for rows in old.stream(f"SELECT * FROM {table}"):
                # Both have had the same migrations, so their columns are in the same order.
                await new.run_many(f"INSERT INTO {table} VALUES ({marks(len(rows[0]))})", rows)
                copied += len(rows)
                checksum += _checksum(rows)
                report(table, copied)
            if await _table_checksum(new, table) != checksum:
                raise SetupError(
                    f"The copy of {table} differs from the original; nothing was kept."
                )
            total += copied
    return total


async def _table_checksum(session: Session, table: str) -> int:
    return sum([_checksum(rows) async for rows in session.stream(f"SELECT * FROM {table}")])


def _checksum(rows: Sequence[Row]) -> int:
    """A sum, so that the order of rows does not matter."""
    digests = (blake2b(repr(tuple(row)).encode(), digest_size=16).digest() for row in rows)
    return sum(map(int.from_bytes, digests))
