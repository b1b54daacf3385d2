"""Checks that a workbook is small enough to open.

calamine allocates the whole rectangle that a sheet's values span, and a failed allocation ends
the process. So it is never given an upload, only a copy of the parts that were measured here.
"""

import io
import re
import zipfile
from xml.parsers import expat

from hangman.engine.refusal import Refusal
from hangman.words.files.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_SHEETS,
    MAX_UNZIPPED_BYTES,
    MEGABYTE,
)

_MAX_PARTS = 1000
_MAX_ELEMENTS = 1_000_000
_MAX_SPANNED_CELLS = 2_000_000
_MAX_COPIED_TEXT = 200 * MEGABYTE  # every cell gets its own copy of a shared string
_MAX_TAG_BYTES = MEGABYTE // 2
_CHUNK_BYTES = 64 * 1024
_CELL_REFERENCE = re.compile(r"([A-Za-z]{1,3})([1-9][0-9]{0,6})")
_OTHER_DOCUMENTS = {"word/document.xml": "Word", "content.xml": "OpenDocument"}


def checked_copy(data: bytes) -> io.BytesIO:
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as upload, zipfile.ZipFile(copy, "w") as checked:
        census = _Census()
        for part in _needed_parts(upload):
            parser = census.parser_for_part()
            with upload.open(part) as source, checked.open(part.filename, "w") as target:
                while chunk := source.read(_CHUNK_BYTES):
                    parser.Parse(chunk)
                    # expat starts an unfinished tag again with every chunk.
                    if source.tell() - parser.CurrentByteIndex > _MAX_TAG_BYTES:
                        raise too_large()
                    census.check_totals()
                    target.write(chunk)
            parser.Parse(b"", True)
            census.check_totals()
    copy.seek(0)
    return copy


def _needed_parts(upload: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    parts = {part.filename: part for part in upload.infolist()}
    if "xl/workbook.xml" not in parts:
        kinds = (kind for name, kind in _OTHER_DOCUMENTS.items() if name in parts)
        raise Refusal("file.unsupported", kind=next(kinds, "ZIP"))
    needed = [part for name, part in parts.items() if name.endswith((".xml", ".rels"))]
    # zipfile stops at the size that a part declares, but only inflates these methods in steps.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in needed):
        raise Refusal("file.damaged")
    if len(needed) > _MAX_PARTS or sum(part.file_size for part in needed) > MAX_UNZIPPED_BYTES:
        raise too_large()
    return needed


def too_large() -> Refusal:
    return Refusal("file.workbook_too_large", megabytes=MAX_UNZIPPED_BYTES // MEGABYTE)


def _refuse_doctype(*_: object) -> None:
    raise Refusal("file.damaged")  # no spreadsheet writes one, and entities multiply text


class _Census:
    """Running totals of what a workbook's XML would make calamine allocate."""

    def __init__(self) -> None:
        self.elements = self.sheets = self.earlier_spans = 0
        self.shared_cells = self.longest_string = self.string_start = self.string_depth = 0
        self.row = self.column = self.cell_row = self.last_row = self.last_column = 0
        self.in_cell = False

    def parser_for_part(self) -> expat.XMLParserType:
        self.earlier_spans += self.last_row * self.last_column
        self.row = self.column = self.last_row = self.last_column = 0
        self.parser = expat.ParserCreate()
        self.parser.StartDoctypeDeclHandler = _refuse_doctype
        self.parser.StartElementHandler = self._open
        self.parser.EndElementHandler = self._close
        return self.parser

    def check_totals(self) -> None:
        if self.sheets > MAX_SHEETS:
            raise Refusal("file.too_many_sheets", limit=MAX_SHEETS)
        if self.last_row > MAX_ROWS or self.last_column > MAX_COLUMNS:
            raise Refusal("file.sheet_too_large", rows=MAX_ROWS, columns=MAX_COLUMNS)
        if (
            self.elements > _MAX_ELEMENTS
            or self.earlier_spans + self.last_row * self.last_column > _MAX_SPANNED_CELLS
            or self.shared_cells * self.longest_string > _MAX_COPIED_TEXT
        ):
            raise too_large()

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        if self.in_cell:  # a cell with no child is only formatting, and takes no room
            if self.cell_row > self.last_row:
                self.last_row = self.cell_row
            if self.column > self.last_column:
                self.last_column = self.column
        if ":" in name:
            name = name.partition(":")[2]
        if name == "c":
            self._open_cell(attributes)
        elif name == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif name == "si":
            if not self.string_depth:
                self.string_start = self.parser.CurrentByteIndex
            self.string_depth += 1
        elif name == "sheet":
            self.sheets += 1
        elif name == "sst" and int(attributes.get("uniqueCount", 0)) > _MAX_ELEMENTS:
            raise too_large()

    def _open_cell(self, attributes: dict[str, str]) -> None:
        self.in_cell = True
        self.shared_cells += attributes.get("t") == "s"
        if "r" not in attributes:
            self.cell_row, self.column = self.row, self.column + 1
        elif reference := _CELL_REFERENCE.fullmatch(attributes["r"]):
            self.cell_row, self.column = int(reference[2]), 0
            for letter in reference[1].upper():
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
        else:
            raise Refusal("file.damaged")

    def _close(self, name: str) -> None:
        if ":" in name:
            name = name.partition(":")[2]
        if name == "c":
            self.in_cell = False
        elif name == "si":
            self.string_depth -= 1
            length = self.parser.CurrentByteIndex - self.string_start
            self.longest_string = max(self.longest_string, length)
