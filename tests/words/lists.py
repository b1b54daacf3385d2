"""Building word lists for tests, and looking at how they were read."""

import io
import zipfile

import openpyxl

from hangman.words.lists.reader import read_file

TOOLS = [("kettle", "it boils water"), ("ladder", "it has rungs"), ("oil lamp", "it gives light")]


def read_text(text, language="en", filename=""):
    reading = read_file(text.encode(), language, filename)
    assert not reading.is_tied
    return reading


def on_offer(data, language="en"):
    """What each reading in the menu gives, read only as far as the caller looks."""
    others = read_file(data, language).others
    return (shown(read_file(data, language, "", x.recipe_id).puzzles) for x in others)


def shown(entries):
    """Entries as `answer=clue|answer`, which keeps the tables of cases short."""
    return "|".join(f"{answer}={clue}" if clue else answer for answer, clue, *_ in entries)


def pairs(reading):
    return [(puzzle.answer, puzzle.clue) for puzzle in reading.puzzles]


def reasons(rows):
    return [(row.row, row.why.reason) for row in rows]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()
