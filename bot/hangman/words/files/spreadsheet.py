"""From an XLSX, XLS or ODS workbook to the rows of its sheets.

calamine allocates the whole rectangle that a sheet's values span, and a failed allocation ends
the process. So an upload is only ever read by words.worker, whose process has a memory limit.
"""

import io
import re
import zipfile

from hangman.engine.refusal import Refusal
from hangman.words.files.how import WHOLE_LINES, How
from hangman.words.files.layout import find_header
from hangman.words.files.limits import MAX_COLUMNS, MAX_ROWS, MEGABYTE
from hangman.words.files.rows import Rejected, Row, Table, excerpt, most, table_of
from hangman.words.files.splitting import text_tables
from hangman.words.files.vocabulary import names, plain_name

_MAX_SHEETS, _MAX_UNZIPPED_MEGABYTES, _MAX_CHARACTERS = 50, 24, 8 * MEGABYTE
_FAR_VALUE = re.compile(rb'<(?:\w+:)?c r="(?:[A-Z]{3}\d+|[A-Z]+\d{7})"[^<>/]*><(?!/)')


def workbook_tables(data: bytes, language: str, asked: How) -> list[Table]:
    filled = {number: sheet for number, sheet in enumerate(_read_sheets(data), 1) if sheet[1]}
    notes = {at: plain_name(name) in names("notes_sheet") for at, (name, _) in filled.items()}
    rank = {at: (notes[at], not find_header(x, language), -len(x)) for at, (_, x) in filled.items()}
    tables: list[Table] = []
    for number in sorted(filled, key=rank.__getitem__):
        name, rows = filled[number]
        why = Refusal("file.other_sheet", sheet=excerpt(name))
        others = [Rejected(r[0].number, excerpt(n), why) for n, r in filled.values() if n != name]
        wide = any(row.cells[1:] for row in rows)
        found = [table_of(How(), rows)] if wide else _one_column_tables(rows, language, asked)
        sheet = number if len(filled) > 1 or asked.sheet else None
        tables += [t._replace(how=t.how._replace(sheet=sheet), skipped=others) for t in found]
    return tables or [table_of(How(), [])]


def _one_column_tables(rows: list[Row], language: str, asked: How) -> list[Table]:
    """Excel puts whole lines in one column when a CSV file has a separator it does not expect."""
    lines = {row.number: " ".join(row.text.splitlines()) for row in rows}
    text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
    best, *others = text_tables(text, language, asked.separator, is_markdown=False)
    whole, top = table_of(How(separator=WHOLE_LINES), rows), best.rows(rows[0].number + 50)
    if find_header(top, language):
        return [best, whole, *others]
    if not best.doubt and most([len(row.filled()) > 1 for row in top]):
        whole = whole._replace(doubt=Refusal("file.doubt_line", text=excerpt(top[-1].text)))
    return [whole, best, *others]


def _read_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """The name and rows of each visible sheet."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets: list[tuple[str, list[Row]]] = []
    characters = 0
    try:
        if data.startswith(b"PK"):
            _check_zip(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(workbook.sheets_metadata) > _MAX_SHEETS:
            raise Refusal("file.too_many_sheets", limit=_MAX_SHEETS)
        shown = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
        for about in (x for x in workbook.sheets_metadata if (x.typ, x.visible) == shown):
            sheet = workbook.get_sheet_by_name(about.name)
            if sheet.end and (sheet.end[0] >= MAX_ROWS or sheet.end[1] >= MAX_COLUMNS):
                raise Refusal("file.sheet_too_large", rows=MAX_ROWS, columns=MAX_COLUMNS)
            sheets.append((about.name, rows := []))
            for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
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
