"""Gives the JSON of schema 2 its typed shapes, and mends settings that were stored wrongly.

It works on the stored JSON as it was then, so that later changes to the code cannot alter it.
"""

import re
from collections.abc import AsyncIterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from hangman.storage.database import Row, Session

Json = dict[str, Any]
_PAGE = 2000
_RULES = {
    **dict.fromkeys(("name", "lives", "case", "word_gap")),
    **{"drawing": "gallows", "miss_cap": True, "hint_cost": 0, "forgive_accents": False},
}
_CHOICE = {
    **dict.fromkeys(("rules", "pack", "difficulty", "language")),
    **dict.fromkeys(("rounds", "seconds", "teams"), 0),
}
_FLAGS = {"typed": False, "autoplay_at": 0, "shared": False, "hidden_board": None}
_PLACES = {
    "EST": "America/New_York",
    "MST": "America/Denver",
    "HST": "Pacific/Honolulu",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "MET": "Europe/Paris",
    "EET": "Europe/Athens",
}


async def convert(session: Session) -> None:
    await _convert_games(session)
    await _convert_series(session)
    await _complete_race_games(session)
    await _note_days_posted(session)
    await _name_places(session)
    await _split_blocked_lists(session)


async def _convert_games(session: Session) -> None:
    async for page in _pages(session, "SELECT id, mode, deadline, setup, progress FROM games"):
        changed, hinted = [], []
        for game_id, mode, deadline, setup_text, progress_text in page:
            setup, progress = _setup(setup_text), msgspec.json.decode(progress_text)
            notes = progress.pop("notes")
            flags = [notes.pop(name, default) for name, default in _FLAGS.items()]
            if mode == "daily":
                notes["late_at"], deadline = deadline, 0
                if progress.get("hints") or progress["clue_open"]:
                    hinted.append((setup["owner"], notes["day"], setup["language"]))
            lacking = {"hints": [], "lives_spent": 0, "visits": []}
            progress = lacking | progress | {"flags": flags, "state": notes}
            changed.append((_text({"company": []} | setup), _text(progress), deadline, game_id))
        await session.run_many(
            "UPDATE games SET setup = $1, progress = $2, deadline = $3 WHERE id = $4", changed
        )
        await session.run_many(
            "UPDATE daily_results SET hinted = 1 WHERE user_id = $1 AND day = $2 AND language = $3",
            hinted,
        )


async def _convert_series(session: Session) -> None:
    async for page in _pages(session, "SELECT id, setup, state, deadline FROM series"):
        changed = []
        for series_id, setup_text, state_text, deadline in page:
            state = msgspec.json.decode(state_text)
            if "ends_at" in state:
                state["cut_by"] = state.pop("ends_at") - deadline
            changed.append((_text({"puzzles": []} | _setup(setup_text)), _text(state), series_id))
        await session.run_many("UPDATE series SET setup = $1, state = $2 WHERE id = $3", changed)


async def _complete_race_games(session: Session) -> None:
    """A racer's game now names their team, and has the deadline of a race that ended early."""
    select = """SELECT * FROM (
        SELECT games.id, progress, team,
            CASE ended WHEN 1 THEN series.deadline ELSE games.deadline END AS ends_at
        FROM games JOIN series ON series.id = games.series_id
            JOIN entrants ON entrants.series_id = series.id AND user_id = live_for
        WHERE games.mode = 'race') AS racing"""
    async for page in _pages(session, select):
        changed = []
        for game_id, progress_text, team, deadline in page:
            progress = msgspec.json.decode(progress_text)
            progress["state"] = {"rounds": progress["state"]["rounds"], "team": team}
            changed.append((_text(progress), deadline, game_id))
        await session.run_many(
            "UPDATE games SET progress = $1, deadline = $2 WHERE id = $3", changed
        )


def _setup(text: str) -> Json:
    """Rules and choices become lists."""
    setup: Json = msgspec.json.decode(text)
    for name, defaults in (("rules", _RULES), ("choice", _CHOICE)):
        setup[name] = [setup[name].get(field, default) for field, default in defaults.items()]
    return setup


async def _note_days_posted(session: Session) -> None:
    """The occasion before the one that a timer is set for counts as having been posted."""
    days_apart = {"daily_post": 1, "game_night": 7}
    sql = "SELECT subject, kind, guild_id, detail FROM timers WHERE scheduled = 1"
    await session.run_many(
        "INSERT INTO schedules (channel_id, kind, guild_id, last_day) VALUES ($1, $2, $3, $4)",
        [
            (channel, kind, guild, str(date.fromisoformat(day) - timedelta(days_apart[kind])))
            for channel, kind, guild, day in await _all(session, sql)
        ],
    )


async def _name_places(session: Session) -> None:
    """EST and MST had no summer time, so the next scheduled posts are worked out again too."""
    waiting = await _all(
        session,
        """SELECT kind, subject, detail, timezone,
            CASE kind WHEN 'daily_post' THEN daily_post ELSE game_night END
        FROM timers JOIN settings ON settings.guild_id = timers.guild_id
            JOIN channels ON channels.channel_id = subject
        WHERE scheduled = 1 AND timezone IN ('EST', 'MST')""",
    )
    moved = []
    for kind, channel_id, day, zone, minutes in waiting:
        clock = time(*divmod(minutes % (24 * 60), 60))
        at = datetime.combine(date.fromisoformat(day), clock, ZoneInfo(_PLACES[zone])).timestamp()
        moved.append((int(at), int(at) * 1000, kind, channel_id))
    await session.run_many(
        "UPDATE timers SET due_at = $1, ready_ms = $2 WHERE kind = $3 AND subject = $4", moved
    )
    await session.run_many(
        "UPDATE settings SET timezone = $2 WHERE timezone = $1", list(_PLACES.items())
    )


async def _split_blocked_lists(session: Session) -> None:
    """Schema 1 stored "gun, bomb" as one phrase, which blocked neither word."""
    for guild_id, entry in await _all(session, "SELECT guild_id, word FROM blocked_words"):
        parts = re.split(r"[,;，、]", entry)
        if len(parts) > 1:
            await session.run_many(
                "DELETE FROM blocked_words WHERE guild_id = $1 AND word = $2", [(guild_id, entry)]
            )
            await session.run_many(
                "INSERT INTO blocked_words (guild_id, word) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                [(guild_id, part.strip()) for part in parts if part.strip()],
            )


async def _pages(session: Session, select: str) -> AsyncIterator[Sequence[Row]]:
    after = -1
    while page := await _all(session, f"{select} WHERE id > {after} ORDER BY id LIMIT {_PAGE}"):
        yield page
        after = page[-1][0]


async def _all(session: Session, sql: str) -> list[Row]:
    return [row async for rows in session.stream(sql) for row in rows]


def _text(value: Json) -> str:
    return msgspec.json.encode(value).decode()
