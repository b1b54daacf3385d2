"""Bringing a database up to the current schema. A released migration is never edited."""

from importlib.resources import files

from hangman.storage.database import Database, Session, Unavailable
from hangman.storage.migrations import convert_002, convert_003

TABLES = (
    "games",
    "players",
    "interactions",
    "seen",
    "results",
    "tallies",
    "standings",
    "daily_puzzles",
    "daily_results",
    "winning_words",
    "settings",
    "packs",
    "blocked_words",
    "installs",
    "identifies",
    "series",
    "entrants",
    "timers",
    "pacing",
    "channels",
    "names",
    "last_uses",
    "earnings",
    "win_counts",
    "daily_runs",
    "pack_backups",
    "uploads",
    "entry_marks",
    "schedules",
    "group_days",
    "duels",
    "plain_readers",
    "study_decks",
    "study_words",
)
"""Every table that holds data, parents before children."""
_CONVERSIONS = {2: convert_002.convert, 3: convert_003.convert}


def migrations() -> list[str]:
    scripts = (files("hangman.storage") / "migrations").iterdir()
    ordered = sorted((file for file in scripts if file.name.endswith(".sql")), key=str)
    return [file.read_text(encoding="utf-8") for file in ordered]


async def version_of(session: Session) -> int:
    """How many migrations a database has had. One from a newer release is refused."""
    if "schema_version" not in await session.tables():
        return 0
    query = "SELECT MAX(version) FROM schema_version"
    (version,) = [int(rows[0][0] or 0) async for rows in session.stream(query)]
    if version > len(migrations()):
        raise Unavailable(
            f"a newer version of the bot wrote it (schema {version}, and this one knows "
            f"{len(migrations())}), so upgrade the bot"
        )
    return version


async def check_writable(database: Database) -> None:
    """Raise Unavailable unless a change can be committed right now."""
    await database.transact(lambda tx: tx.run("UPDATE schema_version SET version = version"), 0)


async def migrate(database: Database) -> None:
    """Apply what is missing, all or nothing. Processes that start together take turns."""
    async with database.session(write=True) as session:
        applied = await version_of(session)
        scripts = migrations()
        for number, script in enumerate(scripts[applied:], start=applied + 1):
            await session.script(script)
            if number in _CONVERSIONS:
                await _CONVERSIONS[number](session)
        # Written even when unchanged, to learn at once if the database is read-only.
        await session.run_many("UPDATE schema_version SET version = $1", [[len(scripts)]])
