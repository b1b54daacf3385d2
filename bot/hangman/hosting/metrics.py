"""The web server for /healthz and /metrics."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

from hangman.client import HangmanBot
from hangman.errors import SetupError
from hangman.storage import schema
from hangman.storage.database import Database, Unavailable

_DATABASE_WAIT_SECONDS = 2
_INTERACTIONS = Counter("hangman_interactions", "Interactions, by how they ended", ["outcome"])
_REPLY_SECONDS = Histogram(
    "hangman_reply_seconds",
    "From an interaction's arrival to Discord's accepting the reply",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
)
_SERVERS = Gauge("hangman_servers", "Servers on this process's shards")
_SHARDS = Gauge("hangman_shards_connected", "This process's shards with an open gateway")


@asynccontextmanager
async def serving(bot: HangmanBot, host: str, port: int) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        fault = await _fault(bot)
        return web.Response(text=f"{fault or 'ok'}\n", status=503 if fault else 200)

    async def metrics(request: web.Request) -> web.Response:
        _SERVERS.set(len(bot.guilds))
        _SHARDS.set(_connected_shards(bot))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    bot.app.observe = _observe
    server = web.Application()
    server.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(server, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = error.strerror or error
            raise SetupError(f"Cannot listen on METRICS_PORT {port} at {host}: {cause}.") from error
        yield
    finally:
        await runner.cleanup()


def _observe(outcome: str, seconds: float) -> None:
    _INTERACTIONS.labels(outcome).inc()
    _REPLY_SECONDS.observe(seconds)


def _connected_shards(bot: HangmanBot) -> int:
    return sum(not shard.is_closed() for shard in bot.shards.values())


async def _fault(bot: HangmanBot) -> str | None:
    if stopped := bot.dead_loop():
        return stopped
    if _connected_shards(bot) < len(bot.shard_ids or range(bot.shard_count or 1)):
        return "not connected to Discord"
    return await database_fault(bot.app.db, _DATABASE_WAIT_SECONDS)


async def database_fault(db: Database, seconds: float) -> str | None:
    """What is wrong with the database, if anything.

    The check waits in the same queues as a player, so it notices a busy pool as well as an outage.
    """
    try:
        async with asyncio.timeout(seconds):
            await schema.check_writable(db)
            await db.read(lambda tx: tx.one("SELECT version FROM schema_version"))
    except TimeoutError:
        return "the database is too slow, or all its connections are busy"
    except Unavailable:
        return "the database is unavailable"
    return None
