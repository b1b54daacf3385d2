"""XLS and ODS, and the choices that a workbook offers."""

import io

import pytest
import xlwt
from odf import opendocument, table, text

from hangman.engine.refusal import Refusal
from hangman.words.files import read_file
from tests.words.lists import TOOLS, reasons, shown, workbook, zipped


def xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("words")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(rows):
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := table.Table(name="words"))
    for row in rows:
        sheet.addElement(cells := table.TableRow())
        for value in row:
            cells.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=value))
    sheet.addElement(blank := table.TableRow(numberrowsrepeated=1_000_000))  # as Calc ends a sheet
    blank.addElement(table.TableCell(numbercolumnsrepeated=1024))
    book.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("save", [xls, ods])
def test_other_workbooks(save):
    reading = read_file(save([["Tools"], ["Clue", "Word"], *(t[::-1] for t in TOOLS)]), "en")
    assert shown(reading.puzzles) == shown(TOOLS)
    assert reasons(reading.skipped) == [(1, "file.title"), (2, "file.header")]


def test_an_opendocument_text_is_no_workbook():
    document = zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""})
    with pytest.raises(Refusal, match=r"file\.unsupported"):
        read_file(document, "en")


def test_each_sheet_is_a_choice():
    data = workbook(tools=TOOLS, birds=[["owl"]])
    birds = next(choice for choice in read_file(data, "en").choices if choice.count == 1)
    assert shown(read_file(data, "en", how=birds.how).puzzles) == "owl"


def test_whole_lines_in_one_column_of_a_sheet_are_a_question():
    reading = read_file(workbook(tools=[[";".join(tool)] for tool in TOOLS]), "en")
    assert reading.doubt and reading.choices[1].sample == TOOLS
