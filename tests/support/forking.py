"""The bot as a real process that starts in a fraction of the time, since its imports are done."""

import asyncio
import multiprocessing
import os
import sys

from hangman.cli import main
from tests.support.processes import Finished, Host, eventually

_CONTEXT = multiprocessing.get_context("forkserver")
_BOT = ["uvloop", "hangman.cli.doctor", "hangman.hosting.process", "hangman.storage.sqlite.driver"]
# A child imports its parent's main module, which is pytest's.
_CONTEXT.set_forkserver_preload(["pytest", __name__, *_BOT, "tests.support.before_forking"])


def _be_hangman(arguments, folder, environment, out, err):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for path, descriptor in ((out, 1), (err, 2)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    sys.exit(main(arguments))


class Forked:
    """As much of asyncio's Process as the tests use."""

    def __init__(self, arguments, folder, environment, out, err):
        out.touch()
        err.touch()
        self.log = lambda: err.read_text(encoding="utf-8")
        self._process = _CONTEXT.Process(
            target=_be_hangman, args=(arguments, folder, environment, out, err)
        )
        self._process.start()
        self.kill, self.terminate = self._process.kill, self._process.terminate
        self.pid = self._process.pid

    returncode = property(lambda self: self._process.exitcode)

    async def wait(self):
        await eventually(lambda: self.returncode is not None, 60)
        return self.returncode


class ForkingHost(Host):
    run_afresh = Host.run
    """For what depends on imports, or on the environment that they see."""

    async def _hangman(self, *arguments, **settings):
        log = self.folder / f"process-{next(self._numbers)}.log"
        return await self._fork(arguments, settings, log, log)

    async def run(self, *arguments, **settings):
        out, err = (self.folder / f"process-{next(self._numbers)}.log" for _ in range(2))
        status = await (await self._fork(arguments, settings, out, err)).wait()
        return Finished(status, out.read_text("utf-8"), err.read_text("utf-8"))

    async def _fork(self, arguments, settings, out, err):
        environment = self.environment(**settings)
        process = await asyncio.to_thread(Forked, arguments, self.folder, environment, out, err)
        self._processes.append(process)
        return process
