"""CPU time and memory."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from statistics import median, quantiles

from benchmarks.load import seeding
from benchmarks.load.rig import FLOOR, REAL, STOCK_BOARD, Player, Rig, hosted, in_flight, started
from hangman import solver
from hangman.languages import LANGUAGES
from hangman.words import bundled
from tests.support.payloads import GUILD

ROUNDS = 7

Round = Callable[[], Awaitable[object]]


async def _measure(rig: Rig, play: Round) -> tuple[float, float]:
    """Milliseconds of the bot's CPU, and API calls, for each interaction."""
    discord = rig.discord
    cpu, requests, interactions = rig.cpu_seconds, discord.requests.total(), len(discord.calls)
    await play()
    count = len(discord.calls) - interactions
    await discord.quiet()
    return 1000 * (rig.cpu_seconds - cpu) / count, (discord.requests.total() - requests) / count


async def _tap_through(rig: Rig, player: Player) -> None:
    while player.playing:
        await rig.ask(player.press())


async def _type_through(rig: Rig, player: Player) -> None:
    while player.playing:
        player.board = await rig.ask(player.type())


async def _whole_games(
    rig: Rig, play: Callable[[Rig, Player], Awaitable[None]], games: int, open_games: int
) -> tuple[float, float]:
    players = await rig.seat_players(games, open_games)
    await rig.discord.quiet()
    return await _measure(rig, lambda: in_flight(lambda player: play(rig, player), players))


async def compare(scale: float, postgres: str | None) -> None:
    games, few, many = int(250 * scale) + 50, 1000, max(1000, int(100_000 * scale))
    async with AsyncExitStack() as stack:

        async def real(open_games: int, url: str | None = None) -> Rig:
            host = await stack.enter_async_context(hosted(url))
            await seeding.open_games(host.database_url, open_games)
            return await started(host)

        small, large = await real(few), await real(many)
        floor = await started(await stack.enter_async_context(hosted()), FLOOR)
        stock = await started(await stack.enter_async_context(hosted()), STOCK_BOARD)
        board = await stock.discord.slash("guess", letter="e")

        def repeat(
            rig: Rig, count: int, ask: Callable[[int], Awaitable[object]]
        ) -> Awaitable[tuple[float, float]]:
            return _measure(rig, lambda: in_flight(ask, range(count)))

        contestants = {
            "floor": lambda: repeat(
                floor, 12 * games, lambda _: floor.discord.slash("guess", letter="e")
            ),
            "stock board, tap": lambda: repeat(
                stock, 3 * games, lambda _: stock.discord.tap(board, custom_id="key:E")
            ),
            f"tap, {few:,} open games": lambda: _whole_games(small, _tap_through, games, few),
            f"tap, {many:,} open games ": lambda: _whole_games(large, _tap_through, games, many),
            "typed /guess": lambda: _whole_games(small, _type_through, games, few),
        }
        if postgres:
            remote = await real(few, postgres)
            contestants["tap, PostgreSQL"] = lambda: _whole_games(remote, _tap_through, games, few)

        # Rounds take turns, so that a busy moment on the machine falls on all alike.
        rounds = defaultdict(list)
        for _ in range(max(1, int(ROUNDS * scale))):
            for name, play in contestants.items():
                rounds[name].append(await play())
        floors = [ms for ms, _ in rounds["floor"]]
        for name, figures in rounds.items():
            ms, calls = (median(column) for column in zip(*figures, strict=True))
            ratios = [ms / base for (ms, _), base in zip(figures, floors, strict=True)]
            low, ratio, high = quantiles(ratios, n=4) if len(ratios) > 1 else ratios * 3
            print(
                f"{name:34}{ms:5.2f} ms  {ratio:4.2f} x floor"
                f" (quartiles {low:.2f} to {high:.2f})  {calls:.3f} calls"
            )
        print(
            f"memory: {small.megabytes:.0f} MB with {few:,} games, "
            f"{large.megabytes:.0f} MB with {many:,}"
        )


async def endurance(scale: float) -> None:
    """Starts, taps, typed guesses and Solve forms that are opened and never sent."""
    games, open_games = int(450 * scale) + 50, max(1000, int(100_000 * scale))
    async with hosted() as host:
        await seeding.open_games(host.database_url, open_games)
        rig = await started(host)

        async def play(player: Player) -> None:
            for _ in range(4):
                await rig.ask(player.press("Solve"))
            player.board = await rig.ask(player.type())
            player = Player(rig.discord, player.board.channel, player.board)
            await _tap_through(rig, player)

        done, readings = 0, []
        while done < 220_000 * scale:
            await in_flight(play, await rig.seat_players(games, open_games))
            done += len(rig.discord.calls)
            readings.append((done, rig.megabytes))
        shown = readings[len(readings) // 11 :: max(1, len(readings) // 4)] + readings[-1:]
        print("memory over time: " + ", ".join(f"{mb:.1f} MB at {n:,}" for n, mb in shown))


async def footprint(scale: float) -> None:
    """Memory as a host sees it: with its servers, and then with what loads on first use."""
    servers = max(100, int(2500 * scale))
    for name, command in (("floor", FLOOR), ("hangman", REAL)):
        async with hosted() as host:
            discord = host.discord
            discord.guilds = dict.fromkeys(range(GUILD, GUILD + servers), "available")
            discord.channels_per_guild, discord.roles_per_guild = 50, 30
            await seeding.open_games(host.database_url, 1000)
            rig = await started(host, command)
            await discord.slash("guess", letter="e", channel=GUILD)
            await discord.quiet(2.5)
            print(
                f"{name}, {servers:,} servers of 50 channels and 30 roles: {rig.megabytes:.0f} MB"
            )
            if command is REAL:
                await _use_everything(rig)


async def _use_everything(rig: Rig) -> None:
    async def challenge(language: str) -> None:
        form = rig.discord.command("hangman challenge", language=language)
        await rig.discord.ask(form)
        await rig.ask(rig.discord.submit(form, secret=bundled.puzzles(language)[0].answer))

    async def start(language: str) -> None:
        channel = 10**6 + list(LANGUAGES).index(language)
        await rig.ask(rig.discord.command("hangman start", channel=channel, language=language))

    await start("en")
    await in_flight(lambda player: _tap_through(rig, player), await rig.seat_players(500, 1000))
    print(f"  after 500 games in English: {rig.megabytes:.0f} MB")
    await challenge("en")
    print(f"  and a challenge: {rig.megabytes:.0f} MB")
    for language in LANGUAGES:
        await start(language)
        if solver.available(language):
            await challenge(language)
    print(f"  and a game and a challenge in every language: {rig.megabytes:.0f} MB")
