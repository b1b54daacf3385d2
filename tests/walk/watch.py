"""Judging each message at the moment when the bot sends it."""

from collections import defaultdict
from datetime import date

import msgspec

from hangman.engine.game import Status, alias
from hangman.engine.text import split_cells
from hangman.languages import LANGUAGES
from hangman.model import calendar
from hangman.play.mode import MODES
from hangman.render.catalogue import catalogue
from hangman.storage import games, series, servers
from hangman.storage.database import Unavailable
from tests.support.loopback import BODY
from tests.support.loopback.records import EPHEMERAL
from tests.support.reading import mask_of, text_of
from tests.walk import limits
from tests.walk.posts import occasion_of, pinged_by
from tests.walk.screen import game_in, ids_in, is_board
from tests.walk.stage import CHANNELS
from tests.walk.typing_in import COINED

_APOLOGIES = {
    catalogue(language)(key)
    for language in LANGUAGES
    for key in ("error.unexpected", "error.database", "error.unknown_command")
}


class Watch:
    def __init__(self, stage, report):
        self._stage, self._report = stage, report
        self.db = None
        self._known = defaultdict(set)
        """The coined words that each member has typed or rightly seen. None is the public."""

    async def read(self, work):
        """None once the database has been let go, as it is just before a kill."""
        db = self.db
        try:
            return db and await db.read(work)
        except Unavailable:
            if self.db is db:
                raise
            return None

    def note_typed(self, user, text):
        self._known[user].update(found[0] for found in COINED.finditer(text.lower()))

    async def inspect(self, request, call):
        try:
            await self._inspect(request, call)
        except Exception as error:  # the bot would only get a 500, and try again
            self._report("unchecked", repr(error))

    async def _inspect(self, request, call):
        sent = request[BODY]
        body = sent.get("data") or {} if request.path.endswith("/callback") else sent
        reader, text = _reader(request, call, body), text_of(body)
        self._check_wording(request, call, body, text)
        if _reaches_nobody(request, call):
            return
        if call and text:
            call.shown.append(body)
        guild = call.guild if call else CHANNELS.get(int(request.match_info["channel"]), 0)
        async for leak in self._leaks(body, text, reader, guild):
            sent_for = call and (call.spot, call.event["data"], f"deferred: {call.deferred}")
            self._report("secret", f"{leak}, by {request.method} for {sent_for}, in {text}")

    def _check_wording(self, request, call, body, text):
        for passed in limits.passed_by(body):
            self._report("limit", f"{passed} in {body}")
        if any(apology in text for apology in _APOLOGIES):
            self._report("apology", f"{text} for {call and call.event['data']}")
        is_scheduled = not call and request.method == "POST" and occasion_of(body)
        if pinged_by(body) and not is_scheduled:
            self._report("ping", f"{pinged_by(body)} in {text}")

    async def _leaks(self, body, text, reader, guild):
        async def is_secret(tx, word):
            if day := await _day_of(tx, word):
                zone = (await servers.settings(tx, guild)).timezone
                today = calendar.today(int(self._stage.host_time()), zone)
                # The zone may have changed while a post was on its way. Its timing is judged apart.
                posted_for = occasion_of(body) if "nonce" in body else None
                is_past = day < str(posted_for if isinstance(posted_for, date) else today)
                is_out = is_past or await _was_shown(tx, word, reader)
                return not (is_out or await _is_about_the_deleted(tx, body))
            return await _is_secret(tx, word, reader, body)

        # A mask spaces its letters out.
        squashed = msgspec.json.encode(body).decode().replace("\\n", "").lower()
        words = {found[0] for found in COINED.finditer("".join(filter(str.isalpha, squashed)))}
        for word in words - self._known[None] - self._known[reader]:
            if secret := await self.read(lambda tx, word=word: is_secret(tx, word)):
                yield f"{word} shown to {reader or 'all'}"
            elif secret is not None:
                self._known[reader].add(word)
        if is_board(body):
            game_id = game_in(body)
            record = await self.read(lambda tx: games.by_id(tx, game_id))
            if record and (fault := _fault_of_board(record, text, reader)):
                yield fault


