"""Checking one snapshot of the database against itself, and against what members were told."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple
from zoneinfo import ZoneInfo

from hangman.engine.game import Game, Status
from hangman.engine.points import answerable, points
from hangman.storage import codec
from tests.walk.stage import STEADY

_COUNTED_MODES = ("shared", "solo", "match", "autoplay", "hosted")
_QUERIES = {
    "games": "SELECT id, mode, guild_id, channel_id, active_at, setup, progress FROM games",
    "results": "SELECT game_id, user_id, guild_id, mode, won, misses, points, at, tallied"
    " FROM results",
    "tallies": "SELECT guild_id, user_id, mode, wins, losses FROM tallies",
    "win_counts": "SELECT guild_id, user_id, misses, wins FROM win_counts",
    "standings": "SELECT guild_id, period, user_id, points FROM standings",
    "deletions": "SELECT 1 FROM timers WHERE kind IN ('forget', 'reset_scores')",
    "zones": "SELECT guild_id, timezone FROM settings",
}


class Guess(NamedTuple):
    """One that was answered with a board."""

    action_id: int
    user: int
    channel: int
    at: int
    game_id: int | None
    private: bool


class Stored(NamedTuple):
    mode: str
    guild: int
    channel: int
    active_at: int
    game: Game


class Audit:
    def __init__(self, report):
        self._report = report
        self.guesses = []
        self.forgotten = set()
        """Who has asked for it since the last audit."""
        self.resets = set()
        """Likewise, the servers."""
        self._erased_until = defaultdict(int)
        self.games_seen, self.guesses_found, self.guesses_excused = set(), 0, 0

    async def run(self, db, now):
        async with db.session(write=False) as session:
            tables = {
                name: [tuple(row) async for batch in session.stream(sql) for row in batch]
                for name, sql in _QUERIES.items()
            }
        games = {
            game_id: Stored(*place, codec.game_from(codec.load(setup), codec.load(progress)))
            for game_id, *place, setup, progress in tables["games"]
        }
        self.games_seen.update(games)
        for guild in {stored.guild for stored in games.values()}:
            if guild in self.resets or (self.forgotten and guild != STEADY):
                self._erased_until[guild] = now
        self._check_totals(tables, now)
        self._check_results(games, tables["results"])
        self._check_guesses(games)
        self.guesses = []
        if not tables["deletions"]:  # else the clock has yet to finish one that a kill cut short
            self.forgotten, self.resets = set(), set()

    def _check_totals(self, tables, now):
        zones = defaultdict(lambda: UTC, {guild: _zone(name) for guild, name in tables["zones"]})
        tallies, win_counts, standings, outcomes = Counter(), Counter(), Counter(), set()
        for game_id, user, guild, contest, won, misses, earned, at, tallied in tables["results"]:
            tallies[guild, user, contest, won] += tallied
            if tallied and contest == "bot":
                win_counts[guild, user, misses] += won
                outcomes.add((game_id, guild, won))
            for period in _periods(datetime.fromtimestamp(at, zones[guild])) if guild else ():
                standings[guild, period, user] += earned
        tallies.update((guild, 0, "bot", won) for _, guild, won in outcomes if guild)

        kept = Counter()
        for *key, wins, losses in tables["tallies"]:
            kept[*key, 1], kept[*key, 0] = wins, losses
        for key in kept:
            if key[1] == 0 and key[0] != STEADY:  # it outlives the members who made it
                kept[key] = min(kept[key], tallies[key])
        self._compare("tallies", kept, tallies)
        self._compare("win counts", {r[:3]: r[3] for r in tables["win_counts"]}, win_counts)

        def on_show(totals):
            shown = {
                guild: _on_show(datetime.fromtimestamp(now, zones[guild])) for guild, *_ in totals
            }
            return {key: total for key, total in totals.items() if key[1] in shown[key[0]]}

        kept = {row[:3]: row[3] for row in tables["standings"]}
        self._compare("standings", on_show(kept), on_show(standings))

    def _compare(self, name, kept, due):
        for key in kept.keys() | due.keys():
            if (has := kept.get(key, 0)) != (owed := due.get(key, 0)):
                self._report("totals", f"{name} {key} hold {has}, but the results give {owed}")

    def _check_results(self, games, results):
        scored = set()
        for game_id, user, _, contest, won, _, earned, *_ in results:
            scored.add((game_id, user))
            if game_id in games and contest in ("bot", "hosted"):
                game = games[game_id].game
                # An answer that earned points lately earns none.
                agrees = won == (game.status is Status.WON) and earned in (0, points(game)[user])
                if not (game.over and agrees):
                    self._report("totals", f"the result of {user} is not that of game {game_id}")
        for game_id, (mode, guild, _, active_at, game) in games.items():
            if mode in _COUNTED_MODES and active_at > self._erased_until[guild]:
                for user in answerable(game):
                    if (game_id, user) not in scored:
                        self._report("totals", f"game {game_id} gave {user} no result")

    def _check_guesses(self, games):
        made = Counter(move.action_id for stored in games.values() for move in stored.game.moves)
        for action_id, times in made.items():
            if action_id and times > 1:
                self._report("guess", f"{action_id} was played {times} times")
        for guess in self.guesses:
            if made[guess.action_id]:
                self.guesses_found += 1
            elif self._is_excused(guess, games):
                self.guesses_excused += 1
            else:
                self._report("guess", f"{guess} was answered and then lost")

    def _is_excused(self, guess, games):
        """It came too late, its member was forgotten, or its game has rightly been deleted."""
        if guess.game_id in games:
            late = games[guess.game_id].game.status is Status.TIMED_OUT
            return late or guess.user in self.forgotten
        # A private series keeps only its latest game, and some last boards do not name theirs.
        return bool(guess.private or self.forgotten) or any(
            each.game.status is Status.TIMED_OUT and each.active_at >= guess.at
            for each in games.values()
            if guess.game_id is None and each.channel == guess.channel
        )


def _zone(name):
    if name.startswith("UTC") and name != "UTC":
        return timezone(datetime.strptime(name, "UTC%z").utcoffset())
    return ZoneInfo(name)


def _periods(moment):
    return {"all", f"{moment:%G-W%V}", f"{moment:%Y-%m}"}


def _on_show(moment):
    """The periods that a leaderboard can be asked for, and those that are about to begin."""
    last_month = moment.replace(day=1) - timedelta(days=1)
    around = (moment - timedelta(days=7), moment, moment + timedelta(days=2))
    return {f"{last_month:%Y-%m}"}.union(*map(_periods, around))
