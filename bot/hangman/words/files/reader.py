"""From a file or pasted text to puzzles, with the other ways to read it."""

import re
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import PurePath

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.words.files.decoding import decode, encodings
from hangman.words.files.export import EXPORT, form_entries
from hangman.words.files.how import FORM, How, parse_how
from hangman.words.files.layout import Entry, find_body, find_entries, find_ways
from hangman.words.files.limits import MAX_ENTRIES, MAX_FILE_BYTES, MEGABYTE, ROWS_JUDGED
from hangman.words.files.rows import Reading, ReadingChoice, Rejected, Table
from hangman.words.files.splitting import text_tables
from hangman.words.files.spreadsheet import workbook_tables
from hangman.words.files.structured import structured_tables
from hangman.words.puzzles import make_puzzle

_ZIP, _OLD_OFFICE = (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
_DOCUMENT = re.compile(
    rb"(?P<PDF>%PDF-)|(?P<RTF>\{\\rtf)|(?P<PNG>\x89PNG)|(?P<JPEG>\xff\xd8\xff)"
    rb"|\W*(?:(?P<HTML>(?i:<(?:!doctype html|html|table)\b))|(?P<XML><\?xml))"
)
_MAX_CHOICES, _ALL = 11, MAX_FILE_BYTES  # no file has more rows than bytes
_HOPELESS = 2000  # text is cut here, since it is refused anyway and tidying it takes time
_NOT_SPELLING = re.compile(r"[^\w\u0300-\u036f]|_")


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("file.too_large", megabytes=MAX_FILE_BYTES // MEGABYTE)


def read_file(data: bytes, language: str, filename: str = "", how: str | None = None) -> Reading:
    """Read a list in the way that `how` names, or else as it looks."""
    check_size(len(data))
    asked = How() if how is None else parse_how(how)
    given = {name: value for name, value in asked._asdict().items() if how and value is not None}
    found, ours = _find_tables(data, language, filename, asked), bool(EXPORT.fullmatch(data))
    tables = [x._replace(how=x.how._replace(keep_notes=ours), rows=cache(x.rows)) for x in found]
    fitting = (table for table in tables if table.how._replace(**given)[:3] == table.how[:3])
    table, last = next(fitting, None), max(asked.columns or [0])
    if not table or last > max((len(row.cells) for row in table.rows(_ALL)), default=0):
        raise Refusal("file.no_such_reading")
    chosen = _read(table, table.how._replace(**given), language)
    settled = given.keys() & {"items", "separator", "columns"}
    doubt = (None if settled else table.doubt) or chosen.doubt
    choices = _choices(tables, language, chosen, full=bool(doubt) or not chosen.puzzles)
    return chosen._replace(choices=choices, doubt=doubt if len(choices) > 1 else None)


def read_form(text: str, language: str, how: str | None = None) -> Reading:
    """Read the pack form as its label says, or as a file in the way that `how` names."""
    own = _reading([*form_entries(text)], language, FORM)
    data, first = text.encode(errors="replace"), own.as_choice()
    chosen = as_file = own if how in (None, FORM) else read_file(data, language, how=how)
    with suppress(Refusal):
        as_file = read_file(data, language) if chosen is own else chosen
    unlike = [c for c in as_file.choices if c.how == chosen.how or c[1:] != first[1:]]
    return chosen._replace(choices=[first, *unlike], doubt=None)


def _find_tables(data: bytes, language: str, filename: str, asked: How) -> list[Table]:
    """Best first. A file's kind is told by its content, because names are often wrong."""
    suffix = PurePath(filename).suffix.lower()
    if document := _DOCUMENT.match(data[:400].replace(b"\0", b"")):
        raise Refusal("file.unsupported", kind=str(document.lastgroup))
    if data.startswith(_OLD_OFFICE) and suffix in (".doc", ".docx"):
        raise Refusal("file.unsupported", kind="Word")
    if data.startswith((*_ZIP, _OLD_OFFICE)):
        return workbook_tables(data, language, asked)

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


def _read(table: Table, asked: How, language: str, end: int = _ALL) -> Reading:
    body = find_body(table.rows(end), asked, table.has_header, language)
    (how, *_), doubt = find_ways(body, asked)
    if (how.header, how.marked_only) != (asked.header, asked.marked_only):
        body = find_body(table.rows(end), how, table.has_header, language)
    reading = _reading(find_entries(body, how, language), language, how.id)
    return reading._replace(skipped=[*body.skipped, *table.skipped], doubt=doubt)


def _choices(tables: list[Table], language: str, own: Reading, full: bool) -> list[ReadingChoice]:
    """Unless they are read in `full`, the other readings are compared by their first rows."""
    best, end = tables[0], _ALL if full else ROWS_JUDGED
    compared = None if full or not best.rows(_ALL)[ROWS_JUDGED // 2 :] else ROWS_JUDGED // 4
    body = find_body(best.rows(ROWS_JUDGED), best.how, best.has_header, language)
    offers = [(best, way) for way in dict.fromkeys(find_ways(body, best.how)[0])]
    place = 1 if best.doubt else 6
    offers[place:place] = [(table, table.how) for table in tables[1:_MAX_CHOICES]]
    chosen = {tuple(own.puzzles[:compared]): own.as_choice()}
    found: dict[tuple[Puzzle, ...], ReadingChoice] = {}
    for table, how in offers:
        with suppress(Refusal):
            if len(found | chosen) < _MAX_CHOICES:
                other = own if how.id == own.how else _read(table, how, language, end)
                found.setdefault(tuple(other.puzzles[:compared]), other.as_choice())
    return [x for x in (found | chosen).values() if x.count or x.how == own.how]


def _reading(entries: list[Entry], language: str, how: str) -> Reading:
    if len(entries) > MAX_ENTRIES:
        raise Refusal("file.too_many", limit=MAX_ENTRIES)
    kept: dict[str, tuple[int, Puzzle]] = {}
    rejected: list[Rejected] = []
    for row, answer, clue in entries:
        try:
            puzzle = make_puzzle(answer.strip()[:_HOPELESS], language, clue.strip()[:_HOPELESS])
        except Refusal as why:
            reason = why.with_traceback(None) if answer.strip() else Refusal("file.no_answer")
            rejected.append(row.left_out(reason))
            continue
        spelling = _NOT_SPELLING.sub("", puzzle.alphabet.lower(puzzle.answer))
        number, first = kept.setdefault(spelling, (row.number, puzzle))
        if first is not puzzle:
            if how != FORM and not first.clue:
                kept[spelling] = number, first._replace(clue=puzzle.clue)
            repeat = row._replace(text=puzzle.answer)
            rejected.append(repeat.left_out(Refusal("file.duplicate", first=number)))
    return Reading([puzzle for _, puzzle in kept.values()], rejected, [], how, [])
