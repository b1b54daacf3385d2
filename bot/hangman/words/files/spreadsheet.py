"""From an XLSX workbook to the rows of the sheet that holds the list."""

from hangman.engine.refusal import Refusal
from hangman.words.files.headers import find_header, plain_name
from hangman.words.files.limits import MAX_ROWS, MEGABYTE
from hangman.words.files.rows import Rejected, Row, Table, excerpt
from hangman.words.files.workbook_guard import checked_copy, too_large

_MAX_CHARACTERS = 8 * MEGABYTE
_NOTES_SHEETS = frozenset(
    {"read me", "readme", "notes", "notas", "notizen", "info", "about", "instructions"}
    | {"instrucciones", "instrucoes", "consignes", "anleitung", "инструкция", "заметки"}
)


def read_workbook(data: bytes, language: str) -> tuple[Table, list[Rejected]]:
    """The likeliest sheet, and a note for each other one that has something on it."""
    try:
        sheets = _visible_sheets(data)
    except (Refusal, KeyboardInterrupt, SystemExit, ImportError):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise Refusal("file.damaged") from error
    if not sheets:
        return Table([]), []

    def likelihood(name: str) -> tuple[bool, bool, int]:
        has_header = find_header(sheets[name], language) is not None
        return plain_name(name) not in _NOTES_SHEETS, has_header, len(sheets[name])

    chosen = max(sheets, key=likelihood)
    why = Refusal("file.other_sheet", sheet=excerpt(chosen))
    others = [
        Rejected(rows[0].number, excerpt(name), why)
        for name, rows in sheets.items()
        if name != chosen
    ]
    return Table(sheets[chosen]), others


def _visible_sheets(data: bytes) -> dict[str, list[Row]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets: dict[str, list[Row]] = {}
    characters = rows = 0
    with CalamineWorkbook.from_filelike(checked_copy(data)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            for number, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
                cells = [value if isinstance(value, str) else _shown(value) for value in values]
                text = " ".join(cells)
                characters, rows = characters + len(text), rows + 1
                if characters > _MAX_CHARACTERS or rows > MAX_ROWS:
                    raise too_large()
                if text := text.strip():
                    sheets.setdefault(about.name, []).append(Row(number, cells, text))
    return sheets


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
