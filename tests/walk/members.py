"""Acting as a member: sending each interaction, and keeping what the checks need of it."""

import os
import re
from collections import Counter, defaultdict, deque
from datetime import UTC, datetime

from hangman.storage import games
from hangman_cogs.components import router
from tests.support import payloads
from tests.walk import typing_in
from tests.walk.audit import Audit, Guess
from tests.walk.meaning import Deed
from tests.walk.posts import Posts
from tests.walk.ranks import Ranks
from tests.walk.screen import controls_of, game_in, is_board, words_of
from tests.walk.watch import Watch

_GUESSES = ("key", "pick", "answer", "typed", "/guess")


class Members:
    def __init__(self, stage):
        self.stage, self.violations = stage, []
        self.watch, self.audit = Watch(stage, self.report), Audit(self.report)
        self.posts, self.ranks = Posts(stage, self.report), Ranks(self.report)
        self.referee = None
        """Set only where members act one at a time."""
        self.done, self.trail = Counter(), deque(maxlen=int(os.environ.get("WALK_TRAIL", 20)))
        self.unanswered = {}
        """The guesses that are on their way."""
        self._pressed, self._typist = Counter(), typing_in.Typist(stage)
        self._open_forms, self._ways_in = [], defaultdict(dict)
        stage.intercept = self.watch.inspect

    def report(self, kind, detail):
        self.violations.append(f"{kind}: {detail}")

    def note(self, what):
        self.trail.append(f"{datetime.fromtimestamp(self.stage.host_time(), UTC):%a %X} {what}")

    def commands_never_run(self):
        return {f"/{name}" for name in self.stage.usages()} - set(self.done)

    def never_done(self):
        return self.commands_never_run() | (set(router._routes) - set(self.done))

    async def slash(self, spot, command, /, **values):
        return await self._act(spot, f"/{command}", 2, self.stage.slash_data(command, values))

    async def confirm(self, spot, command):
        asked = await self.slash(spot, command)
        for part in list(asked.buttons.values())[:1]:
            await self._press(spot, asked, part)

    async def solve(self, spot, board):
        for control in controls_of(board.body):
            if words_of(control)[0] == "solve":
                await self._press(spot, board, control)

    async def guess(self, spot, board, letter, chance):
        """Mostly by its key, and otherwise by command."""
        key = board.buttons.get(letter.upper())
        if key and chance.random() < 0.7:
            await self._press(spot, board, key)
        else:
            await self.slash(spot, "guess", letter=letter)

    async def _press(self, spot, message, part, chance=None):
        data = {"component_type": part["type"], "custom_id": part["custom_id"]}
        self._pressed[kind_of(part)] += 1
        if part["type"] != 2:
            data["values"] = self._typist.picks(chance, spot, part, data)
        # A menu's option may stand for a button, whose id it then has as its value.
        stands_for = words_of({"custom_id": "".join(data.get("values", ())[:1])})[0]
        return await self._act(spot, stands_for or words_of(part)[0], 3, data, message, chance)

    async def _act(self, spot, action, kind, data, source=None, chance=None):
        """Send one interaction, and fill in any form that it opens. Gives the reply."""
        if self.referee:
            await self.referee.before_deed()
        call = self.stage.interaction(spot, kind, data, source)
        self._note_sent(call, action)
        try:
            reply = await self.stage.ask(call)
        except TimeoutError:
            self.report("silence", f"{spot} got no answer to {data}")
            raise
        if reply and kind != 4:
            self.trail.append(f"    {reply.text[-90:]!r}")
        if self.referee:
            named = re.findall(r"\d+", f"{data.get('custom_id')} {data.get('values')}")
            deed = Deed(spot, action, int(call.event["id"]), frozenset(map(int, named)), call.shown)
            await self.referee.after_deed(deed)
        if action in ("play", "daily", "/hangman daily"):
            self._ways_in[spot.user][str(data)] = spot, action, kind, data, source
        if call.form and chance and chance.random() < 0.1:
            self._open_forms.append(call)
            return None
        return await self._fill_in(call, chance) if call.form else reply

    def _note_sent(self, call, action):
        spot, data = call.spot, call.event["data"]
        self.done[action] += 1
        self.note(f"{spot.user} in {spot.channel}: {action} {_given(data)}"[:300])
        if action == "forget":
            self.audit.forgotten.add(spot.user)
        elif action == "reset":
            self.audit.resets.add(spot.guild)
        elif action in _GUESSES:
            self.unanswered[call] = int(self.stage.host_time())
            # Noted apart from this task, which a kill cancels.
            call.answered.add_done_callback(lambda _: self._note_answer(call))

    async def _fill_in(self, opened, chance):
        """With no `chance`, it is a Solve form, and is given the answer."""
        form, spot = opened.form, opened.spot
        action, *arguments = words_of(form)
        game = await self._game(int(arguments[0])) if action in _GUESSES else None
        answer = game.puzzle.answer if game else "gone"
        if chance:
            data = self._typist.form(chance, spot, form, answer)
        else:
            data = payloads.submission(form["custom_id"], {"answer": answer})
        self.watch.note_typed(spot.user, str(data))
        return await self._act(spot, action, 5, data, opened.source, chance)

    def _note_answer(self, call):
        at, reply = self.unanswered.pop(call, None), call.answered.result()
        if at and (is_board(reply.body) or "```" in reply.text):
            game_id = int(words_of(call.event["data"])[1]) if call.source else game_in(reply.body)
            user, _, channel = call.spot
            guess = Guess(int(call.event["id"]), user, channel, at, game_id, reply.private)
            self.audit.guesses.append(guess)

    async def _game(self, game_id):
        record = game_id and await self.watch.read(lambda tx: games.by_id(tx, game_id))
        return record.game if record else None


def _given(data):
    """What an interaction says, in short."""
    if "custom_id" in data:
        fields = [each["component"] for each in data.get("components", ())]
        filled = [field.get("value", field.get("values")) for field in fields]
        return [*words_of(data)[1:], *data.get("values", ()), *filled]
    options = data.get("options", ())
    if options and "value" not in options[0]:
        return _given(options[0])
    return {option["name"]: option["value"] for option in options}


def kind_of(part):
    """Controls of one kind differ only in the numbers and letters of their ids."""
    action, *arguments = words_of(part)
    words = (each for each in arguments if each.isidentifier() and len(each) > 2)
    return action, len(arguments), *words
