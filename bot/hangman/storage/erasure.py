"""Deleting data: on request, and when its time is up.

Each function deletes a bounded batch and says whether more may be left, so that no history, however
long, holds up the writer. The call that says no has deleted all that was left in one transaction,
which is why totals agree with results afterwards, whatever was played meanwhile.
"""

from hangman.model.calendar import DAY
from hangman.model.settings import Pause
from hangman.storage.database import Tx
from hangman.storage.scores import EARNS_ONCE_IN_SECONDS

RESULTS_KEPT_SECONDS = 70 * DAY
"""Long enough for last month to be counted again in another time zone."""
_BATCH = 300
_PACKS = ("packs", "pack_backups", "uploads")
_KEYS = {
    "results": "game_id, user_id",
    "tallies": "guild_id, user_id, mode",
    "standings": "user_id, guild_id, period",
    "win_counts": "user_id, guild_id, misses",
    "earnings": "user_id, guild_id, answer",
    "names": "user_id, guild_id",
    "entrants": "series_id, user_id",
    "daily_results": "user_id, day, language",
    "daily_runs": "user_id",
    "winning_words": "user_id, words",
    "seen": "channel_id, answer",
    "games": "id",
    "series": "id",
    "interactions": "id",
    "timers": "kind, subject",
    "schedules": "channel_id, kind",
    "entry_marks": "occasion, mark",
    "group_days": "guild_id, day",
    "duels": "user_id, guild_id, rival_id",
    "plain_readers": "user_id",
    "study_decks": "user_id, deck",
    "study_words": "user_id, deck, answer",
    "channels": "channel_id",
    "daily_puzzles": "language, day, guild_id",
    "blocked_words": "guild_id, word",
    "settings": "guild_id",
    **dict.fromkeys(_PACKS, "guild_id, folded_name"),
}
_LARGE_ROWS = (*_PACKS, "series")
_SCORES = ("results", "tallies", "standings", "win_counts", "earnings", "duels")
_OF_A_MEMBER_ON_A_SERVER = (*_SCORES, "entrants", "names")
_OF_A_USER = (
    *("daily_results", "daily_runs", "winning_words", "plain_readers"),
    *("study_decks", "study_words"),
)
_OF_A_SERVER = (
    *(*_OF_A_MEMBER_ON_A_SERVER, "games", "series", "timers", "channels", "daily_puzzles"),
    *("settings", "blocked_words", *_PACKS, "schedules", "group_days"),
)
_EXPIRY = {
    "games": ("expires_at", 0),
    "series": ("expires_at", 0),
    "entry_marks": ("expires_at", 0),
    "results": ("at", RESULTS_KEPT_SECONDS),
    "standings": ("begun_at", RESULTS_KEPT_SECONDS),
    "earnings": ("at", EARNS_ONCE_IN_SECONDS),
    "pack_backups": ("at", 7 * DAY),
    "uploads": ("at", 3600),
    "study_words": ("dropped_at", 30 * DAY),
}
_INTERACTIONS_KEPT_SECONDS = 3600
_DELETED_CHANNEL_KEPT_SECONDS = 30 * DAY


async def servers_naming(tx: Tx, user_id: int) -> list[int]:
    selects = [
        *(f"SELECT guild_id FROM {table} WHERE user_id = $1" for table in _OF_A_MEMBER_ON_A_SERVER),
        "SELECT guild_id FROM series WHERE starter = $1",
        "SELECT guild_id FROM players JOIN games ON id = game_id WHERE user_id = $1",
    ]
    return [row[0] for row in await tx.all(" UNION ".join(selects), user_id)]


async def open_entries(tx: Tx, user_id: int, guild_id: int) -> list[tuple[int, int, int]]:
    """The id, channel and expiry of each series that a member has joined and that is still open."""
    sql = """SELECT id, channel_id, expires_at FROM entrants JOIN series ON id = series_id
        WHERE user_id = $1 AND entrants.guild_id = $2 AND ended = 0"""
    return [(row[0], row[1], row[2]) for row in await tx.all(sql, user_id, guild_id)]


async def remove_starter(tx: Tx, series_id: int) -> None:
    await tx.run("UPDATE series SET starter = 0 WHERE id = $1", series_id)


