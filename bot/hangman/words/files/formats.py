"""Files that are no word list, recognised by content because names are often wrong."""

import re
from pathlib import PurePath

from hangman.engine.refusal import Refusal

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = {b"%PDF-": "PDF", b"{\\rtf": "RTF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG"}
_MARKUP = {
    "HTML": re.compile(r"\s*<(?:!doctype html|html|table)\b", re.IGNORECASE),
    "XML": re.compile(r"\s*<\?xml"),
    "JSON": re.compile(r'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*"[^"]*"\s*[,\]]'),
}


def refuse_documents(data: bytes, filename: str) -> None:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise Refusal("file.unsupported", kind=kind)
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        if PurePath(filename).suffix.lower() in (".doc", ".docx"):
            raise Refusal("file.unsupported", kind="Word")
        # A password puts a modern workbook in the old container too.
        raise Refusal("file.old_workbook")


def refuse_markup(text: str) -> None:
    for kind, opening in _MARKUP.items():
        if opening.match(text[:1000]):
            raise Refusal("file.unsupported", kind=kind)
