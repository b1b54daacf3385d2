"""Checking one snapshot of the database against itself, and against what members were told."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple
from zoneinfo import ZoneInfo

from hangman.engine.game import Game, Status
from hangman.engine.points import answerable, points
from tests.walk.facts import FactReader
from tests.walk.stage import FRIENDS, GROUP_CHAT, STEADY

_COUNTED_MODES = ("shared", "solo", "match", "autoplay", "hosted")
_TOO_LATE = (Status.TIMED_OUT, Status.VOID)
_QUERIES = {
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


class _Snapshot:
    """Queries that all see one moment, whatever the bot is writing meanwhile."""

    def __init__(self, session):
        self._session = session

    async def all(self, sql):
        return [tuple(row) async for batch in self._session.stream(sql) for row in batch]

    async def one(self, sql, row_id):
        return next(iter(await self.all(sql.replace("$1", f"{row_id:d}"))), None)


class Audit:
    def __init__(self, report):
        self._report, self._reader = report, FactReader()
        self.guesses = []
        self.forgotten = set()
        """Who has asked for it since the last audit."""
        self.resets = set()
        """Likewise, the servers."""
        self._erased = set()
        """The games whose results may rightly have been deleted."""
        self.games_seen, self.guesses_found, self.guesses_excused = set(), 0, 0

    async def run(self, db, now):
        """Gives the facts that it checked."""
        async with db.session(write=False) as session:
            snapshot = _Snapshot(session)
            tables = {name: await snapshot.all(sql) for name, sql in _QUERIES.items()}
            facts = await self._reader.read(snapshot, now)
        games = {
            each.id: Stored(each.mode, each.guild_id, each.channel_id, each.active_at, each.game)
            for each in facts.games.values()
        }
        self.games_seen.update(games)
        for game_id, stored in games.items():
            erases = stored.guild in self.resets or (self.forgotten and stored.guild != STEADY)
            if erases and stored.game.over:
                self._erased.add(game_id)
        self._check_totals(tables, now)
        self._check_results(games, tables["results"])
        self._check_guesses(games)
        self.guesses = []
        if not tables["deletions"]:  # else the clock has yet to finish one that a kill cut short
            self.forgotten, self.resets = set(), set()
        return facts

    def _check_totals(self, tables, now):
        zones = defaultdict(
            lambda: UTC, {guild: zone_named(name) for guild, name in tables["zones"]}
        )
        tallies, win_counts, standings, outcomes = Counter(), Counter(), Counter(), set()
        for game_id, user, guild, contest, won, misses, earned, at, tallied in tables["results"]:
            tallies[guild, user, contest, won] += tallied
            if tallied and contest == "bot":
                win_counts[guild, user, misses] += won
                outcomes.add((game_id, guild, won))
            # Outside servers, the friends play only in their chat.
            group = guild or GROUP_CHAT * (user in FRIENDS)
            for period in _periods(datetime.fromtimestamp(at, zones[guild])) if group else ():
                standings[group, period, user] += earned
        tallies.update((guild, 0, "bot", won) for _, guild, won in outcomes if guild)

        kept = Counter()
        for *key, wins, losses in tables["tallies"]:
            kept[*key, 1], kept[*key, 0] = wins, losses
        for key in kept:
            if key[1] == 0 and key[0] != STEADY:  # it outlives the members who made it
                kept[key] = min(kept[key], tallies[key])
        self._compare("tallies", kept, tallies)
        self._compare("win counts", {r[:3]: r[3] for r in tables["win_counts"]}, win_counts)
        self._check_standings(tables, standings, zones, now)

    def _check_standings(self, tables, standings, zones, now):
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
        for game_id, (mode, *_, game) in games.items():
            if mode in _COUNTED_MODES and game.rules.ranked and game_id not in self._erased:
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
            late = games[guess.game_id].game.status in _TOO_LATE
            return late or guess.user in self.forgotten
        # A private series keeps only its latest game, and some last boards do not name theirs.
        return bool(guess.private or self.forgotten) or any(
            each.game.status in _TOO_LATE and each.active_at >= guess.at
            for each in games.values()
            if guess.game_id is None and each.channel == guess.channel
        )


def zone_named(name):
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
