"""hangman migrate"""

import asyncio
from argparse import Namespace
from contextlib import AsyncExitStack

from hangman import config
from hangman.errors import SetupError
from hangman.storage import open_database, sqlite_path
from hangman.storage.database import Unavailable
from hangman.storage.transfer import transfer


def main(args: Namespace) -> int:
    source_url = config.load().database_url
    if (path := sqlite_path(source_url)) and not path.is_file():
        raise SetupError(f"There is no database at {path}. Check DATABASE_URL.")
    try:
        rows = asyncio.run(_copy(source_url, args.to))
    except Unavailable as error:
        raise SetupError(f"The copy failed, and nothing was changed: {error}.") from error
    print(f"Copied and verified {rows:,} rows. Set DATABASE_URL to the new database.")
    return 0


async def _copy(source_url: str, target_url: str) -> int:
    async with AsyncExitStack() as stack:
        source = await open_database(source_url)
        stack.push_async_callback(source.close)
        target = await open_database(target_url)
        stack.push_async_callback(target.close)
        return await transfer(source, target, _report)


def _report(table: str, rows: int) -> None:
    print(f"{table}: {rows:,} rows", flush=True)
