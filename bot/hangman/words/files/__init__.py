"""Word lists as files: reading them as people save them, and writing them back."""

from hangman.words.files.export import defuse_formula as defuse_formula
from hangman.words.files.export import export_csv as export_csv
from hangman.words.files.export import form_text as form_text
from hangman.words.files.limits import MAX_FILE_BYTES as MAX_FILE_BYTES
from hangman.words.files.reader import check_size as check_size
from hangman.words.files.reader import read_file as read_file
from hangman.words.files.reader import read_form as read_form
from hangman.words.files.rows import Reading as Reading
from hangman.words.files.rows import ReadingChoice as ReadingChoice
