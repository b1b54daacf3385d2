"""What the heaviest things that one server can do cost another server's taps."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from statistics import median

import psutil

from benchmarks.load import seeding
from benchmarks.load.rig import Player, Rig, hosted, in_flight, started, steady
from hangman.modes.race.rules import MAX_PLAYERS
from tests.support.loopback import Call, Message
from tests.support.payloads import GUILD, MANAGER
from tests.support.processes import eventually

_RATE = 50
_LONGEST_LOAD_SECONDS = 120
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

        async def answered(expected: str, calls: list[Call]) -> None:
            """A server waits for its own heavy work, which can be longer than `ask` allows."""
            for call in calls:
                await discord.send(call)
            async with asyncio.timeout(_LONGEST_LOAD_SECONDS):
                _expect(expected, await asyncio.gather(*(call.answered for call in calls)))

        async def starts(expected: str) -> None:
            start = partial(discord.command, "hangman start", pack="big")
            await answered(expected, [start(user=each, channel=each) for each in _CHANNELS[:times]])

        async def imports() -> None:
            load = partial(discord.command, "hangman-admin pack import", name="big", file=file)
            await answered(f"{entries} entries", [load(user=MANAGER) for _ in range(times // 2)])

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
            confirm = discord.press(question, "Delete my data", user=seeding.DEVOTEE)
            await answered("has been deleted", [confirm])

        async def reset() -> None:
            question = await discord.slash("hangman-admin reset-scores", user=MANAGER)
            await answered(
                "have been reset", [discord.press(question, "Reset scores", user=MANAGER)]
            )

        async def beside(label: str, load: Awaitable[None]) -> None:
            await _report(rig, await _neighbours(rig, scale), f"{name}: {label}", load)

        await beside("no load", asyncio.sleep(5 * scale))
        await _beside_a_race(rig, name, scale)
        await beside(f"{times // 2} imports of {entries:,} entries", imports())
        await beside(f"{times} starts of that pack", starts("lives left"))
        await discord.slash("hangman-admin block", user=MANAGER, word="the")
        await beside(f"{times} starts with all of it blocked", starts("is blocked"))
        await beside(f"{times // 4 or 1} reports on a class", reports())
        await beside(f"{times} long challenges", challenges())
        await beside("forget by a member with half a server's results", forget())
        await beside("reset-scores of the other half", reset())


async def _beside_a_race(rig: Rig, name: str, scale: float) -> None:
    discord, players, count = rig.discord, await _neighbours(rig, scale), int(MAX_PLAYERS * scale)
    post = await discord.slash("hangman race", user=MANAGER, channel=_CHANNELS[-1], minutes=14)
    boards: list[Message] = []

    async def join(user: int) -> None:
        boards.append(await discord.tap(post, "Play", user=user))

    async def close() -> None:
        _expect("Podium", [await discord.tap(post, "End", user=MANAGER)])
        async with asyncio.timeout(_LONGEST_LOAD_SECONDS):
            for board in boards:
                await eventually(lambda board=board: not board.buttons)

    await in_flight(join, range(10**5, 10**5 + count))
    _expect("lives left", boards)
    await discord.quiet()
    await _report(rig, players, f"{name}: the end of a race of {count}, and its redraws", close())


async def _neighbours(rig: Rig, scale: float) -> list[Player]:
    players = await rig.seat_players(max(150, int(600 * scale)), 1000)
    return [player for player in players if player.guild != GUILD]


async def _report(rig: Rig, players: list[Player], label: str, load: Awaitable[None]) -> None:
    loading, peak = asyncio.ensure_future(load), 0.0

    def go_on(sent: int) -> bool:
        nonlocal peak
        if sent % 5 == 0:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, rig.megabytes_with_children)
        return not (sent and loading.done())

    times = await steady(rig, players, go_on, _RATE)
    await loading
    print(
        f"{label}: another server's taps: median {median(times):.0f} ms, "
        f"slowest {max(times):.0f} ms ({len(times) / _RATE:.0f} s, at most {peak:.0f} MB)"
    )


def _expect(words: str, replies: list[Message]) -> None:
    for reply in replies:
        if words not in reply.text:
            raise RuntimeError(
                f"the load did not happen, so the figure would be false: {reply.text}"
            )
