"""hangman migrate"""

import asyncio
from argparse import Namespace

from hangman import config
from hangman.errors import SetupError
from hangman.storage import claimed_database, sqlite_path
from hangman.storage.database import Unavailable
from hangman.storage.transfer import transfer


def main(args: Namespace) -> int:
    source_url = config.load().database_url
    if (path := sqlite_path(source_url)) and not path.is_file():
        raise SetupError(f"There is no database at {path}. Check DATABASE_URL.")
    if (path or source_url) == (sqlite_path(args.to) or args.to):
        raise SetupError("--to names the database itself. Name an empty one.")
    try:
        rows = asyncio.run(_copy(source_url, args.to, bots_are_stopped=args.bots_are_stopped))
    except Unavailable as error:
        raise SetupError(f"The copy failed, and nothing was changed: {error}.") from error
    print(f"Copied and verified {rows:,} rows. Set DATABASE_URL to the new database.")
    return 0


async def _copy(source_url: str, target_url: str, *, bots_are_stopped: bool) -> int:
    async with (
        claimed_database(source_url, alone=True, bots_are_stopped=bots_are_stopped) as source,
        claimed_database(target_url, alone=True, bots_are_stopped=bots_are_stopped) as target,
    ):
        return await transfer(source, target, _report)


def _report(table: str, rows: int) -> None:
    print(f"{table}: {rows:,} rows", flush=True)
