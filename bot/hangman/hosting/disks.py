"""Hosts whose disk does not outlive a deploy."""

import os

from hangman.storage import sqlite_path

_MARKERS = {
    "DYNO": "Heroku",
    "DOKKU_APP_TYPE": "Dokku",
    "FLY_APP_NAME": "Fly.io",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RENDER": "Render",
}


def wiped_disk_warning(database_url: str) -> str | None:
    host = next((name for marker, name in _MARKERS.items() if marker in os.environ), None)
    if host is None or sqlite_path(database_url) is None:
        return None
    return (
        f"{host} wipes its disk on a restart or deploy, and this SQLite database will be lost "
        "with it unless it is on a mounted volume. Set DATABASE_URL to a PostgreSQL database."
    )