def _reaches_nobody(request, call):
    """An edit by a token that has expired, was never answered, or whose message has gone."""
    edits = call and request.method == "PATCH"
    return edits and (call.expired or not call.original or call.original.deleted)


def _reader(request, call, body):
    """The one member who will see a message, or None if the channel will."""
    if call is None:
        return None
    kind = request[BODY].get("type")
    if kind == 7:
        private = call.source.private
    elif request.method != "POST":
        private = call.original and call.original.private
    elif call.deferred and call.original is not call.source and not call.original.deleted:
        # A follow-up fills in the "thinking" message, whatever its own flags say.
        private = call.original.private or (call.answered.done() and _is_private(call, body))
    else:
        private = kind in (8, 9) or _is_private(call, body)
    return call.spot.user if private else None


def _is_private(call, body):
    return call.forced_private or body.get("flags", 0) & EPHEMERAL


def _fault_of_board(record, text, reader):
    game, puzzle = record.game, record.game.puzzle
    if MODES[record.mode].private and reader != record.owner:
        return f"a private board shown to {reader or 'all'}"
    if game.over:  # the search for its answer covers it
        return None
    hidden = set(puzzle.alphabet.fold(puzzle.answer)) - set(game.tries)
    for cell in split_cells(mask_of(text)) if "```" in text else ():
        if (keys := set(puzzle.alphabet.fold(cell))) and keys <= hidden:
            return f"the unguessed letter {cell}"
    # A short clue may be a word of the board's own.
    if len(puzzle.clue) > 20 and puzzle.clue in text and not _has_clue(game, reader):
        return "an untaken clue"
    return None


def _has_clue(game, reader):
    return game.clue_open or bool(reader and {reader, alias(reader)} & set(game.hints))


async def _day_of(tx, word):
    row = await tx.one("SELECT day FROM daily_puzzles WHERE puzzle LIKE $1", f"%{word}%")
    return row and row[0]


async def _holding(tx, table, by_id, word):
    rows = await tx.all(f"SELECT id FROM {table} WHERE LOWER(setup) LIKE $1", f"%{word}%")
    return list(filter(None, [await by_id(tx, row[0]) for row in rows]))


async def _was_shown(tx, word, reader):
    """Whether a game that this reader can watch has rightly shown a word."""
    for record in await _holding(tx, "games", games.by_id, word):
        game = record.game
        # A manager may have had the list read with its columns the other way round.
        is_clue = word not in game.puzzle.answer.lower()
        # A racer who missed a word learns it only with everyone else.
        is_out = game.status is Status.WON if record.mode == "race" else game.over
        watches = not MODES[record.mode].private or record.owner == reader
        if watches and (is_out or (is_clue and (game.over or _has_clue(game, reader)))):
            return True
    return False


async def _is_secret(tx, word, reader, body):
    """Whether a live game or race holds a word that nothing else has shown to this reader."""
    held = await _holding(tx, "series", series.by_id, word)
    # A teacher's report lists an assignment's words.
    is_out = any(s.ended if s.mode == "race" else reader and s.mode == "assignment" for s in held)
    if is_out or await _was_shown(tx, word, reader):
        return False
    live = any(not each.ended for each in held if each.mode in ("race", "match"))
    live |= any(not each.game.over for each in await _holding(tx, "games", games.by_id, word))
    return live and not await _is_about_the_deleted(tx, body)


async def _is_about_the_deleted(tx, body):
    """Then what gave it the right to a word has gone, and another game has drawn the same one."""
    if game_id := game_in(body):
        return not await games.by_id(tx, game_id)
    races = [int(each[1]) for each in ids_in(body) if each[0] == "again"]
    return bool(races) and not await series.by_id(tx, races[0])
