"""Members who do anything that Discord lets them, picking from what they can see."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

from hangman.engine.game import Status
from hangman.storage import daily, packs, servers
from hangman.words.puzzles import make_puzzle
from tests.walk import typing_in
from tests.walk.audit import zone_named
from tests.walk.meaning import Deed
from tests.walk.members import Members, kind_of
from tests.walk.screen import controls_of, game_in, is_board, words_of
from tests.walk.stage import (
    CHANNELS,
    DIRECT,
    FORGETFUL,
    HOME,
    INSPECTOR,
    MANAGER,
    OPENS_AT,
    SPOTS,
    Spot,
)

_PLAYING = {"key": 0.6, "pick": 0.5, "solve": 0.8, "hint": 0.2, "play": 1.5, "on": 0.8}
_PLAYING |= {"daily": 0.4, "next": 0.4, "rematch": 0.1, "again": 0.2, "end": 0.1, "swap": 0.3}
_PLAYING |= {"/hangman race": 0.6, "/hangman daily": 0.3, "/hangman survival": 0.3}
_PLAYING |= {"/hangman start": 0.3, "/hangman match": 0.2, "/hangman host": 0.1}
_PLAYING |= {"/hangman-admin settings": 0.2, "/hangman-admin channel": 0.2}
"""How likely each is among the actions that half of all steps keep to. The rest try anything."""
_WITHOUT_A_BOARD = ("guess", "guess", "hangman stop", "hangman stop", "hangman board", None, None)
_AT_HOME = [spot for spot in SPOTS if spot.channel == HOME]
_MANAGER_AT_HOME = Spot(MANAGER, CHANNELS[HOME], HOME)
_CROWD = range(50, 61)
"""Enough to give a leaderboard and a report a second page."""


class Walk(Members):
    _spot = _AT_HOME[0]
    """Who acted last, and may well go on."""

    async def move_in(self):
        await self.watch.db.transact(_coin_daily_puzzles, 0)
        for guild, channel in {guild: channel for channel, guild in CHANNELS.items()}.items():
            await self._add_pack(Spot(MANAGER, guild, channel), "class", typing_in.CLASS_LIST)
        await self.set_up(daily_post="21:01", game_night="sun 21:11")
        homework = await self.slash(_MANAGER_AT_HOME, "hangman-admin assign", pack="class", days=2)
        for spot in (_MANAGER_AT_HOME._replace(user=user) for user in _CROWD):
            await self.solve(spot, await self.slash(spot, "hangman daily"))
            await self._press(spot, homework, homework.buttons["Start"])

    async def set_up(self, **schedule):
        """Turn everything on, with coined words. A walk soon wanders away from that."""
        for guild, channel in {guild: channel for channel, guild in CHANNELS.items()}.items():
            manager = Spot(MANAGER, guild, channel)
            await self.slash(manager, "hangman-admin settings", language="en")
            pack = await self.watch.read(lambda tx, guild=guild: packs.named(tx, guild, "coined"))
            if not pack or pack.size != typing_in.PACK_SIZE:
                await self._add_pack(manager, "coined", typing_in.coined_pack(guild))
            await self.slash(manager, "hangman-admin settings", pack="coined")
        settings = {"typed": True, "autoplay": True, "pack": "coined", "language": "en"}
        settings |= {"ping_role": _MANAGER_AT_HOME.guild + 1, **schedule}
        await self.slash(_MANAGER_AT_HOME, "hangman-admin channel", **settings)

    async def step(self, chance):
        """A member does something, and perhaps goes on from the reply."""
        if chance.random() < 0.6:
            self._spot = chance.choice(_AT_HOME if chance.random() < 0.8 else SPOTS)
        spot, roll = self._spot, chance.random()
        if roll < 0.04:
            await self._start_over(chance)
        elif roll < 0.06:
            await self._schedule_soon(chance)
        elif roll < 0.09 and self._open_forms:
            await self._fill_in(self._open_forms.pop(0), chance)
        elif roll < 0.2:
            await self._without_a_board(chance, spot)
        else:
            explores = roll > 0.6
            await self._go_on(chance, *await self._begin(chance, spot, explores), explores)

    async def _begin(self, chance, spot, explores):
        """Gives who acted, and the reply."""
        novelty = explores and chance.random() < 0.5 and self._novelty(chance)
        spot, messages = novelty or (spot, self._recent(chance, spot))
        presses = novelty or chance.random() < 0.5
        if presses and (reply := await self._press_any(chance, spot, messages, explores)):
            return spot, reply
        return await self._command(chance, spot, explores)

    async def _go_on(self, chance, spot, reply, explores):
        while reply and chance.random() < 0.75:
            if is_board(reply.body) and chance.random() < 0.3:
                shown = await self._without_a_board(chance, spot)
                reply = shown if shown and is_board(shown.body) else reply
            else:
                reply = await self._press_any(chance, spot, [reply], explores)

    async def _without_a_board(self, chance, spot):
        """What leaves it to the bot to tell which game is meant."""
        if command := chance.choice(_WITHOUT_A_BOARD if spot.guild else _WITHOUT_A_BOARD[:-2]):
            values = self._typist.options(chance, spot, command, self.stage.usages()[command])
            return await self.slash(spot, command, **values)
        return await self._chat(chance, spot)

    async def try_a_channel(self, chance=None):
        """A game can be started and won, at worst after a stop. Without `chance`, in every one."""
        spots = [Spot(INSPECTOR, guild, channel) for channel, guild in CHANNELS.items()]
        # The clock may yet finish a `forget` that a kill cut short, and delete their new game.
        spots += [spot for spot in DIRECT if spot.user not in self.audit.forgotten]
        for spot in [chance.choice(spots)] if chance else spots:
            for _ in range(10):  # a race, or the member's own games, may come first
                stopped = await self.slash(spot, "hangman stop")
                if stopped.private and "content" in stopped.body:
                    break
            # A manager may have blocked or deleted the whole of the default pack.
            board = await self.slash(spot, "hangman start", pack="animals", language="en")
            if "still going" in board.text:  # stop had stopped at a pause in their own series
                await self.slash(spot, "hangman stop")
                board = await self.slash(spot, "hangman start", pack="animals", language="en")
            if game_id := game_in(board.body):
                await self.solve(spot, board)
            game = await self._game(game_id)
            if not game or game.status is not Status.WON:
                self.report("stuck", f"{spot} could not start and win a game: {board.text}")

    async def _add_pack(self, manager, name, text):
        self.watch.note_typed(MANAGER, text)
        file = self.stage.attach(f"{name}.txt", text.encode())
        preview = await self.slash(manager, "hangman-admin pack import", name=name, file=file)
        for control in controls_of(preview.body):
            if words_of(control)[0] == "list_save":
                await self._press(manager, preview, control)

    async def _command(self, chance, spot, explores):
        usages = self.stage.usages()
        offered = [f"/{name}" for name in usages if spot.guild or "admin" not in name]
        weights = [_weight(each, self.done[each], explores) for each in offered]
        name = chance.choices(offered, weights)[0].removeprefix("/")
        if "admin" in name and chance.random() < 0.9:
            spot = spot._replace(user=MANAGER)
        values = self._typist.options(chance, spot, name, usages[name])
        if name.endswith(" block") and chance.random() < 0.5:
            values["word"] = await self._answer_in_sight(spot) or values["word"]
            self.watch.note_typed(spot.user, values["word"])
        for option in usages[name]:
            if option.get("autocomplete") and chance.random() < 0.15:
                data = self.stage.slash_data(name, {option["name"]: ""}, option["name"])
                await self._act(spot, "suggestions", 4, data)
        data = self.stage.slash_data(name, values)
        return spot, await self._act(spot, f"/{name}", 2, data, chance=chance)

    async def _start_over(self, chance):
        """A member asks to be forgotten, and goes back into what they were playing."""
        spot = chance.choice([each for each in _AT_HOME if each.user in FORGETFUL])
        ways_in = list(self._ways_in.pop(spot.user, {}).values())
        await self.confirm(spot, "hangman forget")
        for there, *deed in ways_in[-3:]:
            if (board := await self._act(there, *deed, chance)) and chance.random() < 0.7:
                await self.solve(there, board)

    async def _schedule_soon(self, chance):
        """The manager moves a post to a few minutes from now, often on a day that has had it."""
        settings = await self.watch.read(lambda tx: servers.settings(tx, _MANAGER_AT_HOME.guild))
        at = self.stage.host_time() + chance.choice((60, 300, 700))
        local = datetime.fromtimestamp(at, zone_named(settings.timezone if settings else "UTC"))
        name, form = chance.choice((("daily_post", "%H:%M"), ("game_night", "%A %H:%M")))
        await self.slash(_MANAGER_AT_HOME, "hangman-admin channel", **{name: f"{local:{form}}"})

    async def _chat(self, chance, spot):
        text = self._typist.text(chance, "letter")
        if chance.random() < 0.3 and (answer := await self._answer_in_sight(spot)):
            self.watch.note_typed(None, text := answer)
        self.done["chat"] += 1
        if self.referee:
            await self.referee.before_deed()
        self.note(f"{spot} says {text!r}")
        message_id = await self.stage.say(text, **spot._asdict())
        if self.referee:
            await self.referee.after_deed(Deed(spot, "chat", message_id, said=text))

    async def _answer_in_sight(self, spot):
        seen = [m for m in self.stage.history(spot)[:-12:-1] if self.stage.sees(spot, m)]
        game = await self._game(next(filter(None, (game_in(m.body) for m in seen)), None))
        return game and game.puzzle.answer

    def _recent(self, chance, spot):
        """The latest messages, newest first, and a few that have long scrolled away."""
        history = [each for each in self.stage.history(spot)[-300:] if self.stage.sees(spot, each)]
        return history[:-15:-1] + chance.sample(history, min(3, len(history)))

    def _novelty(self, chance):
        """A message with a kind of control that nobody has used yet, and one who sees it."""
        found = [
            (spot, [message])
            for message in self.stage.messages[-100:]
            if any(not self._pressed[kind_of(part)] for part in controls_of(message.body))
            for spot in SPOTS
            if spot.channel == message.channel and self.stage.sees(spot, message)
        ]
        return found and chance.choice(found)

    async def _press_any(self, chance, spot, messages, explores):
        # A client that lags still offers what has since been disabled.
        offered, lags = defaultdict(list), chance.random() < 0.05
        for message in (each for each in messages if self.stage.sees(spot, each)):
            for part in controls_of(message.body, disabled_too=lags):
                if words_of(part)[0] != "forget" or spot.user in FORGETFUL:
                    offered[kind_of(part)].append((message, part))
        if not offered:
            return None
        weights = [_weight(kind[0], self._pressed[kind], explores) for kind in offered]
        (controls,) = chance.choices(list(offered.values()), weights)
        if chance.random() < 0.7:
            controls = [control for control in controls if control[0] is controls[0][0]]
        return await self._press(spot, *chance.choice(controls), chance)


async def _coin_daily_puzzles(tx):
    first = datetime.fromtimestamp(OPENS_AT, UTC).date() - timedelta(days=32)
    for days, stem in enumerate(typing_in.daily_stems()):
        puzzle, day = make_puzzle(f"zq{stem}", "en", f"xq{stem}"), first + timedelta(days=days)
        await daily.offer_puzzle(tx, "en", str(day), daily.EVERYONE, puzzle)


def _weight(action, times_done, explores):
    """In exploring, what has seldom been done is likelier, so that a short walk goes far."""
    return 0.06 + 8 / 16 ** min(times_done, 9) if explores else _PLAYING.get(action, 0.002)
