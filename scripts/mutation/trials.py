"""A pytest plugin that tries each mutant in a forked copy of one session.

`mutmut run` starts pytest anew for each mutant and picks tests by function, which takes hours here.
This picks them by line, and stops at the first that fails.
"""

import inspect
import os
import shutil
import signal
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import coverage
import pytest

from scripts.mutation.mutants import Mutant

_MOST_WAITING_SECONDS = 300
_FAILED = 10


class Verdict(NamedTuple):
    outcome: str
    """killed, timed out, or survived."""
    passed: list[str]


class Trials:
    def __init__(self, sources: list[str], work: Callable[["Trials"], None]) -> None:
        self._sources, self._work = sources, work
        self._tests: dict[str, pytest.Item] = {}
        self._seconds: dict[str, float] = {}
        self._covering: dict[tuple[str, int], set[str]] = defaultdict(set)
        self._kills: Counter[tuple[object, ...]] = Counter()
        self._scratch = Path(tempfile.mkdtemp(prefix="mutation"))
        self._is_mutated = False

    @pytest.fixture
    def tmp_path(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo) -> None:
        if self._is_mutated and call.excinfo:
            os._exit(_FAILED)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            self._measure(session)
            self._work(self)
        finally:
            shutil.rmtree(self._scratch)
        return True

    def tests_for(self, mutant: Mutant, passed: list[str], seconds: float) -> list[str]:
        """As many that reach it as take so long: its neighbours' killers, then its file's own."""
        path, name = str(mutant.path.resolve()), mutant.path.stem
        tests = self._covering[path, mutant.line] or set().union(
            *(self._covering[path, line] for line in mutant.statement)
        )

        def promise(test: str) -> tuple[int, int, bool, float]:
            return (
                -self._kills[mutant.path, mutant.line, test],
                -self._kills[mutant.path, mutant.function, test],
                f"/test_{name}.py" not in test and "engine/" not in test,
                self._seconds[test],
            )

        chosen = []
        seconds -= sum(self._seconds[test] for test in tests.intersection(passed))
        for test in sorted(tests.difference(passed), key=promise):
            if seconds > 0:
                chosen.append(test)
                seconds -= self._seconds[test]
        return chosen

    def run(
        self, trials: Iterator[tuple[Mutant, list[str]]], jobs: int
    ) -> Iterator[tuple[Mutant, Verdict]]:
        running: dict[int, tuple[Mutant, list[str]]] = {}
        while True:
            while len(running) < jobs and (trial := next(trials, None)):
                running[os.fork() or self._try(*trial)] = trial
            if not running:
                return
            pid, status = os.wait()
            mutant, tests = running.pop(pid)
            yield mutant, self._verdict(mutant, tests, pid, os.waitstatus_to_exitcode(status))

    def _measure(self, session: pytest.Session) -> None:
        """A test that fails with nothing mutated is left out, and fails the run."""
        measured = coverage.Coverage(data_file=None, source=self._sources, config_file=False)
        with measured.collect():
            for item in session.items:
                test, began, failures = _name(item), time.process_time(), session.testsfailed
                measured.switch_context(test)
                item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
                if session.testsfailed == failures:
                    self._tests[test], self._seconds[test] = item, time.process_time() - began
        data = measured.get_data()
        for path in data.measured_files():
            for line, tests in data.contexts_by_lineno(path).items():
                self._covering[path, line] = set(tests) & self._tests.keys()

    def _try(self, mutant: Mutant, tests: list[str]) -> int:
        """In the forked process, which it ends."""
        status = 1
        try:
            self._scratch /= str(os.getpid())
            self._scratch.mkdir()
            self._is_mutated = True
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            mutant.install()
            for number, test in enumerate(tests):
                (self._scratch / "reached").write_text(str(number))
                # Processor time, so that a busy machine kills no mutant.
                signal.setitimer(signal.ITIMER_PROF, 3 + 3 * self._seconds[test])
                signal.alarm(_MOST_WAITING_SECONDS)
                item = self._tests[test]
                item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
            status = 0
        finally:
            os._exit(status)

    def _verdict(self, mutant: Mutant, tests: list[str], pid: int, status: int) -> Verdict:
        if status not in (0, _FAILED, -signal.SIGPROF, -signal.SIGALRM):
            raise RuntimeError(f"Could not try {mutant.path}:{mutant.line}\n{mutant.change}")
        scratch = self._scratch / str(pid)
        reached = int((scratch / "reached").read_text())
        shutil.rmtree(scratch)
        if not status:
            return Verdict("survived", tests)
        for place in (mutant.line, mutant.function):
            self._kills[mutant.path, place, tests[reached]] += 1
        return Verdict("killed" if status == _FAILED else "timed out", tests[:reached])


def _name(item: pytest.Item) -> str:
    """It changes when the test does."""
    source = inspect.getsource(item.function).encode()
    return f"{item.nodeid} {blake2b(source, digest_size=4).hexdigest()}"
