"""What the database holds at one moment, for the checks that compare two moments."""

from typing import NamedTuple

from hangman.storage import games, series

_SERIES = "SELECT id, ended, deadline, seat FROM series"


class Facts(NamedTuple):
    now: int
    """By the clock of the bot's host."""
    games: dict
    series: dict

    def open_series(self):
        return [each for each in self.series.values() if not each.ended]


class FactReader:
    """Reads again only the rows that have changed."""

    def __init__(self):
        self._games, self._series = {}, {}

    async def read(self, tx, now):
        self._games = await _renewed(
            tx, "SELECT id, version, seat FROM games", games.by_id, self._games
        )
        self._series = await _renewed(tx, _SERIES, series.by_id, self._series)
        found = ({row[0]: each for row, each in k.items()} for k in (self._games, self._series))
        return Facts(int(now), *found)


async def _renewed(tx, sql, by_id, known):
    rows = map(tuple, await tx.all(sql))
    found = {row: known.get(row) or await by_id(tx, row[0]) for row in rows}
    return {row: each for row, each in found.items() if each}