async def delete_member(tx: Tx, user_id: int, guild_id: int) -> bool:
    where = "user_id = $1 AND guild_id = $2"
    more = await _delete_as_rival(tx, guild_id, user_id)
    return more or await _delete(tx, _OF_A_MEMBER_ON_A_SERVER, where, user_id, guild_id)


async def _delete_as_rival(tx: Tx, guild_id: int, user_id: int) -> bool:
    return await _delete(tx, ("duels",), "guild_id = $1 AND rival_id = $2", guild_id, user_id)


async def delete_user(tx: Tx, user_id: int) -> bool:
    """What a member has apart from any server."""
    own = await _delete(tx, _OF_A_USER, "user_id = $1", user_id)
    lists = await _delete(tx, _PACKS, "guild_id = $1", user_id)
    return await _delete(tx, ("seen",), "owner_id = $1", user_id) or own or lists


async def delete_scores(tx: Tx, guild_id: int, user_id: int | None = None) -> bool:
    """A server's scores, or one member's there. Daily results only lose their server."""
    where, args = ("guild_id = $1", [guild_id])
    if user_id is not None:
        where, args = "guild_id = $1 AND user_id = $2", [guild_id, user_id]
        if await _delete_as_rival(tx, guild_id, user_id):
            return True
    dailies = _batch("daily_results", where, _BATCH)
    await tx.run(f"UPDATE daily_results SET guild_id = 0 WHERE {dailies}", *args)
    return await _delete(tx, _SCORES, where, *args) or await _any(tx, "daily_results", where, *args)


async def delete_server(tx: Tx, guild_id: int) -> bool:
    """Or a chat between friends, which is known by its channel's id."""
    if (
        await delete_scores(tx, guild_id)
        or await _delete(tx, ("seen",), "owner_id = $1", guild_id)
        or await _delete(tx, ("seen",), "channel_id = $1", guild_id)
        or await _delete(tx, _OF_A_SERVER, "guild_id = $1", guild_id)
    ):
        return True
    # Last, so that a deletion that is interrupted is taken up again.
    for table in ("installs", "last_uses"):
        await tx.run(f"DELETE FROM {table} WHERE guild_id = $1", guild_id)
    return False


async def delete_games_of(tx: Tx, series_id: int) -> bool:
    return await _delete(tx, ("games",), "series_id = $1 AND series_id <> 0", series_id)


async def prune(tx: Tx, now: int) -> bool:
    of_expired = "series_id IN (SELECT id FROM series WHERE expires_at <= $1) AND series_id <> 0"
    if await _delete(tx, ("games",), of_expired, now):
        return True
    for table, (column, kept) in _EXPIRY.items():
        if await _delete(tx, (table,), f"{column} <= $1", now - kept):
            return True
    gone = (Pause.DELETED, now - _DELETED_CHANNEL_KEPT_SECONDS)
    # Ids rise with time, so the oldest are found without an index on the time.
    interactions = await tx.run(
        """DELETE FROM interactions
        WHERE at <= $1 AND id IN (SELECT id FROM interactions ORDER BY id LIMIT $2)""",
        now - _INTERACTIONS_KEPT_SECONDS,
        _BATCH,
    )
    return interactions > 0 or await _delete(
        tx, ("channels",), "paused = $1 AND paused_at <= $2", *gone
    )


async def _delete(tx: Tx, tables: tuple[str, ...], where: str, *args: object) -> bool:
    more = False
    for table in tables:
        limit = 1 if table in _LARGE_ROWS else _BATCH
        await tx.run(f"DELETE FROM {table} WHERE {_batch(table, where, limit)}", *args)
        # A short batch does not mean the end: pruning, under another lock, may have had its rows.
        more = more or await _any(tx, table, where, *args)
    return more


async def _any(tx: Tx, table: str, where: str, *args: object) -> bool:
    return bool(await tx.one(f"SELECT 1 FROM {table} WHERE {where} LIMIT 1", *args))


def _batch(table: str, where: str, limit: int) -> str:
    """The condition is repeated for a row renewed meanwhile, in a form that picks no index."""
    chosen = f"SELECT {_KEYS[table]} FROM {table} WHERE {where} LIMIT {limit}"
    return f"({_KEYS[table]}) IN ({chosen}) AND CASE WHEN {where} THEN 1 ELSE 0 END = 1"
