"""Word lists as files: reading them as people save them, and writing them back."""

from hangman.words.files.export import export_csv, export_text
from hangman.words.files.form import form_text
from hangman.words.files.formulas import defuse_formula
from hangman.words.files.limits import MAX_ENTRIES, MAX_FILE_BYTES
from hangman.words.files.reader import check_size, read_file, read_form, read_text
from hangman.words.files.rows import Reading, ReadingChoice, Rejected

__all__ = [
    "MAX_ENTRIES",
    "MAX_FILE_BYTES",
    "Reading",
    "ReadingChoice",
    "Rejected",
    "check_size",
    "defuse_formula",
    "export_csv",
    "export_text",
    "form_text",
    "read_file",
    "read_form",
    "read_text",
]
