"""Word lists as files: reading them as people save them, and writing them back."""

from hangman.words.files.export import export_csv, form_text
from hangman.words.files.limits import MAX_FILE_BYTES
from hangman.words.files.reader import check_size, read_file, read_form

__all__ = ["MAX_FILE_BYTES", "check_size", "export_csv", "form_text", "read_file", "read_form"]
