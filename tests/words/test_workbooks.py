"""XLS and ODS, and the choices that a workbook offers."""

import io
import sys

import pytest
import xlwt
from odf import opendocument, table, text

from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS
from hangman.words import worker
from hangman.words.lists.reader import read_file
from hangman.words.lists.recipe import Recipe
from tests.words.lists import TOOLS, on_offer, reasons, shown, workbook, zipped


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
    assert reasons(reading.skipped) == [(1, "file.title")]


def test_an_opendocument_text_is_no_workbook():
    document = zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""})
    with pytest.raises(Refusal, match=r"file\.unsupported"):
        read_file(document, "en")


def test_each_sheet_is_on_offer_and_none_is_certain():
    data = workbook(tools=[["word", "clue"], *TOOLS], birds=[["owl"]])
    assert "owl" in on_offer(data) and not read_file(data, "en").is_certain


def test_whole_lines_in_one_column_of_a_sheet_are_divided_or_kept():
    data = workbook(tools=[[";".join(tool)] for tool in TOOLS])
    assert shown(read_file(data, "en").puzzles) == shown(TOOLS)
    assert "|".join(map(";".join, TOOLS)) in on_offer(data)


def test_a_child_process_returns_the_same_reading_with_our_own_alphabet():
    data, recipe_id = workbook(words=[["kedi", "cat"]]), Recipe(columns=(2, 1)).id
    reading = worker.read_apart(data, "tr", "a.xlsx", recipe_id)
    assert reading == read_file(data, "tr", "a.xlsx", recipe_id)
    assert reading.puzzles[0].alphabet is ALPHABETS["tr"]
    with pytest.raises(Refusal, match="damaged"):
        worker.read_apart(data[:-40], "tr", "a.xlsx")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_a_small_workbook_that_asks_for_gigabytes_costs_only_its_child_process():
    cell = '<table:table-cell table:number-columns-repeated="100" office:value-type="string">'
    row = f'<table:table-row table:number-rows-repeated="900000">{cell}<text:p>cat</text:p>'
    sheet = f'<table:table table:name="a">{row}</table:table-cell></table:table-row></table:table>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    data = zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": sheet})
    with pytest.raises(Refusal, match="too_complex"):
        worker.read_apart(data, "en", "a.ods")


def test_a_child_process_that_takes_too_long_is_a_refusal(monkeypatch):
    monkeypatch.setattr(worker, "_TIME_LIMIT_SECONDS", 0)
    with pytest.raises(Refusal, match="too_complex"):
        worker.read_apart(workbook(words=[["cat"]]), "en", "a.xlsx")
