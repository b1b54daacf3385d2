"""Gives each game of schema 1 its mode, and each match a series.

It works on the stored JSON as it was then, so that later changes to the code cannot alter it.
"""

import time
from collections.abc import AsyncIterator, Sequence
from typing import Any

import orjson

from hangman.storage.database import Row, Session

_DAY = 86_400
_PAGE = 2000
_TABLES_OF_SERVERS = ("games", "tallies", "settings", "packs", "blocked_words", "daily_results")


async def convert(session: Session) -> None:
    matches: dict[int, tuple[int, Row]] = {}
    async for page in _games(session):
        changed = []
        for game_id, seat, guild_id, channel_id, match_id, setup, progress, active, expiry in page:
            fixed, state = orjson.loads(setup), orjson.loads(progress)
            mode, starter = _mode(fixed, match_id), state["starter"]
            owner = starter if mode in ("daily", "solo") else 0
            if mode == "solo" and seat:
                seat = f"solo:{channel_id}:{starter}"
            notes = {"day": fixed["day"]} if mode == "daily" else {}
            if match_id:
                notes = {"rounds": fixed["choice"]["rounds"]}
                if fixed["round"] > matches.get(match_id, (0,))[0]:
                    row = _series(match_id, guild_id, channel_id, fixed, state, seat, expiry)
                    matches[match_id] = fixed["round"], row
            state |= {"clue_open": state["hinted"], "notes": notes}
            changed.append(
                (
                    mode,
                    seat,
                    owner if state["status"] == "live" else 0,
                    active + _DAY if mode == "daily" else 0,
                    orjson.dumps(fixed | {"owner": owner}).decode(),
                    orjson.dumps(state).decode(),
                    game_id,
                )
            )
        await session.run_many(
            """UPDATE games SET mode = $1, seat = $2, live_for = $3, deadline = $4, setup = $5,
                progress = $6 WHERE id = $7""",
            changed,
        )
    await session.run_many(
        """INSERT INTO series (id, mode, guild_id, channel_id, starter, setup, notes, deadline,
            ended, post_token, post_at, post_message, expires_at)
        VALUES ($1, 'match', $2, $3, $4, $5, '{}', 0, $6, '', 0, 0, $7)""",
        [row for _, row in matches.values()],
    )
    await _split_winning_phrases(session)
    servers = " UNION ".join(f"SELECT guild_id FROM {table}" for table in _TABLES_OF_SERVERS)
    await session.script(
        f"""INSERT INTO last_uses (guild_id, at)
        SELECT guild_id, {int(time.time())} FROM ({servers}) AS servers WHERE guild_id > 0;"""
    )


async def _games(session: Session) -> AsyncIterator[Sequence[Row]]:
    after = -1
    while page := await _all(
        session,
        f"""SELECT id, seat, guild_id, channel_id, series_id, setup, progress, active_at, expires_at
        FROM games WHERE id > {after} ORDER BY id LIMIT {_PAGE}""",
    ):
        yield page
        after = page[-1][0]


def _mode(fixed: dict[str, Any], match_id: int) -> str:
    signs = {
        "daily": fixed["day"],
        "match": match_id,
        "hosted": fixed["hosted"],
        "solo": fixed["solo"],
    }
    return next((mode for mode, sign in signs.items() if sign), "shared")


def _series(
    match_id: int,
    guild_id: int,
    channel_id: int,
    fixed: dict[str, Any],
    state: dict[str, Any],
    seat: str | None,
    expiry: int,
) -> Row:
    """A match as its latest round left it. It has no puzzles, so each round goes on being drawn."""
    setup = {name: fixed[name] for name in ("language", "choice", "rules")}
    ended = not seat or (state["status"] != "live" and fixed["round"] >= state["rounds"])
    starter = state["starter"]
    return match_id, guild_id, channel_id, starter, orjson.dumps(setup).decode(), int(ended), expiry


async def _split_winning_phrases(session: Session) -> None:
    """Each word of a phrase is now spent by itself. The shortest were only ever padding."""
    phrases = await _all(session, "SELECT user_id, words FROM winning_words WHERE words LIKE '% %'")
    await session.run_many(
        "INSERT INTO winning_words (user_id, words) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        [(user_id, word) for user_id, words in phrases for word in words.split() if len(word) > 2],
    )


async def _all(session: Session, sql: str) -> list[Row]:
    return [row async for rows in session.stream(sql) for row in rows]
