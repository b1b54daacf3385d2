"""From text to rows of cells."""

import csv
import re
from collections.abc import Iterator

from hangman.engine.refusal import Refusal
from hangman.words.files.flashcards import Directives, has_markup, plain_card, read_directives
from hangman.words.files.headers import (
    HEADER_SEARCH_ROWS,
    SENTENCE_NAMES,
    find_header,
    plain_name,
)
from hangman.words.files.limits import MAX_ENTRIES, MAX_ROWS
from hangman.words.files.rows import COMMENT, Rejected, Row, Table, excerpt
from hangman.words.files.separators import (
    SENTENCE_END,
    SEPARATORS,
    Verdict,
    choose_separator,
    follows_sentences,
    is_sentence,
)

_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
# Bare separators, a code fence, an underline or the rule of a Markdown table.
_DECORATION = re.compile(r'[\s,;|"]*+|```\w*+\s*+|[\s|:]*+[-=_]{3}[-=_\s|:]*+')
_SPACE_AFTER_QUOTE = re.compile(r'" ++(?=[,;\t|]|$)')
_MAX_LINES_IN_CELL = 20


def split_text(text: str, language: str) -> tuple[Table, list[Rejected]]:
    """The table that a text holds, and the lines that could be read in two ways."""
    lines = _lines(text)
    directives = read_directives(lines)
    lines[: directives.lines] = [""] * directives.lines
    if directives.column_names:
        lines[directives.lines - 1] = directives.column_names
    content = [line for line in lines if not _DECORATION.fullmatch(line)]
    if len(content) > 3 * MAX_ENTRIES:  # leaves room for comments and line breaks in cells
        raise Refusal("file.too_many", limit=MAX_ENTRIES)
    if len(content) == 1 and (cards := _cards_on_one_line(content[0])):
        table, unclear = split_text("\n".join(cards), language)
        number = lines.index(content[0]) + 1
        return table._replace(rows=[row._replace(number=number) for row in table.rows]), unclear

    if mark := directives.separator or header_separator(lines, language):
        return _table(list(_rows(lines, mark)), mark, directives, language), []
    asked = any(plain_name(line) in SENTENCE_NAMES for line in content[:1])
    mark, verdict = choose_separator(content, whole_lines_asked=asked)
    if verdict is Verdict.UNCLEAR:
        return _without_unclear_rows(list(_rows(lines, "")), mark)
    if not mark and all(line.endswith((",", ";")) for line in content):
        lines = [line.rstrip(",;") for line in lines]  # an empty column after whole sentences
    rows = list(_rows(lines, mark))
    if mark.strip("\t|") and follows_sentences(content, mark):
        rows = [_divided_after_sentence(row, mark) for row in rows]
    elif mark == ",":
        spaced = sum(row.cell(1).startswith(" ") for row in rows)
        tight = sum(any(cell[:1].strip() for cell in row.cells[1:]) for row in rows)
        rows = [_with_sentence_whole(row, tight_commas=tight >= spaced) for row in rows]
    return _table(rows, mark, directives, language), []


def header_separator(lines: list[str], language: str) -> str:
    """The separator that turns one of the first lines into a header, or ""."""
    top = [line[:2000] for line in lines[: HEADER_SEARCH_ROWS * 3]]
    found = []
    for mark in SEPARATORS:
        rows = list(_rows(top, mark))
        if header := find_header(rows, language):
            found.append((rows[header.place].number, -header.width, mark))
    return min(found)[2] if found else ""


def _lines(text: str) -> list[str]:
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    text = text.lstrip("\ufeff").rstrip("\n")
    if text.count("\n") >= MAX_ROWS:
        raise Refusal("file.too_many_lines", limit=MAX_ROWS)
    return text.split("\n")


