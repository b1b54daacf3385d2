"""The tables that a file may hold. Its kind is told by content, because names are often wrong."""

import re
from contextlib import nullcontext, suppress
from pathlib import PurePath

from hangman.engine.refusal import Refusal
from hangman.words.files.decoding import decode, encodings
from hangman.words.files.headings import find_header
from hangman.words.files.how import WHOLE_LINES, How
from hangman.words.files.rows import Rejected, Row, Table, excerpt, most, table_of
from hangman.words.files.splitting import text_tables
from hangman.words.files.spreadsheet import read_sheets
from hangman.words.files.structured import structured_tables
from hangman.words.files.vocabulary import names, plain_name

_ZIP, _OLD_OFFICE = (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
_DOCUMENT = re.compile(
    rb"(?P<PDF>%PDF-)|(?P<RTF>\{\\rtf)|(?P<PNG>\x89PNG)|(?P<JPEG>\xff\xd8\xff)"
    rb"|\W*(?:(?P<HTML>(?i:<(?:!doctype html|html|table)\b))|(?P<XML><\?xml))"
)


def find_tables(data: bytes, language: str, filename: str, asked: How) -> list[Table]:
    """Best first."""
    suffix = PurePath(filename).suffix.lower()
    if document := _DOCUMENT.match(data[:400].replace(b"\0", b"")):
        raise Refusal("file.unsupported", kind=str(document.lastgroup))
    if data.startswith(_OLD_OFFICE) and suffix in (".doc", ".docx"):
        raise Refusal("file.unsupported", kind="Word")
    if data.startswith((*_ZIP, _OLD_OFFICE)):
        return _workbook_tables(read_sheets(data), language, asked)

    def tables_in(encoding: str, told: str | None) -> list[Table]:
        text = decode(data, encoding)
        found = [] if asked.separator is not None else structured_tables(text, suffix)
        found = found or text_tables(text, language, asked.separator, suffix == ".md")
        return [table._replace(how=table.how._replace(encoding=told)) for table in found]

    pages = [asked.encoding] if asked.encoding else []
    with suppress(Refusal) if pages else nullcontext():
        pages += [page for page in encodings(data, language) if page not in pages]
    first, *rest = tables_in(pages[0], asked.encoding)
    rivals = [tables_in(page, page)[0] for page in pages[1:]]
    doubt = Refusal("file.doubt_encoding") if rivals and not asked.encoding else first.doubt
    return [first._replace(doubt=doubt), *rivals, *rest]


def _workbook_tables(sheets: list[tuple[str, list[Row]]], language: str, asked: How) -> list[Table]:
    filled = {number: sheet for number, sheet in enumerate(sheets, 1) if sheet[1]}
    likelihood = {
        at: (plain_name(name) not in names("notes_sheet"), bool(find_header(x, language)), len(x))
        for at, (name, x) in filled.items()
    }
    tables: list[Table] = []
    for number in sorted(filled, key=likelihood.__getitem__, reverse=True):
        name, rows = filled[number]
        why = Refusal("file.other_sheet", sheet=excerpt(name))
        others = [Rejected(r[0].number, excerpt(n), why) for n, r in filled.values() if n != name]
        found = [table_of(How(), rows)]
        if all(len(row.cells) == 1 for row in rows):
            found = _one_column_tables(rows, language, asked)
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
