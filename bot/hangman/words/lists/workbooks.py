"""From an XLSX, XLS or ODS workbook to the rows of its sheets.

calamine allocates the whole rectangle that a sheet's values span, and a failed allocation ends
the process. So an upload is only ever read by words.worker, whose process has a memory limit.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from hangman.engine.refusal import Refusal
from hangman.words.lists.limits import MAX_COLUMNS, MAX_ROWS, MEGABYTE
from hangman.words.lists.names import names, plain_name
from hangman.words.lists.recipe import Recipe
from hangman.words.lists.tables import LeftOut, Row, Table, excerpt
from hangman.words.lists.text import text_tables

_MAX_SHEETS, _MAX_UNZIPPED_MEGABYTES, _MAX_CHARACTERS = 50, 24, 8 * MEGABYTE
_FAR_VALUE = re.compile(rb'<(?:\w+:)?c r="(?:[A-Z]{3}\d+|[A-Z]+\d{7})"[^<>/]*><(?!/)')


def workbook_tables(data: bytes, asked: Recipe) -> list[Table]:
    """The tables of every visible sheet. A long sheet is preferred, and one of notes is not."""
    sheets = {number: sheet for number, sheet in enumerate(_read_sheets(data), 1) if sheet[1]}
    order = sorted(sheets, key=lambda number: -len(sheets[number][1]))
    tables = []
    for place, number in enumerate(order):
        name, rows = sheets[number]
        why = Refusal("file.other_sheet", sheet=excerpt(name))
        others = [LeftOut(r[0].number, excerpt(n), why) for n, r in sheets.values() if n != name]
        handicap = (
            0.6 * bool(place) + 0.01 * place + 3 * (plain_name(name) in names("about_the_file"))
        )
        tables += [
            table._replace(
                recipe=table.recipe._replace(sheet=number if others or asked.sheet else None),
                merit=table.merit - handicap,
                is_guess=bool(others),
                left_out=[*table.left_out, *others],
            )
            for table in _sheet_tables(rows, asked)
        ]
    return tables or [Table(Recipe(), list)]


def _sheet_tables(rows: list[Row], asked: Recipe) -> list[Table]:
    if any(row.filled()[1:] for row in rows):
        return [Table(Recipe(), lambda: rows)]
    # Excel puts whole lines in one column when a CSV file has a separator that it does not expect.
    lines = {row.number: " ".join(row.text.splitlines()) for row in rows}
    return text_tables("\n".join(lines.get(at + 1, "") for at in range(max(lines))), asked)


def _read_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """The name and rows of each visible sheet."""
    sheets: list[tuple[str, list[Row]]] = []
    characters = 0
    try:
        if data.startswith(b"PK"):
            _check_zip(zipfile.ZipFile(io.BytesIO(data)))
        for name, values in _visible_sheets(data):
            sheets.append((name, rows := []))
            for number, row in enumerate(values, 1):
                cells = [x if type(x) is str else str(x).upper().removesuffix(".0") for x in row]
                if (characters := characters + len(text := " ".join(cells))) > _MAX_CHARACTERS:
                    raise Refusal("file.workbook_too_large", megabytes=_MAX_UNZIPPED_MEGABYTES)
                if text := text.strip():
                    rows.append(Row(number, cells, text))
    except (Refusal, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise Refusal("file.damaged") from error
    return sheets


def _visible_sheets(data: bytes) -> Iterator[tuple[str, list[list[Any]]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    if len(workbook.sheets_metadata) > _MAX_SHEETS:
        raise Refusal("file.too_many_sheets", limit=_MAX_SHEETS)
    for about in workbook.sheets_metadata:
        if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheet = workbook.get_sheet_by_name(about.name)
            if sheet.end and (sheet.end[0] >= MAX_ROWS or sheet.end[1] >= MAX_COLUMNS):
                raise Refusal("file.sheet_too_large", rows=MAX_ROWS, columns=MAX_COLUMNS)
            yield about.name, sheet.to_python(skip_empty_area=False)


def _check_zip(upload: zipfile.ZipFile) -> None:
    if not {"xl/workbook.xml", "content.xml"} & set(listed := upload.namelist()):
        raise Refusal("file.unsupported", kind="Word" if "word/document.xml" in listed else "ZIP")
    if "mimetype" in listed and b"spreadsheet" not in upload.open("mimetype").read(100):
        raise Refusal("file.unsupported", kind="OpenDocument Text")
    parts = [part for part in upload.infolist() if part.filename.endswith(".xml")]
    if sum(part.file_size for part in parts) > _MAX_UNZIPPED_MEGABYTES * MEGABYTE:
        raise Refusal("file.workbook_too_large", megabytes=_MAX_UNZIPPED_MEGABYTES)
    if any(_FAR_VALUE.search(upload.read(part)) for part in parts):
        raise Refusal("file.sheet_too_large", rows=MAX_ROWS, columns=MAX_COLUMNS)
