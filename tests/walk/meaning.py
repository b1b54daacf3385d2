"""An action touches only the game that its member meant.

What they meant is judged from what they did and were shown, and never by the bot's own rule.
"""

from collections import defaultdict
from typing import NamedTuple

from hangman.languages import LANGUAGES
from hangman.render.catalogue import catalogue
from tests.support.reading import text_of
from tests.walk.screen import controls_of, game_in, is_board, words_of

_ALSO_FOR_A_RACE = ("/hangman stop", "/hangman board", "stop", "board")
_WITHOUT_A_BOARD = ("/guess", "chat", *_ALSO_FOR_A_RACE)
_LEFT_AFTER_SECONDS = 15 * 60
_NEXT, _NOTHING_PLAYED = (
    {catalogue(language)(key) for language in LANGUAGES} for key in ("button.next", "game.none")
)


class Deed(NamedTuple):
    """One thing that a member did."""

    spot: tuple
    action: str
    id: int
    named: frozenset = frozenset()
    """The numbers in the id of the control that they used."""
    shown: tuple = ()
    """The bodies that were sent in reply."""
    said: str = ""
    """In chat."""


class _Look(NamedTuple):
    """The game that a member last opened or played in a channel."""

    game_id: int
    action_id: int
    at: int
    offers_next: bool


class Meaning:
    def __init__(self, report):
        self._report = report
        self._last, self._opened = {}, defaultdict(set)
        self.certain = 0
        """How many actions without a board could mean one game alone, of several."""

    def judge(self, deed, before, after):
        if deed.action in _WITHOUT_A_BOARD:
            meant = self._meant(deed, before)
            self._check_reply(deed, before, meant)
        else:
            meant = deed.named
        meant = {*meant, *_run_ids(before, meant), *_making_room(deed, before, after)}
        if deed.action == "forget":
            meant.update(_own(deed.spot.user, before))
        still_open = {series.id for series in after.open_series()}
        ended = {series.id for series in before.open_series()} - still_open
        for series_id in ended - meant:
            self._report("meaning", f"{deed[:2]} ended the {before.series[series_id].mode}")
        for record in _touched(before, after):
            goes_with_series = record.series_id in meant and record.series_id not in still_open
            if record.id not in meant and not (record.series_id and goes_with_series):
                saw = self._last.get(deed.spot)
                self._report(
                    "meaning", f"{deed[:2]} touched {record.mode} {record.id}, after {saw}"
                )
        self._note(deed, after)

    def _meant(self, deed, facts):
        """The ids of the games, or of the race, that the member may have had in mind."""
        spot, look = deed.spot, self._in_view(deed.spot, facts)
        own, shared = _games_at(spot, facts)
        answered = {each for each in shared if facts.games[each].game.puzzle.answer == deed.said}
        race = _race_in(spot.channel, facts) if deed.action in _ALSO_FOR_A_RACE else None
        if look:
            self.certain += sum(not facts.games[each].game.over for each in own | shared) > 1
            later_race = [race.id] if race and race.id > look.action_id else []
            return {look.game_id, *later_race, *answered}
        if race:
            return {race.id, *own, *(shared & self._opened[spot])}
        return own | shared

    def _in_view(self, spot, facts):
        """What they last opened or played, if that was just now and it is still going on."""
        look = self._last.get(spot)
        record = look and facts.games.get(look.game_id)
        if not record or not 0 <= facts.now - look.at < _LEFT_AFTER_SECONDS:
            return None
        series = facts.series.get(record.series_id)
        between_puzzles = look.offers_next and series and not series.ended
        return look if between_puzzles or not record.game.over else None

    def _check_reply(self, deed, facts, meant):
        for body in deed.shown[:1]:
            if is_board(body) and game_in(body) not in meant:
                self._report("meaning", f"{deed[:2]} showed another game: {text_of(body)}")
            is_racing = deed.action in _ALSO_FOR_A_RACE and _race_in(deed.spot.channel, facts)
            says_none = any(line in text_of(body) for line in _NOTHING_PLAYED)
            if says_none and (is_racing or self._in_view(deed.spot, facts)):
                self._report("meaning", f"{deed[:2]} was told that nothing is being played")

    def _note(self, deed, facts):
        spot = deed.spot
        if deed.action == "forget":
            self._last = {at: look for at, look in self._last.items() if at.user != spot.user}
        board = next((body for body in deed.shown if is_board(body)), {})
        game_id = game_in(board)
        if deed.action == "words":  # a plain copy need not have a button
            game_id = next((each for each in deed.named if each in facts.games), None)
        for record in facts.games.values():
            if record.game.moves and record.game.moves[-1].action_id == deed.id:
                game_id = record.id
        if game_id:
            if facts.games.get(game_id) and facts.games[game_id].owner:  # it moves with its owner
                self._last = {at: k for at, k in self._last.items() if k.game_id != game_id}
            self._last[spot] = _Look(game_id, deed.id, facts.now, _offers_next(board))
            self._opened[spot].add(game_id)


def _games_at(spot, facts):
    """The ids of the member's own games in a channel, and of the channel's."""
    here = [each for each in facts.games.values() if each.channel_id == spot.channel]
    own = {each.id for each in here if each.owner == spot.user}
    return own, {each.id for each in here if each.seat and not each.owner}


def _offers_next(board):
    return any(words_of(c)[0] == "on" and c["label"] in _NEXT for c in controls_of(board))


def _race_in(channel, facts):
    running = (each for each in facts.open_series() if each.mode == "race" and each.deadline)
    return next((each for each in running if each.channel_id == channel), None)


def _run_ids(facts, game_ids):
    """A match or a member's run ends with its game. What a whole channel has joined does not."""
    records = (facts.games[each] for each in game_ids if each in facts.games)
    return {each.series_id for each in records if each.mode not in ("race", "assignment")}


def _touched(before, after):
    """The live games that were played, ended or deleted."""

    def played(record):
        return record and (len(record.game.moves), len(record.game.hints), record.game.status)

    live = (record for record in before.games.values() if not record.game.over)
    return [record for record in live if played(record) != played(after.games.get(record.id))]


def _own(user, facts):
    """The ids of what may go with a member who is forgotten."""
    for record in facts.games.values():
        if user in (record.owner, record.game.starter):
            yield from (record.id, record.series_id * (record.mode != "race"))
    off_servers = (each for each in facts.open_series() if not each.guild_id)
    yield from (each.id for each in off_servers if each.starter == user)


def _making_room(deed, before, after):
    """The ids of whatever a new game rightly replaces."""
    # A game that nobody else could be shown is taken back at once.
    new, was_dealt = after.games.get(deed.id), deed.id in map(game_in, deed.shown)
    # Switching autoplay on has the clock deal at once.
    dealt = (r for r in after.games.values() if r.mode == "autoplay" and r.id not in before.games)
    new = new or next(dealt, None)
    for record in before.games.values() if new or was_dealt else ():
        if record.seat == (new.seat if new else f"channel:{deed.spot.channel}"):
            is_left = abs(before.now - record.active_at) >= _LEFT_AFTER_SECONDS
            is_spare = record.mode == "autoplay" and not record.game.moves
            # A pupil's word goes if it has been blocked, and a learner may change lists.
            if is_left or is_spare or record.mode in ("assignment", "study"):
                yield from (record.id, *_run_ids(before, [record.id]))
