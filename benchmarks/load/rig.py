"""One bot process with a loopback Discord of its own, and players for it."""

import asyncio
import gc
import random
import sys
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.load.seeding import GUILDS, place
from tests.support.load import FREQUENT_FIRST
from tests.support.loopback import Call, Loopback, Message
from tests.support.processes import HANGMAN, Host
from tests.support.reading import buttons_of

IN_FLIGHT = 50
REAL = (HANGMAN, "run")
FLOOR = (sys.executable, Path(__file__).with_name("stock_bots.py"), "floor")
STOCK_BOARD = (*FLOOR[:2], "board")
STOCK_READER = (*FLOOR[:2], "reader")


class Player:
    """Plays one channel's game, most frequent letter first."""

    def __init__(self, discord: Loopback, channel: int, board: Message) -> None:
        self._discord, self._where, self.board = discord, place(channel), board
        self.guild, self._keys = self._where["guild"], board.buttons
        self._letters = (key for key in FREQUENT_FIRST if not self._keys[key].get("disabled"))

    @property
    def playing(self) -> bool:
        return "Solve" in buttons_of({"components": self.board.body["components"][-1:]})

    def press(self, label: str | None = None) -> Call:
        custom_id = self._keys[label or next(self._letters)]["custom_id"]
        user, guild = self._where["user"], self._where["guild"]
        return self._discord.press(self.board, custom_id=custom_id, user=user, guild=guild)

    def type(self) -> Call:
        return self._discord.command("guess", letter=next(self._letters), **self._where)


class Rig:
    def __init__(self, discord: Loopback, process: Any) -> None:
        self.discord = discord
        self._process = psutil.Process(process.pid)
        self._random = random.Random(0)

    @property
    def cpu_seconds(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system

    @property
    def megabytes(self) -> float:
        return self._process.memory_info().rss / 1e6

    @property
    def megabytes_with_children(self) -> float:
        return self.megabytes + sum(c.memory_info().rss for c in self._process.children()) / 1e6

    async def ask(self, call: Call) -> Message:
        reply = await self.discord.ask(call)
        if reply.private:
            raise RuntimeError(f"the bot refused, so the figure would be false: {reply.text}")
        return reply

    async def seat_players(self, count: int, open_games: int) -> list[Player]:
        """Players in random channels, each with a live board. Earlier rounds are forgotten."""
        self.discord.calls.clear()
        self.discord.messages.clear()
        gc.collect()
        players = []

        async def seat(channel: int) -> None:
            board = await self.ask(self.discord.command("hangman start", **place(channel)))
            players.append(Player(self.discord, channel, board))

        await in_flight(seat, self._random.sample(range(1, open_games + 1), count))
        return players


def milliseconds(calls: list[Call]) -> list[float]:
    return [1000 * (call.answered_after or 0) for call in calls]


async def steady(
    rig: Rig, players: list[Player], go_on: Callable[[int], bool], rate: int
) -> list[float]:
    """Tap on a fixed schedule, however slow the replies are."""
    waiting, turns, calls = deque(players), [], []

    async def turn(player: Player, call: Call) -> None:
        await rig.ask(call)
        if player.playing:
            waiting.append(player)

    began = time.perf_counter()
    while go_on(len(calls)):
        await asyncio.sleep(began + len(calls) / rate - time.perf_counter())
        player = waiting.popleft()
        calls.append(player.press())
        turns.append(asyncio.create_task(turn(player, calls[-1])))
    await asyncio.gather(*turns)
    return milliseconds(calls)


async def in_flight(act: Callable[[Any], Awaitable[object]], items: Iterable[Any]) -> None:
    queue = iter(items)

    async def worker() -> None:
        for item in queue:
            await act(item)

    await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)))


@asynccontextmanager
async def hosted(database_url: str | None = None) -> AsyncIterator[Host]:
    with TemporaryDirectory() as folder:
        url = database_url or f"sqlite:///{folder}/hangman.db"
        async with Loopback() as discord, Host(Path(folder), discord, url) as host:
            discord.guilds = dict.fromkeys(GUILDS, "available")
            yield host


async def started(host: Host, command: tuple[Any, ...] = REAL, **settings: object) -> Rig:
    return Rig(host.discord, await host.bot(*command, **settings))
