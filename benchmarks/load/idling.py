"""What a quiet spell costs: the next tap, and a database that would like to sleep."""

import asyncio
import itertools
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load.rig import REAL, STOCK_BOARD, hosted, started
from tests.support.club import Club

_PAUSE_SECONDS = 240
_IDLE_HOURS = 6


async def tap_after_a_pause(scale: float, postgres: str | None) -> None:
    """All the bots wait out the same pause. The stock one shows that a new connection is seen."""
    seconds = _PAUSE_SECONDS * scale

    async def measure(name: str, command: tuple[Any, ...], url: str | None = None) -> str:
        async with hosted(url) as host:
            discord = (await started(host, command)).discord
            if command is REAL:
                board = await discord.slash("hangman start")
            else:
                board = await discord.slash("guess", letter="e")
            await discord.tap(board, "E")
            await asyncio.sleep(seconds)
            before, call = len(discord.connections), discord.press(board, "A")
            await discord.ask(call)
            return (
                f"{name}: a tap after a pause of {seconds:.0f} s: "
                f"{len(discord.connections) - before} new connection(s) to Discord, "
                f"answered in {1000 * call.answered_after:.0f} ms"
            )

    bots = [measure("stock board", STOCK_BOARD), measure("SQLite", REAL)]
    if postgres:
        bots.append(measure("PostgreSQL", REAL, postgres))
    print(*await asyncio.gather(*bots), sep="\n")


async def gaps_between_queries(scale: float, name: str, url: str | None) -> None:
    """A lone bot whose last player has left a game open. It runs in SimCord, on its clock."""
    hours, times = max(2, int(_IDLE_HOURS * scale)), list[float]()

    def noted(query: Callable[..., Any]) -> Callable[..., Any]:
        def run(*args: Any, **kwargs: Any) -> Any:
            times.append(club.now())
            return query(*args, **kwargs)

        return run

    with TemporaryDirectory() as folder:
        async with Club.open(url or f"sqlite:///{folder}/hangman.db") as club:
            for method in ("read", "scan", "transact", "session"):
                setattr(club.db, method, noted(getattr(club.db, method)))
            await club.ann.tap(await club.ann.slash("hangman start"), "E")
            left_at = club.now()
            for _ in range(hours):
                await club.wait(hours=1)
    pairs = list(itertools.pairwise(sorted({*times, left_at + 3600 * hours})))
    rests = [(begin, end - begin) for begin, end in pairs if end - begin > 60]
    first_rest = (rests[0][0] - left_at) / 60 if rests else 60 * hours
    print(
        f"{name}: idle for {hours} hours of a virtual clock: longest gap between queries "
        f"{max(end - begin for begin, end in pairs) / 60:.0f} min; {len(rests)} gaps of over a "
        f"minute, from {first_rest:.0f} min after the last tap"
    )
