"""Refusing to keep a SQLite database on a disk that the host wipes."""

import os
import re
from pathlib import Path

from hangman.errors import SetupError
from hangman.storage import sqlite_path

_HOSTS_BY_VARIABLE = {
    "DOKKU_APP_TYPE": "Dokku",  # before Heroku, whose variable it sets too
    "DYNO": "Heroku",
    "FLY_APP_NAME": "Fly.io",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RENDER": "Render",
    "HANGMAN_IN_DOCKER": "Docker",  # set by the Dockerfile
}
_MOUNTS = Path("/proc/self/mounts")
_FLEETING_FILE_SYSTEMS = ("tmpfs", "ramfs", "devtmpfs", "overlay")


def refuse_wiped_disk(database_url: str) -> None:
    """Raise SetupError if the database would be lost at the next deploy."""
    host = next((name for key, name in _HOSTS_BY_VARIABLE.items() if key in os.environ), None)
    path = sqlite_path(database_url)
    if host is None or path is None:
        return
    cure = "Set DATABASE_URL to a PostgreSQL database"
    if host != "Heroku":  # which has mounts, but none that lasts
        if _is_on_a_volume(path.resolve().parent):
            return
        cure += ", or mount a volume at /data and set it to sqlite:////data/hangman.db"
    raise SetupError(
        f"{host} wipes its disk on a restart or deploy, and every score in {path} would be lost. "
        f"{cure}."
    )


def _is_on_a_volume(folder: Path) -> bool:
    try:
        mounts = [line.split() for line in os.fsdecode(_MOUNTS.read_bytes()).splitlines()]
    except OSError:
        return False
    kinds = {Path(_unescaped(point)): kind for _, point, kind, *_ in mounts}
    below_root = [each for each in (folder, *folder.parents) if each != each.parent]
    nearest = next((each for each in below_root if each in kinds), None)
    return nearest is not None and kinds[nearest] not in _FLEETING_FILE_SYSTEMS


def _unescaped(mount_point: str) -> str:
    """Linux writes a space as \\040."""
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), mount_point)
