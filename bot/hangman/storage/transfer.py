"""Copying one database into another."""

from collections.abc import Callable, Sequence
from hashlib import blake2b

from hangman.errors import SetupError
from hangman.storage.database import Database, Row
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
            columns = ", ".join(await old.columns(table))
            select = f"SELECT {columns} FROM {table}"
            async for rows in old.stream(select):
                insert = f"INSERT INTO {table} ({columns}) VALUES ({marks(len(rows[0]))})"
                await new.run_many(insert, rows)
                copied += len(rows)
                checksum += _checksum(rows)
                report(table, copied)
            if sum([_checksum(rows) async for rows in new.stream(select)]) != checksum:
                raise SetupError(
                    f"The copy of {table} differs from the original; nothing was kept."
                )
            total += copied
    return total


def _checksum(rows: Sequence[Row]) -> int:
    """The sum of the rows' hashes, so that their order does not matter."""
    digests = (blake2b(repr(tuple(row)).encode(), digest_size=16).digest() for row in rows)
    return sum(map(int.from_bytes, digests))
