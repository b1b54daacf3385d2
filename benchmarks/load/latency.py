"""Time from an event to its reply, and time to start."""

import asyncio
import itertools
import string
import time
from collections import deque
from collections.abc import Callable
from statistics import median, quantiles

from benchmarks.load import seeding
from benchmarks.load.rig import FLOOR, REAL, Player, Rig, hosted, started
from tests.support.loopback import Call
from tests.support.payloads import MANAGER
from tests.support.processes import HANGMAN, eventually

RATE = 300


def _milliseconds(calls: list[Call]) -> list[float]:
    return [1000 * (call.answered_after or 0) for call in calls]


async def _steady(rig: Rig, players: list[Player], go_on: Callable[[int], bool]) -> list[float]:
    """Tap on a fixed schedule, however slow the replies are."""
    waiting, turns, calls = deque(players), [], []

    async def turn(player: Player, call: Call) -> None:
        await rig.ask(call)
        if player.playing:
            waiting.append(player)

    began = time.perf_counter()
    while go_on(len(calls)):
        await asyncio.sleep(began + len(calls) / RATE - time.perf_counter())
        player = waiting.popleft()
        calls.append(player.press())
        turns.append(asyncio.create_task(turn(player, calls[-1])))
    await asyncio.gather(*turns)
    return _milliseconds(calls)


async def under_load(scale: float, name: str, url: str | None) -> None:
    async with hosted(url) as host:
        await seeding.open_games(host.database_url, 1000)
        rig = await started(host)
        players = await rig.seat_players(600, 1000)
        times = await _steady(rig, players, lambda sent: sent < 20 * RATE * scale)
        p99 = quantiles(times, n=100)[98]
        print(f"{name}: {RATE} taps a second: median {median(times):.1f} ms, p99 {p99:.1f} ms")

        burst = [player.press() for player in await rig.seat_players(1000, 1000)]
        began = time.perf_counter()
        await asyncio.gather(*map(rig.ask, burst))
        seconds, deferred = time.perf_counter() - began, sum(call.deferred for call in burst)
        print(f"{name}: 1,000 taps at once: all answered in {seconds:.2f} s, {deferred} deferred")

        words = itertools.product(string.ascii_lowercase, repeat=4)
        rows = (f"word{''.join(w)},A clue for entry number {n}" for n, w in enumerate(words))
        file = host.discord.attach("big.csv", "\n".join(itertools.islice(rows, 20_000)).encode())
        players = await rig.seat_players(600, 1000)
        call = host.discord.command(
            "hangman-admin pack import", user=MANAGER, name="big", file=file
        )
        await host.discord.send(call)
        times = await _steady(rig, players, lambda _: not call.answered.done())
        if "20000 entries" not in call.answered.result().text:
            raise RuntimeError(f"the import failed: {call.answered.result().text}")
        print(
            f"{name}: importing 20,000 entries: {call.answered_after:.2f} s; taps meanwhile: "
            f"median {median(times):.1f} ms, slowest {max(times):.0f} ms"
        )


async def queries(scale: float, name: str, url: str | None) -> None:
    count = int(1_000_000 * scale)
    async with hosted(url) as host:
        await seeding.results(host.database_url, count)
        rig = await started(host)
        for label, command, user in (
            ("score of the most active member", "hangman score", seeding.DEVOTEE),
            ("score of a member with one game", "hangman score", 10**8 + 20),
            ("leaderboard", "hangman leaderboard", 10**8 + 40),
        ):
            calls = [host.discord.command(command, user=user) for _ in range(25)]
            for call in calls:
                await rig.ask(call)
            print(
                f"{name}: {label}, {count:,} results: median {median(_milliseconds(calls)):.1f} ms"
            )


async def shut_down() -> None:
    async with hosted() as host:
        bot, hung = await host.bot(), asyncio.Event()

        async def hang(*_: object) -> None:
            hung.set()
            await asyncio.Event().wait()

        host.discord.intercept = hang
        await host.discord.send(host.discord.command("hangman start"))
        await hung.wait()
        began = time.perf_counter()
        bot.terminate()
        await bot.wait()
        print(f"SIGTERM to exit, with a reply that hangs: {time.perf_counter() - began:.1f} s")


async def start_up(scale: float) -> None:
    async def connect(command: tuple[object, ...]) -> float:
        began = time.perf_counter()
        process = await host.bot(*command)
        seconds = host.discord.identifies[-1] - began
        await host.discord.quiet()
        process.kill()
        await eventually(lambda: not host.discord.sessions)
        return seconds

    async def first_prompt() -> float:
        began = time.perf_counter()
        process = await host.spawn(HANGMAN, "play", stdin=asyncio.subprocess.PIPE)
        await eventually(lambda: "Guess a letter" in process.log())
        seconds = time.perf_counter() - began
        await process.communicate(b"")
        return seconds

    async with hosted() as host:
        await seeding.open_games(host.database_url, 1000)
        rounds = [
            (await connect(FLOOR), await connect(REAL), await first_prompt())
            for _ in range(max(1, int(9 * scale)))
        ]
        floor, real, prompt = (1000 * median(column) for column in zip(*rounds, strict=True))
        print(f"connected: floor {floor:.0f} ms, hangman {real:.0f} ms, {real / floor:.2f} x floor")
        print(f"hangman play, first prompt: {prompt:.0f} ms")
    async with hosted() as host:
        await seeding.open_games(host.database_url, many := int(100_000 * scale))
        real = 1000 * median([await connect(REAL) for _ in range(max(1, int(5 * scale)))])
        print(f"connected with {many:,} open games: {real:.0f} ms, {real / floor:.2f} x floor")
