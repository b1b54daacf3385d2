"""Word lists as files: reading them as people save them, and writing them back."""

from hangman.words.files.export import defuse_formula, export_csv, form_text
from hangman.words.files.limits import MAX_ENTRIES, MAX_FILE_BYTES, check_size
from hangman.words.files.reader import read_file, read_form
from hangman.words.files.rows import Reading, ReadingChoice

export_text, read_text = form_text, read_form

__all__ = [
    "MAX_ENTRIES",
    "MAX_FILE_BYTES",
    "Reading",
    "ReadingChoice",
    "check_size",
    "defuse_formula",
    "export_csv",
    "form_text",
    "read_file",
    "read_form",
]