def _cards_on_one_line(line: str) -> list[str]:
    """Quizlet can put a semicolon between cards instead of a line end."""
    cards = line.rstrip("; ").split(";", MAX_ROWS)
    tight_commas = all(re.search(r",\S", card) for card in cards)
    return cards if len(cards) > 1 and (tight_commas or all("\t" in card for card in cards)) else []


def _table(rows: list[Row], mark: str, directives: Directives, language: str) -> Table:
    # Older Anki exports have no directives, only tabs and markup.
    if directives.from_anki or (
        mark == "\t" and has_markup(rows) and not find_header(rows, language)
    ):
        cards = [plain_card(row, directives) for row in rows]
        return Table(cards, may_have_heading=bool(directives.column_names))
    return Table(rows, punctuation="" if mark in ("\t", "|") else mark)


def _without_unclear_rows(rows: list[Row], mark: str) -> tuple[Table, list[Rejected]]:
    clear: list[Row] = []
    unclear: list[Row] = []
    for row in rows:
        in_doubt = mark in row.text and not row.quoted and not COMMENT.match(row.text)
        (unclear if in_doubt else clear).append(row)
    if len(unclear) > len(clear):
        number, text = unclear[0].number, excerpt(unclear[0].text)
        raise Refusal("file.ambiguous", row=number, text=text, separator=mark.strip())
    why = Refusal("file.ambiguous_row", separator=mark.strip())
    return Table(clear), [row.left_out(why) for row in unclear]


def _divided_after_sentence(row: Row, mark: str) -> Row:
    ends = (at for at, cell in enumerate(row.cells[:-1], 1) if cell.endswith(SENTENCE_END))
    end = next(ends, 1)
    # Only a separator with a space after it can be the sentence's own punctuation.
    own = all(cell.startswith(" ") or mark.endswith(" ") for cell in row.cells[1:end])
    if row.quoted or not own or not row.cells[0].lstrip("¿¡")[:1].isupper():
        return row
    return row._replace(cells=[mark.join(row.cells[:end]), *row.cells[end:]])


def _with_sentence_whole(row: Row, tight_commas: bool) -> Row:
    """Keep the commas of an unquoted sentence, whether or not a clue follows it."""
    if row.quoted or len(row.cells) < 2 or not row.cells[1].startswith(" "):
        return row
    end = next((at for at, cell in enumerate(row.cells) if at and cell[:1] != " "), len(row.cells))
    sentence, rest = ",".join(row.cells[:end]), row.cells[end:]
    clue_follows = tight_commas and bool(rest) and rest[0][:1].isalpha()
    if clue_follows or is_sentence(sentence, ","):
        return row._replace(cells=[sentence, *rest])
    return row


def _rows(lines: list[str], mark: str) -> Iterator[Row]:
    """Split each line at the mark, or not at all if the mark is empty."""
    place = 0
    while place < len(lines):
        line, used = lines[place], 1
        if not _DECORATION.fullmatch(line):
            cells = (line if len(mark) == 1 else line.strip()).split(mark) if mark else [line]
            quoted = None
            if '"' in line and len(mark) <= 1 and not COMMENT.match(line):
                quoted = _quoted_record(lines[place : place + _MAX_LINES_IN_CELL], cells, mark)
            if quoted:
                cells, used = quoted
            if any(map(str.strip, cells)):
                yield Row(place + 1, cells, line, quoted is not None)
        place += used


def _quoted_record(lines: list[str], cells: list[str], mark: str) -> tuple[list[str], int] | None:
    """The cells of a well-quoted record and how many lines it takes.

    Each record is parsed strictly and alone, so that a stray quote cannot swallow the list.
    """
    if not any(cell.lstrip(" ").startswith('"') for cell in cells):
        return None
    for attempt in (lines, (_SPACE_AFTER_QUOTE.sub('"', line) for line in lines)):
        reader = csv.reader(
            (line + "\n" for line in attempt),
            delimiter=mark or "\x1f",
            skipinitialspace=mark != " ",
            strict=True,
        )
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    return None
