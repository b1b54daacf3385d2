"""hangman backup"""

import asyncio
import os
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from hangman import config
from hangman.errors import SetupError
from hangman.storage import sqlite_path
from hangman.storage.database import Unavailable
from hangman.storage.sqlite import SQLite


def main(args: Namespace) -> int:
    source, target = sqlite_path(config.load().database_url), Path(args.file).absolute()
    if source is None:
        raise SetupError("hangman backup copies SQLite. For PostgreSQL, use pg_dump.")
    if not source.is_file():
        raise SetupError(f"There is no database at {source}. Check DATABASE_URL.")
    if target.exists():
        raise SetupError(f"{target} already exists. Choose another name, or delete it first.")
    try:
        # The name appears only on a whole, checked copy.
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            copy = Path(folder) / "copy.db"
            asyncio.run(_copy_and_check(source, copy))
            with copy.open("r+b") as file:
                os.fsync(file.fileno())
            copy.chmod(0o600)
            copy.rename(target)
    except (Unavailable, OSError) as error:
        raise SetupError(f"Cannot back up {source} to {target}: {error}.") from error
    print(f"Copied {source} to {target} ({target.stat().st_size:,} bytes).")
    return 0


async def _copy_and_check(source: Path, copy: Path) -> None:
    await SQLite(source).check()
    await SQLite(source).copy_to(copy)
    await SQLite(copy).check()
