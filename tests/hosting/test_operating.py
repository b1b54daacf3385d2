"""Setting the bot up and watching it."""

import logging
import os
import re
import shutil
from contextlib import nullcontext
from pathlib import Path

import aiohttp
import pytest
import yaml

from hangman import config
from hangman.errors import SetupError
from hangman.hosting import disks, metrics
from hangman.hosting.identify import seconds_to_hold_back
from hangman.hosting.logs import RedactingFormatter
from tests.support.loopback import TOKEN
from tests.support.processes import HANGMAN, SCRIPTS, eventually, free_port
from tests.support.storage import locked, rows

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {})
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "pasted", ["a.b$c", ' "a.b$c" ', "'Bot a.b$c'", "Bot  a.b$c ", "“a.b$c”", 'bot "a.b$c"']
)
def test_an_env_file_however_it_was_saved(folder, encoding, pasted):
    text = f"DISCORD_TOKEN ={pasted}\r\n# a note\r\nSHARD_COUNT=4\r\nSHARD_IDS=1, 0\r\n"
    if encoding == "utf-16-le":
        text = text.replace("“", "").replace("”", "")
    (folder / ".env").write_bytes(text.encode(encoding))
    settings = config.load()
    assert (settings.token, settings.shard_ids) == ("a.b$c", (0, 1))


def test_an_env_file_that_powershell_added_to(folder):
    added = "DISCORD_TOKEN=a.b\r\n".encode("utf-16-le")
    (folder / ".env.txt").write_bytes("DATABASE_URL=sqlite:///José.db\r\n".encode() + added)
    assert (config.load().token, config.load().database_url) == ("a.b", "sqlite:///José.db")


def test_the_example_env_file_changes_nothing_and_names_every_setting(folder):
    defaults = config.load()
    shutil.copy(ROOT / ".env.example", folder / ".env")
    assert config.load() == defaults
    used = set(re.findall(r'"([A-Z]+_[A-Z_]+)"', Path(config.__file__).read_text("utf-8")))
    assert set(re.findall(r"([A-Z_]+)=", (folder / ".env").read_text())) == used
    compose = yaml.safe_load((ROOT / "compose.yaml").read_text())
    assert used <= compose["services"]["bot"]["environment"].keys()


@pytest.mark.parametrize(
    ("variable", "path", "refused"),
    [
        ("RENDER", "/data/hangman.db", False),
        ("FLY_APP_NAME", "/my disk/new/hangman.db", False),
        ("FLY_APP_NAME", "/database/hangman.db", True),
        ("HANGMAN_IN_DOCKER", "/data/scratch/hangman.db", True),
        ("DYNO", "/data/hangman.db", True),
        ("NO_SUCH_HOST", "/database/hangman.db", False),
    ],
)
def test_on_a_wiped_disk_sqlite_needs_a_volume(folder, monkeypatch, variable, path, refused):
    (folder / "mounts").write_text(
        "/dev/vda / ext4 rw 0 0\n/dev/vdb /data ext4 rw 0 0\n"
        "/dev/vdc /my\\040disk xfs rw 0 0\ntmpfs /data/scratch tmpfs rw 0 0\n"
    )
    monkeypatch.setattr(disks, "_MOUNTS", folder / "mounts")
    os.environ[variable] = "1"
    disks.refuse_wiped_disk("postgresql://db/hangman")
    with pytest.raises(SetupError, match="wipes its disk") if refused else nullcontext():
        disks.refuse_wiped_disk(f"sqlite:///{path}")


@pytest.mark.parametrize(
    "line",
    [
        "SHARD_IDS=0",
        "SHARD_COUNT=2\nSHARD_IDS=2",
        "SHARD_COUNT=0",
        "METRICS_PORT=http",
        "LOG_LEVEL=x",
        "SUPPORT_URL=discord.gg/abc",
        "SUPPORT_URL=https://example.com/two words",
        "PRIVACY_URL=ftp://example.com",
        "PRIVACY_URL=https://",
        f"PRIVACY_URL=https://example.com/{'x' * 493}",
    ],
)
def test_a_bad_setting_is_named(folder, line):
    (folder / ".env").write_text(line)
    with pytest.raises(SetupError, match=line.splitlines()[-1].partition("=")[0]):
        config.load()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "rejected DISCORD_TOKEN"),
        ({"DYNO": "worker.1"}, "Set DATABASE_URL to a PostgreSQL"),
        ({"DATABASE_URL": "mysql://me:hunter2@db/x"}, "must look like"),
        ({"DATABASE_URL": "sqlite:///."}, "Cannot use the database"),
        ({"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:hunter2/x"}, "malformed"),
    ],
)
async def test_a_failed_start_is_one_clear_line(host, settings, cause):
    finished = await host.run("run", **settings)
    assert finished.status == 1 and cause in finished.err and finished.err.count("\n") == 1
    assert "hunter2" not in finished.err


