"""How large a word list may be."""

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 2 * MEGABYTE
MAX_ENTRIES, MAX_ROWS, MAX_COLUMNS = 20_000, 100_000, 100
ROWS_JUDGED, CHARACTERS_JUDGED = 200, 20_000
"""Readings are compared on so much of the top. Only the chosen one is read to the end."""
