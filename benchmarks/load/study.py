"""How quickly a member with a long list gets a board, and what they cost another server."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from statistics import median

from benchmarks.load import seeding
from benchmarks.load.rig import Rig, hosted, milliseconds, started, steady
from hangman.storage import open_database
from hangman_cogs.flood import PER_SECOND
from tests.support.loopback import Call, Message
from tests.support.payloads import GUILD

_RATE = 50
_MODEST, _KEEN = 10**7, 10**7 + 1
_RESETS = {
    "new": """UPDATE study_words SET place = 0, due_at = NULL, card = NULL, started_at = NULL
        WHERE place IS NULL""",
    "due": "UPDATE study_words SET place = NULL, due_at = 1 WHERE COALESCE(due_at, 0) <> 1",
}
Timings = dict[tuple[str, int], list[Call]]
"""By step and member."""


async def boards(scale: float, name: str, url: str | None) -> None:
    sizes = {_MODEST: 20, _KEEN: max(40, int(20_000 * scale))}
    async with hosted(url) as host:
        await seeding.open_games(host.database_url, 1000)
        rig, long = await started(host), f"{sizes[_KEEN]:,} words"

        async def beside(label: str, load: Awaitable[object]) -> None:
            await _beside(rig, scale, f"{name}: {label}", load)

        await beside("nobody studies", asyncio.sleep(5 * scale))
        await _save_list(rig, _MODEST, sizes[_MODEST])
        await beside(f"a member saves {long}", _save_list(rig, _KEEN, sizes[_KEEN]))
        for stage, reset in _RESETS.items():
            timings: Timings = defaultdict(list)
            for _ in range(max(1, int(6 * scale))):
                await _run_sql(host.database_url, reset)
                await _study(rig, list(sizes), timings, words=10)
            for (step, user), calls in timings.items():
                times = milliseconds(calls)
                print(
                    f"{name}: {step}, {sizes[user]:,} words all {stage}: median "
                    f"{median(times):.1f} ms, slowest {max(times):.0f} ms of {len(times)}"
                )
        words = max(2, int(20 * scale))
        await beside(f"they study {long}", _study(rig, [_KEEN], defaultdict(list), words=words))
        await beside(f"they start a public game of {long}", _play_in_public(rig))


async def _save_list(rig: Rig, user: int, size: int) -> None:
    file = rig.discord.attach("words.csv", seeding.word_list(size))
    call = rig.discord.command("hangman study", user=user, channel=user, file=file)
    await _ask(rig, call, f"now has {size} entries")


async def _play_in_public(rig: Rig) -> None:
    call = rig.discord.command("hangman start", user=_KEEN, channel=_KEEN, pack="words")
    await _ask(rig, call, "lives left")


async def _study(rig: Rig, users: Sequence[int], timings: Timings, *, words: int) -> None:
    """Members take turns, so that they meet the same noise, as fast as the flood gate lets them."""
    discord, shown = rig.discord, dict[int, Message]()
    for step in ("/hangman study", "grading", "Next", "grading") * (words // 2):
        for user in users:
            if step == "Next":
                call = discord.press(shown[user], step, user=user)
            else:
                command = "hangman stop" if step == "grading" else "hangman study"
                call = discord.command(command, user=user, channel=user)
            shown[user] = await _ask(rig, call, "comes back" if step == "grading" else "lives left")
            timings[step, user].append(call)
            await asyncio.sleep(1 / PER_SECOND / len(users))


async def _beside(rig: Rig, scale: float, label: str, load: Awaitable[object]) -> None:
    seated = await rig.seat_players(max(150, int(600 * scale)), 1000)
    players = [player for player in seated if player.guild != GUILD]
    loading = asyncio.ensure_future(load)
    times = await steady(rig, players, lambda sent: not (sent and loading.done()), _RATE)
    await loading
    print(
        f"{label}: another server's taps: median {median(times):.0f} ms, "
        f"slowest {max(times):.0f} ms ({len(times) / _RATE:.1f} s)"
    )


async def _ask(rig: Rig, call: Call, expected: str) -> Message:
    reply = await rig.discord.ask(call)
    if expected not in reply.text:
        raise RuntimeError(f"the load did not happen, so the figure would be false: {reply.text}")
    return reply


async def _run_sql(url: str, sql: str) -> None:
    db = await open_database(url)
    await db.transact(lambda tx: tx.run(sql), 0)
    await db.close()
