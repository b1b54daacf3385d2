"""Reading a long word list in a process of its own.

On a thread it would hold the interpreter's lock for a second, and all guesses would wait.
"""

import os
import pickle
import subprocess
import sys

from hangman.engine.refusal import Refusal
from hangman.words.files import Reading, read_file

_SHORT_LIST_BYTES = 4096
_TIME_LIMIT_SECONDS = 60


def read_apart(data: bytes, language: str, filename: str) -> Reading:
    """read_file(), waiting without the interpreter's lock. Call it on a thread."""
    if len(data) <= _SHORT_LIST_BYTES:
        return read_file(data, language, filename)
    finished = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((data, language, filename)),
        stdout=subprocess.PIPE,
        timeout=_TIME_LIMIT_SECONDS,
        check=True,
    )
    outcome: Reading | Refusal = pickle.loads(finished.stdout)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def _answer_parent() -> None:
    if sys.platform != "win32":
        os.nice(5)
    outcome: Reading | Refusal
    try:
        outcome = read_file(*pickle.load(sys.stdin.buffer))
    except Refusal as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _answer_parent()
