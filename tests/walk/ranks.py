"""Nobody is ranked twice, even after being forgotten: in a race, or for a day's puzzle."""

from hangman.modes.daily.state import DailyState
from hangman.modes.race.ranking import rank_runners
from hangman.storage import series


class Ranks:
    def __init__(self, report):
        self._report = report
        self._first = {}
        """For each puzzle that a member may try once, the game in which they first saw it."""
        self._paid = {}
        """Likewise, the game that earned them points."""
        self.second_tries = set()

    async def judge(self, tx, facts):
        for record in facts.games.values():
            if not (puzzle := _puzzle_of(record)):
                continue
            if self._first.setdefault(puzzle, record.id) != record.id:
                self.second_tries.add(record.id)
                if await _is_ranked(tx, facts, record):
                    self._report("rank", f"a second try at {puzzle} is ranked")
            # The daily earns once a day, whatever its language.
            earns_for = puzzle[:3] if record.mode == "daily" else puzzle
            if record.game.over and self._paid.get(earns_for) != record.id:
                paid = await tx.one("SELECT 1 FROM results WHERE game_id = $1", record.id)
                if paid and self._paid.setdefault(earns_for, record.id) != record.id:
                    self._report("rank", f"{earns_for} earned points twice")


def _puzzle_of(record):
    if record.mode == "daily":
        return record.mode, record.owner, str(DailyState.of(record).day), record.language
    return record.mode == "race" and (record.mode, record.owner, record.series_id, record.round)


async def _is_ranked(tx, facts, record):
    if record.mode == "daily":
        sql = "SELECT 1 FROM daily_results WHERE user_id = $1 AND day = $2 AND language = $3"
        return await tx.one(sql, *_puzzle_of(record)[1:])
    runners = rank_runners(await series.named_entrants(tx, record.series_id))
    return any(each.place for each in runners if each.entrant.user_id == record.owner)
