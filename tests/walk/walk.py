"""Members who do anything that Discord lets them, picking from what they can see."""

from collections import Counter, defaultdict, deque

from hangman.engine.game import Status
from hangman.storage import games
from hangman_cogs.components import router
from tests.support import payloads
from tests.support.reading import walk
from tests.walk import typing_in
from tests.walk.audit import Audit, Guess
from tests.walk.stage import CHANNELS, DIRECT, FORGETFUL, INSPECTOR, MANAGER, SPOTS, STEADY, Spot
from tests.walk.watch import Watch, game_in, ids_in

_GUESSES = ("key", "pick", "answer", "typed", "/guess")
_APPETITE = {"key": 1.0, "pick": 0.5, "solve": 0.6, "hint": 0.2, "play": 0.3, "on": 0.4}
_APPETITE |= {"/guess": 0.3, "/hangman start": 0.4, "/hangman-admin settings": 0.15}
_CROWD = range(50, 61)
"""Enough to give a leaderboard and a report a second page."""
_OPENING = ("hangman leaderboard", "hangman-admin report", "hangman survival", "hangman stop")
"""Their replies have buttons that a short walk would seldom come by."""
_SKIPS = (2, 11, 11, 31, 61, 61, 301, 16 * 60, 3600, 5 * 3600)


