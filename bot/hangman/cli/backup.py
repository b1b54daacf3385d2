"""hangman backup"""

import asyncio
from argparse import Namespace
from pathlib import Path

from hangman import config
from hangman.errors import SetupError
from hangman.storage import sqlite_path
from hangman.storage.database import Unavailable
from hangman.storage.sqlite.copies import back_up


def main(args: Namespace) -> int:
    source, target = sqlite_path(config.load().database_url), Path(args.file).absolute()
    if source is None:
        raise SetupError("hangman backup copies SQLite. For PostgreSQL, use pg_dump.")
    if not source.is_file():
        raise SetupError(f"There is no database at {source}. Check DATABASE_URL.")
    if target.exists():
        raise SetupError(f"{target} already exists. Choose another name, or delete it first.")
    try:
        asyncio.run(back_up(source, target))
    except Unavailable as error:
        raise SetupError(f"Cannot back up {source} to {target}: {error}.") from error
    print(f"Copied {source} to {target} ({target.stat().st_size:,} bytes).")
    return 0
