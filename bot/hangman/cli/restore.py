"""hangman restore"""

import asyncio
from argparse import Namespace
from pathlib import Path

from hangman import config
from hangman.errors import SetupError
from hangman.storage import sqlite_path
from hangman.storage.database import Damaged, InUse, Unavailable
from hangman.storage.sqlite.copies import restore


def main(args: Namespace) -> int:
    backup, database = Path(args.file).absolute(), sqlite_path(config.load().database_url)
    if database is None:
        raise SetupError("hangman restore replaces SQLite. For PostgreSQL, use pg_restore.")
    if not backup.is_file():
        raise SetupError(f"There is no file {backup}.")
    if database.exists() and backup.samefile(database):
        raise SetupError(f"{backup} is the database itself. Name a backup of it.")
    try:
        kept = asyncio.run(restore(backup, database))
    except InUse as error:
        raise SetupError(f"Cannot replace the database {database}: {error}.") from error
    except Damaged as error:
        raise SetupError(f"{backup} is damaged, so nothing was changed. Try another.") from error
    except Unavailable as error:
        raise SetupError(f"Cannot restore {backup} to {database}: {error}.") from error
    print(f"Restored {backup} to {database}.")
    if kept:
        print(f"What it replaced is kept as {kept}. Delete that when you no longer need it.")
    return 0
