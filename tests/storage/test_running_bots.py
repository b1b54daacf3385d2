"""A running bot and a copy of its database keep each other out."""

import asyncio

import pytest

from hangman.errors import SetupError
from hangman.storage import claimed_database
from hangman.storage.postgres import running_bots
from tests.support.storage import Cable, rows

AGE = "UPDATE running_bots SET seen_at = now() - interval '66 minutes'"
FRESH = "SELECT 1 FROM running_bots WHERE seen_at > now() - interval '1 minute'"


async def claim(url, **options):
    async with claimed_database(url, alone=True, **options):
        pass


async def test_a_bot_elsewhere_blocks_until_it_stops_or_its_row_lapses(
    pgbouncer_url, tmp_path, monkeypatch
):
    async with claimed_database(pgbouncer_url, alone=False):
        with pytest.raises(SetupError, match="on this machine"):
            await claim(pgbouncer_url, bots_are_stopped=True)
        with monkeypatch.context() as elsewhere:
            elsewhere.setattr("tempfile.tempdir", str(tmp_path))
            with pytest.raises(SetupError, match="wait 65 minutes or add --bots-are-stopped"):
                await claim(pgbouncer_url)
            await claim(pgbouncer_url, bots_are_stopped=True)
            await rows(pgbouncer_url, AGE)
            await claim(pgbouncer_url)
    assert await rows(pgbouncer_url, "SELECT * FROM running_bots") == []


async def test_an_idle_bot_is_silent_and_renews_its_row_with_its_next_query(
    postgres_url, monkeypatch
):
    monkeypatch.setattr(running_bots, "_SHORTEST_PAUSE_SECONDS", 0.01)
    async with Cable(postgres_url) as cable, claimed_database(cable.url, alone=False) as db:
        await asyncio.sleep(0.1)
        await rows(postgres_url, AGE)
        sent = cable.bytes_sent
        await asyncio.sleep(0.2)
        assert cable.bytes_sent == sent > 0 and not await rows(postgres_url, FRESH)
        await db.read(lambda tx: tx.one("SELECT 1"))
        async with asyncio.timeout(20):
            while not await rows(postgres_url, FRESH):
                pass


async def test_migrate_and_a_bot_keep_each_other_out_until_one_is_killed(host, any_url):
    host.database_url, other = any_url, "sqlite:///other.db"
    async with claimed_database(any_url, alone=True):
        early = await host.run("run")
    assert early.status == 1 and "hangman migrate is working on it" in early.err
    bot = await host.bot(TMPDIR=host.folder)
    for source, target in ((any_url, other), (other, any_url)):
        (host.folder / "other.db").touch()
        refused = await host.run("migrate", "--to", target, DATABASE_URL=source, TMPDIR=host.folder)
        assert refused.status == 1 and "is using it" in refused.err
    bot.kill()
    await bot.wait()
    assert (await host.run("migrate", "--to", other, TMPDIR=host.folder)).status == 0
