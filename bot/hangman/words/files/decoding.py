"""From the bytes of a text file to its text."""

import codecs
import re

from hangman.engine.refusal import Refusal
from hangman.words.files.code_pages import guess_code_page

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE_SIZE = 8192
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes, language: str) -> str:
    if wide := _wide_encoding(data):
        try:
            text = data.decode(wide)
        except UnicodeDecodeError:
            raise Refusal("file.encoding") from None
        _refuse_binary(text)
    else:
        _refuse_binary(data.decode("latin-1"))
        text = _decode_narrow(data, language)
    return text.rstrip(_DOS_END_OF_FILE)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # In UTF-16 every other byte of Latin text is 0, and of Cyrillic text 4.
    halves = data[0:_SAMPLE_SIZE:2], data[1:_SAMPLE_SIZE:2]
    even, odd = (half.count(0) + half.count(4) for half in halves)
    if max(even, odd) > max(len(halves[0]) / 2, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _refuse_binary(text: str) -> None:
    sample = text[:_SAMPLE_SIZE]
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise Refusal("file.binary")


def _decode_narrow(data: bytes, language: str) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        first_fault = error.start
    sample = data[: first_fault + _SAMPLE_SIZE].decode("utf-8", "replace")
    faults = sample.count("\ufffd")
    valid = len(sample) - len(sample.encode("ascii", "ignore")) - faults
    if valid >= faults or data.startswith(codecs.BOM_UTF8):
        # Any code page would garble the part that is UTF-8.
        raise Refusal("file.mixed_encoding", row=len(data[: first_fault + 1].splitlines()))
    try:
        return data.decode(guess_code_page(data, language))
    except UnicodeDecodeError:
        raise Refusal("file.encoding") from None