def test_the_database_password_is_hidden_from_the_log(folder):
    (folder / ".env").write_text("DATABASE_URL=postgres://me:p%40ss@db/hangman")
    record = logging.makeLogRecord({"msg": "me:p%40ss@db refused p@ss"})
    assert (
        RedactingFormatter(config.load()).format(record).endswith("me:[hidden]@db refused [hidden]")
    )


async def test_a_gateway_that_refuses_the_shard_is_explained(host):
    host.discord.close_identify_with = 4011
    finished = await host.run("run")
    assert finished.status == 1 and "Raise SHARD_COUNT" in finished.err.splitlines()[-1]


async def test_a_first_start_from_an_env_file_and_a_second(host):
    (host.folder / ".env").write_text(f'DISCORD_TOKEN="Bot {TOKEN}"', encoding="utf-16")
    for _ in range(2):
        bot = await host.bot(DISCORD_TOKEN=None, DATABASE_URL=None)
        await eventually(lambda: host.discord.commands)
        await host.discord.slash("hangman start")
        await host.discord.quiet(0.4)
        bot.terminate()
        assert await bot.wait() == 0
    assert host.discord.requests["PUT"] == 1
    assert "oauth2/authorize?client_id=" in bot.log()
    (default,) = host.folder.glob("**/discord-hangman/hangman.db")
    assert await rows(f"sqlite:///{default}", "SELECT COUNT(*) FROM games") == [(1,)]


async def test_the_procfile_starts_the_bot(host):
    shutil.copy(ROOT / "Procfile", host.folder)
    # CI names an environment that has had nothing but `pip install -r requirements.txt`.
    installed = os.environ.get("PROCFILE_HOST_BIN", SCRIPTS)
    honcho = await host.bot(SCRIPTS / "honcho", "start", PATH=f"{installed}:/usr/bin:/bin")
    try:
        assert "Solve" in (await host.discord.slash("hangman start")).buttons
    finally:
        honcho.terminate()
        await honcho.wait()


async def test_shards_are_automatic_and_take_turns_to_identify(host):
    host.discord.shards, host.discord.max_concurrency = 3, 2
    await host.bot(shards=3)
    assert [session.shard for session in host.discord.sessions] == [[0, 3], [1, 3], [2, 3]]
    first, _, same_bucket = host.discord.identifies
    assert same_bucket - first >= 5


def test_a_crash_loop_cannot_use_up_the_allowance():
    for shards in (1, 16):
        remaining, day_left = 1000, 86_400
        while True:
            allowance = {"total": 1000, "remaining": remaining, "reset_after": day_left * 1000}
            day_left -= seconds_to_hold_back(allowance, shards) + 0.1
            if day_left <= 0:
                break
            remaining -= shards
        assert 50 <= remaining < 100


async def test_a_nearly_spent_allowance_is_waited_out(host):
    host.discord.allowance["remaining"] = 40
    bot = await host.spawn(HANGMAN, "run")
    await eventually(lambda: "crash loop" in bot.log())
    bot.terminate()
    assert await bot.wait() == 0 and not host.discord.identifies


async def test_health_and_metrics(host):
    port = free_port()
    await host.bot(METRICS_PORT=port)
    await host.discord.slash("guess", letter="e")
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client:
        assert (await client.get("/healthz")).status == 200
        figures = await (await client.get("/metrics")).text()
        async with locked(host.database_url):
            assert (await client.get("/healthz")).status == 503
    assert 'hangman_interactions_total{outcome="refused"} 1.0' in figures
    assert "hangman_shards_connected 1.0" in figures
    taken = await host.run("run", METRICS_PORT=port)
    assert taken.status == 1 and f"METRICS_PORT {port} at 127.0.0.1" in taken.err


async def test_a_dead_clock_fails_the_health_check(club):
    port = free_port()
    async with metrics.serving(club.bot, "127.0.0.1", port), aiohttp.ClientSession() as client:
        await club.bot.clock.on_connect()
        club.bot.clock.stop()
        answer = await client.get(f"http://127.0.0.1:{port}/healthz")
        assert (answer.status, await answer.text()) == (503, "the clock has stopped\n")


async def test_doctor(host):
    application = host.discord.application
    application |= {
        "interactions_endpoint_url": "https://example.com",
        "bot_require_code_grant": True,
    }
    sick = await host.run("doctor", DATABASE_URL="sqlite:///.")
    assert sick.status == 1 and sick.out.count("fault") == 4
    for cure in ("clear Interactions Endpoint URL", "Code Grant", "registers them", "DATABASE_URL"):
        assert cure in sick.out
    on_heroku = await host.run("doctor", DISCORD_TOKEN="wrong", DYNO="run.1")
    assert "Reset Token" in on_heroku.out and "fault   Heroku wipes its disk" in on_heroku.out

    application |= {"interactions_endpoint_url": None, "bot_require_code_grant": False}
    del application["integration_types_config"]["1"]
    await host.bot()
    assert (await eventually(lambda: host.discord.commands))[0]["integration_types"] == [0]
    well = await host.run("doctor")
    assert well.status == 0 and "Invite link" in well.out and "turn on User Install" in well.out
