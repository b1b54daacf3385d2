"""Reading a word list in a process of its own.

On a thread a long one would hold the interpreter's lock for a second, and all guesses would wait.
The workbook library also ends its process when a file asks for more memory than there is.
"""

import io
import os
import pickle
import subprocess
import sys
from contextlib import suppress

from hangman.engine.alphabet import Alphabet
from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS
from hangman.words.lists.reader import read_file
from hangman.words.lists.reading import Reading

_SHORT_LIST_BYTES = 4096
_TIME_LIMIT_SECONDS = 60
_MEMORY_LIMIT_BYTES = 2**30


def read_apart(data: bytes, language: str, filename: str, recipe_id: str | None = None) -> Reading:
    """read_file(), waiting without the interpreter's lock. Call it on a thread."""
    # A few bytes can stand for a great many in a workbook, which has NULs, or by a YAML alias.
    may_expand = b"\0" in data or (b"&" in data and b"*" in data)
    if len(data) <= _SHORT_LIST_BYTES and not may_expand:
        return read_file(data, language, filename, recipe_id)
    try:
        finished = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((data, language, filename, recipe_id)),
            capture_output=True,
            timeout=_TIME_LIMIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refusal("file.too_complex") from None
    if finished.returncode == 1:  # a Python exception, which is our fault and not the file's
        raise RuntimeError(finished.stderr.decode(errors="replace"))
    if finished.returncode:
        raise Refusal("file.too_complex")
    outcome: Reading | Refusal = _Unpickler(io.BytesIO(finished.stdout)).load()
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


class _Pickler(pickle.Pickler):
    """Sends an alphabet as its code, so that puzzles arrive with the parent's own."""

    def persistent_id(self, obj: object) -> str | None:
        return obj.code if isinstance(obj, Alphabet) else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, pid: str) -> Alphabet:
        return ALPHABETS[pid]


def _answer_parent() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(5)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # the host's limit is lower, or macOS refuses one
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT_BYTES, _MEMORY_LIMIT_BYTES))
    outcome: Reading | Refusal
    try:
        outcome = read_file(*pickle.load(sys.stdin.buffer))
    except Refusal as refusal:
        outcome = refusal
    except MemoryError:
        outcome = Refusal("file.too_complex")
    _Pickler(sys.stdout.buffer).dump(outcome)


if __name__ == "__main__":
    _answer_parent()