class Walk:
    def __init__(self, stage):
        self.stage, self.violations = stage, []
        self.watch, self.audit = Watch(self.report), Audit(self.report)
        self.done, self.trail = Counter(), deque(maxlen=12)
        self.unanswered = {}
        """The guesses that are on their way."""
        self._pressed = Counter()
        self._typist = typing_in.Typist(stage)
        stage.intercept = self.watch.inspect

    def report(self, kind, detail):
        self.violations.append(f"{kind}: {detail}")

    def never_done(self):
        return {*(f"/{name}" for name in self.stage.usages()), *router._routes} - set(self.done)

    async def move_in(self):
        stage = self.stage
        for channel, guild in CHANNELS.items():
            manager = Spot(MANAGER, guild, channel)
            if channel % 2:
                await self.slash(manager, "hangman-admin channel", typed=True, daily_post="21:01")
                continue
            lists = {"coined": typing_in.coined_pack(guild), "class": typing_in.class_list()}
            for name, text in lists.items():
                file = stage.attach(f"{name}.txt", text.encode())
                await self.slash(manager, "hangman-admin pack import", name=name, file=file)
        manager = Spot(MANAGER, STEADY, 12)
        homework = await self.slash(manager, "hangman-admin assign", pack="class")
        for user in (*_CROWD, _CROWD[0]):  # one comes back, so that totals are added to
            spot = manager._replace(user=user)
            await self.solve(spot, await self.slash(spot, "hangman start", pack="coined"))
            await self._press(spot, homework, homework.buttons["Start"])
        for command in _OPENING:
            await self.slash(manager, command)
        await self.slash(manager, "hangman start", language="ru")  # its letters are in menus
        # Only an earlier release sent these, and its messages are still about.
        older = {"type": 2, "label": "Next", "custom_id": "hm:page:week:2"}
        stage.add_message(12, {"components": [{"type": 1, "components": [older]}]})
        form = payloads.submission("hm:pack:en:spare", {"entries": typing_in.class_list()})
        await self._act(manager, "pack", 5, form)

    async def step(self, chance):
        spot, roll = chance.choice(SPOTS), chance.random()
        if roll < 0.07 and spot.guild:
            return await self._chat(chance, spot)
        spot, messages = (roll > 0.7 and self._novelty(chance)) or (
            spot,
            self._recent(chance, spot),
        )
        if roll < 0.45 or not (reply := await self._press_any(chance, spot, messages)):
            spot, reply = await self._command(chance, spot)
        while reply and chance.random() < 0.65:
            reply = await self._press_any(chance, spot, [reply])

    def let_time_pass(self, chance):
        self.trail.append(f"{(seconds := chance.choice(_SKIPS))} seconds pass")
        self.stage.skip(seconds)

    async def try_a_channel(self, chance=None):
        """A game can be started and won, at worst after a stop. Without `chance`, in every one."""
        spots = [Spot(INSPECTOR, guild, channel) for channel, guild in CHANNELS.items()] + DIRECT
        for spot in [chance.choice(spots)] if chance else spots:
            for _ in range(10):  # in direct messages, the member's own games come first
                if "```" not in (await self.slash(spot, "hangman stop")).text:
                    break
            # A manager may have blocked the whole of the default pack.
            pack = {"pack": "coined"} if spot.guild else {}
            board = await self.slash(spot, "hangman start", **pack)
            if game_id := game_in(board.body):
                await self.solve(spot, board)
            game = await self._game(game_id)
            if not game or game.status is not Status.WON:
                self.report("stuck", f"{spot} could not start and win a game: {board.text}")

    async def slash(self, spot, command, /, **values):
        return await self._act(spot, f"/{command}", 2, self.stage.slash_data(command, values))

    async def confirm(self, spot, command):
        asked = await self.slash(spot, command)
        for part in list(asked.buttons.values())[:1]:
            await self._press(spot, asked, part)

    async def _command(self, chance, spot):
        usages = self.stage.usages()
        offered = [f"/{name}" for name in usages if spot.guild or "admin" not in name]
        weights = [_weight(each, self.done[each]) for each in offered]
        name = chance.choices(offered, weights)[0].removeprefix("/")
        if "admin" in name and chance.random() < 0.9:
            spot = spot._replace(user=MANAGER)
        if name.endswith("forget"):
            spot = chance.choice([each for each in SPOTS if each.user in FORGETFUL])
        values = self._typist.options(chance, spot, name, usages[name])
        for option in usages[name]:
            if option.get("autocomplete") and chance.random() < 0.15:
                data = self.stage.slash_data(name, {option["name"]: ""}, option["name"])
                await self._act(spot, "suggestions", 4, data)
        data = self.stage.slash_data(name, values)
        return spot, await self._act(spot, f"/{name}", 2, data, chance=chance)

    async def _chat(self, chance, spot):
        shown = filter(None, (game_in(m.body) for m in reversed(self.stage.history(spot)[-5:])))
        game = await self._game(next(shown, None))
        text = self._typist.text(chance, "letter")
        text = game.puzzle.answer if game and chance.random() < 0.3 else text
        self.done["chat"] += 1
        self.trail.append(f"{spot} says {text!r}")
        await self.stage.say(text, **spot._asdict())

    def _recent(self, chance, spot):
        """The latest messages, newest first, and a few that have long scrolled away."""
        history = self.stage.history(spot)
        return history[:-25:-1] + chance.sample(history, min(4, len(history)))

    def _novelty(self, chance):
        """A message with a kind of button that nobody has pressed yet, and one who sees it."""
        found = [
            (spot, [message])
            for message in self.stage.messages[-150:]
            if any(not self._pressed[_kind(part)] for part in _controls(message))
            for spot in SPOTS
            if spot.channel == message.channel and self.stage.sees(spot, message)
        ]
        return found and chance.choice(found)

    async def _press_any(self, chance, spot, messages):
        offered, lags = defaultdict(list), chance.random() < 0.05
        for message in messages:
            for part in _controls(message, lags) if self.stage.sees(spot, message) else ():
                offered[_kind(part)].append((message, part))
        if not offered:
            return None
        weights = [_weight(kind[0], self._pressed[kind]) for kind in offered]
        (controls,) = chance.choices(list(offered.values()), weights)
        if chance.random() < 0.7:
            controls = [control for control in controls if control[0] is controls[0][0]]
        return await self._press(spot, *chance.choice(controls), chance)

    async def _press(self, spot, message, part, chance=None):
        data = {"component_type": part["type"], "custom_id": part["custom_id"]}
        self._pressed[_kind(part)] += 1
        if "options" in part:
            data["values"] = [chance.choice(part["options"])["value"]]
        return await self._act(spot, part["custom_id"].split(":")[1], 3, data, message, chance)

    async def solve(self, spot, board):
        for part in walk(board.body["components"]):
            if part.get("custom_id", "").startswith("hm:solve:"):
                await self._press(spot, board, part)

    async def _act(self, spot, action, kind, data, source=None, chance=None):
        """Send one interaction, and fill in any form that it opens. Gives the reply."""
        call, at = self.stage.interaction(spot, kind, data, source), int(self.stage.now())
        self.done[action] += 1
        self.trail.append(f"{spot} {action} {data.get('options') or data}"[:400])
        if action == "forget":
            self.audit.forgotten.add(spot.user)
        elif action == "reset":
            self.audit.resets.add(spot.guild)
        elif action in _GUESSES:
            self.unanswered[call] = at
            # Noted apart from this task, which a kill cancels.
            call.answered.add_done_callback(lambda _: self._note_answer(call))
        try:
            reply = await self.stage.ask(call)
        except TimeoutError:
            self.report("silence", f"{spot} got no answer to {data}")
            raise
        return await self._fill_in(call, chance) if call.form else reply

    async def _fill_in(self, opened, chance):
        """With no `chance`, it is a Solve form, and is given the answer."""
        form_id, spot = opened.form["custom_id"], opened.spot
        _, action, *arguments = form_id.split(":")
        boxes = [label["component"] for label in opened.form["components"]]
        fields = {box["custom_id"]: box["max_length"] for box in boxes}
        game = await self._game(int(arguments[0])) if action in _GUESSES else None
        values = {"answer": game.puzzle.answer if game else "gone"}
        if chance:
            values = self._typist.form(chance, action, fields, values["answer"])
        values = {name: text[: fields[name]] for name, text in values.items()}
        self.watch.note_typed(spot.user, " ".join(values.values()))
        return await self._act(spot, action, 5, payloads.submission(form_id, values), opened.source)

    def _note_answer(self, call):
        at, reply = self.unanswered.pop(call, None), call.answered.result()
        if at and "```" in reply.text:
            pressed = ids_in({"components": [call.event["data"]]}) if call.source else None
            game_id = int(pressed[0][1]) if pressed else game_in(reply.body)
            user, _, channel = call.spot
            guess = Guess(int(call.event["id"]), user, channel, at, game_id, reply.private)
            self.audit.guesses.append(guess)

    async def _game(self, game_id):
        record = game_id and await self.watch.read(lambda tx: games.by_id(tx, game_id))
        return record.game if record else None


def _controls(message, lags=False):
    """A client that lags still offers what has since been disabled."""
    parts = walk(message.body.get("components"))
    return [part for part in parts if "custom_id" in part and (lags or not part.get("disabled"))]


def _kind(part):
    _, action, *arguments = part["custom_id"].split(":")
    return action, len(arguments)


def _weight(action, times_done):
    """What has seldom been done is likelier, so that a short walk reaches everything."""
    return _APPETITE.get(action, 0.06) + 8 / 16 ** min(times_done, 9)
