"""From the bytes of a file to its tables. Its content tells its kind, as names are often wrong."""

import re
from pathlib import PurePath

from hangman.engine.refusal import Refusal
from hangman.languages import DEFAULT_LANGUAGE
from hangman.words.lists.export import export_table
from hangman.words.lists.limits import MAX_FILE_BYTES, MEGABYTE
from hangman.words.lists.names import as_listed
from hangman.words.lists.recipe import Recipe
from hangman.words.lists.tables import Table
from hangman.words.lists.text import text_tables
from hangman.words.lists.trees import tree_tables
from hangman.words.lists.workbooks import workbook_tables

_ZIP, _OLD_OFFICE = (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_DOCUMENT = re.compile(
    rb"(?P<PDF>%PDF-)|(?P<RTF>\{\\rtf)|(?P<PNG>\x89PNG)|(?P<JPEG>\xff\xd8\xff)"
    rb"|\W*(?:(?P<HTML>(?i:<(?:!doctype html|html|table)\b))|(?P<XML><\?xml))"
)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("file.too_large", megabytes=MAX_FILE_BYTES // MEGABYTE)


def file_tables(data: bytes, filename: str, asked: Recipe, language: str) -> list[Table]:
    check_size(len(data))
    suffix = PurePath(filename).suffix.lower()
    if document := _DOCUMENT.match(data[:400].replace(b"\0", b"")):
        raise Refusal("file.unsupported", kind=str(document.lastgroup))
    if data.startswith(_OLD_OFFICE) and suffix in (".doc", ".docx"):
        raise Refusal("file.unsupported", kind="Word")
    if data.startswith((*_ZIP, _OLD_OFFICE)):
        return workbook_tables(data, asked)
    if asked.separator in (None, ",") and (export := export_table(data)):
        return [export]
    encoding = asked.encoding or _detect_encoding(data, language)
    try:
        text = data.decode(encoding).lstrip("\ufeff")
    except (ValueError, LookupError):
        raise Refusal("file.encoding") from None
    trees = tree_tables(text, suffix) if asked.separator is None else []
    tables = trees or text_tables(text, asked, is_markdown=suffix == ".md")
    return [table._replace(is_in_code_page=encoding.lower() not in _UNICODE) for table in tables]


def code_pages(language: str) -> list[str]:
    """The old encodings that a list in this language may be in."""
    return as_listed("code_pages", language) or as_listed("code_pages", DEFAULT_LANGUAGE)


def _detect_encoding(data: bytes, language: str) -> str:
    import chardet  # here, so that a bot which reads no list does not hold it in memory

    possible = [*_UNICODE, *code_pages(language)]
    found = chardet.detect(
        data,
        max_bytes=MAX_FILE_BYTES,
        include_encodings=possible,
        no_match_encoding=None,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise Refusal("file.binary")
    return found["encoding"]
