"""What the heaviest things that one server can do cost another server's taps."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from statistics import median

import psutil

from benchmarks.load import seeding
from benchmarks.load.rig import Rig, hosted, started, steady
from tests.support.loopback import Message
from tests.support.payloads import GUILD, MANAGER

_RATE = 50
_CHANNELS = range(10**6, 10**6 + 40)


async def under_loads(scale: float, name: str, url: str | None) -> None:
    entries, times = int(20_000 * scale), max(2, int(40 * scale))
    async with hosted(url) as host:
        await seeding.open_games(host.database_url, 1000)
        await seeding.results(host.database_url, int(1_000_000 * scale), every=10)
        await seeding.finished_assignment(host.database_url, int(300 * scale), 200)
        rig = await started(host)
        discord = rig.discord
        file = discord.attach("big.csv", seeding.word_list(entries))

        def each(command: str, count: int, **options: object) -> list[Awaitable[Message]]:
            return [
                discord.slash(command, user=MANAGER, channel=channel, **options)
                for channel in _CHANNELS[:count]
            ]

        async def starts(expected: str) -> None:
            calls = (
                discord.slash("hangman start", user=c, channel=c, pack="big") for c in channels
            )
            _expect(expected, await asyncio.gather(*calls))

        async def imports() -> None:
            command, count = "hangman-admin pack import", times // 2
            calls = [
                discord.command(command, user=MANAGER, name="big", file=file) for _ in range(count)
            ]
            for call in calls:
                await discord.send(call)
            _expect(f"{entries} entries", await asyncio.gather(*(call.answered for call in calls)))

        async def reports() -> None:
            _expect("Started", await asyncio.gather(*each("hangman-admin report", times // 4 or 1)))

        async def challenge(channel: int) -> Message:
            form = discord.command("hangman challenge", user=channel, channel=channel)
            await discord.ask(form)
            secret = "zyxwv quuxly " * 9
            return await discord.ask(discord.submit(form, user=channel, secret=secret))

        async def challenges() -> None:
            _expect("challenges the bot", await asyncio.gather(*map(challenge, _CHANNELS[:times])))

        async def forget() -> None:
            question = await discord.slash("hangman forget", user=seeding.DEVOTEE)
            done = await discord.tap(question, "Delete my data", user=seeding.DEVOTEE)
            _expect("has been deleted", [done])

        async def reset() -> None:
            question = await discord.slash("hangman-admin reset-scores", user=MANAGER)
            _expect("have been reset", [await discord.tap(question, "Reset scores", user=MANAGER)])

        async def beside(label: str, load: Awaitable[None]) -> None:
            print(f"{name}: another server's taps during {label}: {await _beside(rig, load)}")

        await beside("nothing", asyncio.sleep(5 * scale))
        await beside(f"{times // 2} imports of {entries:,} entries", imports())
        channels = _CHANNELS[:times]
        await beside(f"{times} starts of that pack", starts("lives left"))
        await discord.slash("hangman-admin block", user=MANAGER, word="the")
        await beside(f"{times} starts with all of it blocked", starts("is blocked"))
        await beside(f"{times // 4 or 1} reports on a class", reports())
        await beside(f"{times} long challenges", challenges())
        await beside("forget by a member with half a server's results", forget())
        await beside("reset-scores of the other half", reset())


async def _beside(rig: Rig, load: Awaitable[None]) -> str:
    players = [p for p in await rig.seat_players(600, 1000) if p.guild != GUILD]
    loading, peak = asyncio.ensure_future(load), 0.0

    def go_on(sent: int) -> bool:
        nonlocal peak
        if sent % 5 == 0:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, rig.megabytes_with_children)
        return not (sent and loading.done())

    times = await steady(rig, players, go_on, _RATE)
    await loading
    return (
        f"median {median(times):.0f} ms, slowest {max(times):.0f} ms "
        f"({len(times) / _RATE:.0f} s, at most {peak:.0f} MB)"
    )


def _expect(words: str, replies: list[Message]) -> None:
    for reply in replies:
        if words not in reply.text:
            raise RuntimeError(
                f"the load did not happen, so the figure would be false: {reply.text}"
            )
