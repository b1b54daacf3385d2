"""Time from an event to its reply, and time to start."""

import asyncio
import time
from statistics import median, quantiles

from benchmarks.load import seeding
from benchmarks.load.rig import FLOOR, REAL, hosted, milliseconds, started, steady
from tests.support.payloads import MANAGER
from tests.support.processes import HANGMAN, eventually

RATE = 300


async def under_load(scale: float, name: str, url: str | None) -> None:
    async with hosted(url) as host:
        await seeding.open_games(host.database_url, 1000)
        rig = await started(host)
        players = await rig.seat_players(600, 1000)
        times = await steady(rig, players, lambda sent: sent < 20 * RATE * scale, RATE)
        p99 = quantiles(times, n=100)[98]
        print(f"{name}: {RATE} taps a second: median {median(times):.1f} ms, p99 {p99:.1f} ms")

        burst = [player.press() for player in await rig.seat_players(1000, 1000)]
        began = time.perf_counter()
        await asyncio.gather(*map(rig.ask, burst))
        seconds, deferred = time.perf_counter() - began, sum(call.deferred for call in burst)
        print(f"{name}: 1,000 taps at once: all answered in {seconds:.2f} s, {deferred} deferred")

        file = host.discord.attach("big.csv", seeding.word_list(20_000))
        call = host.discord.command(
            "hangman-admin pack import", user=MANAGER, name="big", file=file
        )
        if "20000 entries" not in (reply := await host.discord.ask(call)).text:
            raise RuntimeError(f"the import failed: {reply.text}")
        print(f"{name}: importing 20,000 entries: {call.answered_after:.2f} s")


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
                f"{name}: {label}, {count:,} results: median {median(milliseconds(calls)):.1f} ms"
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
        await seeding.open_games(host.database_url, int(100_000 * scale))
        megabytes = await seeding.pad(host.database_url, int(1000 * scale))
        real = 1000 * median([await connect(REAL) for _ in range(max(1, int(5 * scale)))])
        print(
            f"connected with a file of {megabytes:,} MB: {real:.0f} ms, {real / floor:.2f} x floor"
        )
