"""The installed `hangman` command, run as an operator would run it."""

import asyncio
import itertools
import os
import socket
import sysconfig
from pathlib import Path
from typing import NamedTuple

SCRIPTS = Path(sysconfig.get_path("scripts"))
HANGMAN = SCRIPTS / "hangman"
_INHERITED = ("PATH", "SYSTEMROOT", "TMPDIR", "LANG")


class Finished(NamedTuple):
    status: int
    out: str
    err: str


async def eventually(condition, seconds=30):
    """Wait until a condition holds. The limit only turns a hang into a failure."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Host:
    """Starts processes in one folder, always pointed at the loopback Discord."""

    def __init__(self, folder, discord_server, database_url):
        self.folder, self.discord, self.database_url = folder, discord_server, database_url
        self._processes, self._numbers = [], itertools.count()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for process in self._processes:
            if process.returncode is None:
                process.kill()
            await process.wait()

    def environment(self, **settings):
        """A setting given as None is left unset."""
        values = {name: os.environ.get(name) for name in _INHERITED} | self.discord.settings
        values |= {"HOME": self.folder, "DATABASE_URL": self.database_url} | settings
        return {name: str(value) for name, value in values.items() if value is not None}

    async def spawn(self, *command, stdin=asyncio.subprocess.DEVNULL, **settings):
        """Start a process. Its `log()` gives what it has printed so far."""
        path = self.folder / f"process-{next(self._numbers)}.log"
        with path.open("wb") as log:
            process = await asyncio.create_subprocess_exec(
                *command,
                cwd=self.folder,
                env=self.environment(**settings),
                stdin=stdin,
                stdout=log,
                stderr=log,
            )
        process.log = lambda: path.read_text(encoding="utf-8")
        self._processes.append(process)
        return process

    async def _hangman(self, *arguments, **settings):
        return await self.spawn(HANGMAN, *arguments, **settings)

    async def bot(self, *command, shards=1, **settings):
        """Start the bot and wait until it is connected."""
        before = set(self.discord.sessions)
        start = self.spawn(*command, **settings) if command else self._hangman("run", **settings)
        process = await start
        await eventually(
            lambda: (
                len(set(self.discord.sessions) - before) >= shards or process.returncode is not None
            )
        )
        assert process.returncode is None, process.log()
        return process

    async def run(self, *arguments, typed="", **settings):
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            HANGMAN,
            *arguments,
            cwd=self.folder,
            env=self.environment(**settings),
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
        )
        self._processes.append(process)
        async with asyncio.timeout(60):
            out, err = await process.communicate(typed.encode() if type(typed) is str else typed)
        return Finished(process.returncode, out.decode(), err.decode())
