"""How large a word list may be."""

from hangman.engine.refusal import Refusal

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 2 * MEGABYTE
MAX_ENTRIES, MAX_ROWS, MAX_COLUMNS = 20_000, 100_000, 100
ROWS_JUDGED = 200


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("file.too_large", megabytes=MAX_FILE_BYTES // MEGABYTE)
