"""Measures what one language's solver costs the process that loads it. Needs Linux."""

import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hangman.languages import ALPHABETS
from hangman.solver import load
from scripts.solver.games import play

SWITCH_INTERVAL = 0.001  # as the bot sets it


class Cost(NamedTuple):
    seconds: float
    """Of processor time, to load."""
    resident_mb: float
    peak_mb: float
    lock_ms: float
    """The longest that the solver ran while a thread that woke every millisecond did not."""


def measure_apart(language: str) -> Cost:
    command = [sys.executable, "-m", __name__, language]
    return Cost(*json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2])))


def _memory_mb(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith(field))


def _load_and_play(language: str) -> tuple[float, float, float]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import_module("numpy")  # all languages share it, so only its hold on the lock counts
    before, start = _memory_mb("VmRSS"), time.thread_time()
    solver = load(language)
    seconds = time.thread_time() - start
    keys = ALPHABETS[language].keys
    for secret in (keys[:8], keys * 3, " ".join([keys[:7]] * 15)):
        for move in play(solver.guess, secret).moves:
            solver.chances(move.mask, move.tried)
    return seconds, _memory_mb("VmRSS") - before, _memory_mb("VmHWM") - before


def _measure(language: str) -> Cost:
    sys.setswitchinterval(SWITCH_INTERVAL)
    with ThreadPoolExecutor(1) as pool:
        clock = time.pthread_getcpuclockid(pool.submit(threading.get_ident).result())
        readings, work = [time.clock_gettime(clock)], pool.submit(_load_and_play, language)
        while not work.done():
            time.sleep(SWITCH_INTERVAL)
            readings.append(time.clock_gettime(clock))
    longest = max(later - earlier for earlier, later in pairwise(readings))
    return Cost(*work.result(), longest * 1000)


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1])))
