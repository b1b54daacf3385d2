"""Many at once: a race, a channel that types, chat elsewhere, and posts due in one minute."""

import asyncio
import itertools
import random
import time
from statistics import median, quantiles

from benchmarks.load import seeding
from benchmarks.load.rig import STOCK_READER, Rig, hosted, milliseconds, started, steady
from tests.support.load import FREQUENT_FIRST
from tests.support.loopback import Call
from tests.support.payloads import GUILD
from tests.support.processes import eventually

_CHAT = "did anyone see the match last night? that second goal was something else"


async def race(scale: float, name: str, url: str | None) -> None:
    players, rounds = max(10, int(200 * scale)), max(1, int(5 * scale))
    async with hosted(url) as host:
        rig = await started(host)
        discord, thinking, calls = rig.discord, random.Random(0), list[Call]()
        post = await discord.slash("hangman race", rounds=rounds, minutes=14)

        async def press(call: Call) -> None:
            await asyncio.sleep(thinking.uniform(0.5, 1.5) * min(1, 10 * scale))
            calls.append(call)
            await discord.ask(call)

        async def play(user: int) -> None:
            await press(joining := discord.press(post, "Play", user=user))
            board = joining.answered.result()
            while keys := board.buttons:
                untried = (key for key in FREQUENT_FIRST if not keys[key].get("disabled"))
                await press(
                    discord.press(board, "Next" if "Next" in keys else next(untried), user=user)
                )

        before, cpu = discord.requests.total(), rig.cpu_seconds
        await asyncio.gather(*map(play, range(10**6, 10**6 + players)))
        cpu, edits = rig.cpu_seconds - cpu, post.written_at[1:]
        others = discord.requests.total() - before - len(edits)
        if "Podium" not in (await discord.tap(post, "End")).text:
            raise RuntimeError(f"the race did not end: {post.text}")
        times = milliseconds(calls)
        gap = min((later - earlier for earlier, later in itertools.pairwise(edits)), default=0)
        print(
            f"{name}: a race of {players} players, {len(calls):,} taps: "
            f"median {median(times):.1f} ms, p99 {quantiles(times, n=100)[98]:.0f} ms, "
            f"{1000 * cpu / len(calls):.2f} ms of CPU and "
            f"{others / len(calls):.3f} calls each; {len(edits)} edits, at least {gap:.2f} s apart"
        )


async def chat_elsewhere(scale: float) -> None:
    count = max(2000, int(50_000 * scale))

    async def microseconds(rig: Rig) -> float:
        cpu = rig.cpu_seconds
        for number in range(count):
            await rig.discord.say(_CHAT, user=number % 500 + 1, channel=GUILD + 30 + number % 50)
        await rig.discord.slash("guess", letter="e")  # answered once all before it is read
        return 1e6 * (rig.cpu_seconds - cpu) / count

    async with hosted() as ours, hosted() as stock:
        for host in (ours, stock):
            host.discord.channels_per_guild, host.discord.roles_per_guild = 50, 30
            await host.discord.set_message_content(True)
        rigs = await started(ours, CHAT_GUESSES="on"), await started(stock, STOCK_READER)
        rounds = [[await microseconds(rig) for rig in rigs] for _ in range(max(1, int(3 * scale)))]
        own, base = map(median, zip(*rounds, strict=True))
        print(f"a message elsewhere: {own:.0f} µs, {own / base:.2f} x stock's {base:.0f} µs")


async def posts(scale: float, name: str, url: str | None) -> None:
    """PostgreSQL gets two processes, each with one shard."""
    count, shards = max(40, int(10_000 * scale)), 2 if url else 1
    async with hosted(url) as host:
        discord = host.discord
        await seeding.open_games(host.database_url, 1000)
        rigs = [await started(host, SHARD_COUNT=shards, SHARD_IDS=n) for n in range(shards)]
        players = await rigs[0].seat_players(1000, 1000)
        usual = await steady(rigs[0], players[:200], lambda sent: sent < max(20, 600 * scale), 20)
        channels = await seeding.daily_posts(host.database_url, count)
        await eventually(lambda: discord.channel_requests)
        began = time.perf_counter()
        times = await steady(
            rigs[0],
            players[200:],
            lambda sent: not sent or len(discord.channel_requests) < count,
            20,
        )
        seconds = time.perf_counter() - began
        await discord.quiet()
        posted = [m.channel for m in discord.messages if "Play" in m.buttons]
        print(
            f"{name}: {count:,} posts due at once, {shards} process(es): sent in {seconds:.0f} s, "
            f"{len(set(channels) - set(posted))} dropped, "
            f"{len(posted) - len(set(posted))} doubled, "
            f"{discord.refusals.total()} refused; taps: median {median(times):.1f} ms, slowest "
            f"{max(times):.0f} ms, against {median(usual):.1f} and {max(usual):.0f} before"
        )
