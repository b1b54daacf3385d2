"""From text to rows of cells, in each way that its lines could divide."""

import re
from collections.abc import Iterator
from functools import partial

from hangman.engine.refusal import Refusal
from hangman.words.files.how import EVERY_CELL, NEXT_LINE, WHOLE_LINES, How
from hangman.words.files.layout import ends_in_footer, find_header
from hangman.words.files.limits import MAX_ROWS
from hangman.words.files.markup import CARD_MARKUP, plain_card, plain_lines, take_directives
from hangman.words.files.notes import masked
from hangman.words.files.rows import COMMENT, SENTENCE_END, Row, Table, count_words, excerpt, most
from hangman.words.files.separators import is_sentence, judged, pattern, rank_separators
from hangman.words.files.vocabulary import TOPICS, is_level, names, plain_name

_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
# Bare separators, a code fence, an underline or the rule of a Markdown table.
_DECORATION = re.compile(r'[\s,;|")]*+|```\w*+\s*+|[\s|:]*+(?:[-=_]{3}|-++[ :]*+\|)[-=_\s|:]*+')
_NOT_PUNCTUATION = re.compile(r",(?! )|(?<=[\w ][\w ][.!?…]),")
_ANY_DASH = r" [-–] ?|(?<=\w)[-–] "  # as typed by hand, or as Word corrects it
_CARD_END = re.compile(r';(?![^";]*+"(?:[,\t]|$))|\s(?=\d+[.)] )')  # but not within quotes
_TOPIC = re.compile(r"([^:,]{1,40}):(?:[^:,]{1,30},){2,}[^:,]{0,30}")
_LINES_AT_TOP, _MAX_LINES_IN_CELL = 40, 20


def text_tables(text: str, language: str, asked: str | None, is_markdown: bool) -> list[Table]:
    """Best first. The separator that was asked for is among them, if the text has it."""
    if len(lines := _LINE_END.split(text.replace("\xa0", " ").rstrip(), MAX_ROWS)) > MAX_ROWS:
        raise Refusal("file.too_many_lines", limit=MAX_ROWS)
    declared, anki = take_directives(lines)
    # Quizlet can put a semicolon between cards instead of a line end, and people a number.
    cards = _CARD_END.split(lines[0].rstrip("; ")) if len(lines) == 1 else [""]
    divided = any(all(re.search(x, c) for c in cards) for x in (r"[,:=]\S", "\t| - ", r"^\d+[.)] "))
    lines, headed = plain_lines(cards if divided else lines, is_markdown)
    content = [line for line in lines if not (_DECORATION.fullmatch(line) or COMMENT.match(line))]
    marks, in_doubt = rank_separators(content[:-1] if ends_in_footer(content) else content)
    top = [line[:2000] for line in lines[:_LINES_AT_TOP]]
    tops = {mark: list(_split(top, mark)) for mark in marks if mark not in "/- "}
    named = {mark: x for mark, rows in tops.items() if (x := find_header(rows, language))}
    headers = sorted((tops[mark][x.place].number, -x.width, mark) for mark, x in named.items())
    if certain := declared or ("|" if headed is not None else headers and headers[0][2]):
        marks, in_doubt = [certain, *marks], False
    elif content and plain_name(content[0]) in names("sentence") and marks[0] != "\t":
        marks, in_doubt = [WHOLE_LINES, *marks], False
    elif not marks[0] and _comes_in_pairs(top):
        marks, in_doubt = [NEXT_LINE, *marks], True
    edges = ",;|".replace(marks[0], "")  # what empty columns leave around the only full one
    if sum(line != line.strip(edges) for line in content) > 0.7 * (len(content) - 1):
        lines = [line.strip(edges) for line in lines]
    if asked is not None and pattern(asked).search("\n".join(lines)):
        marks.append(asked)
    headed = "columns" in anki if anki else headed
    readers = {mark: partial(_rows, lines, mark, language, anki) for mark in marks}
    best, *others = (Table(How(separator=x), len(lines), readers[x], headed) for x in readers)
    line = next(filter(pattern(marks[0]).search, content), text[:99].strip().partition("\n")[0])
    doubt = Refusal("file.doubt_line", text=excerpt(line)) if in_doubt else None
    # "Animals: cat, dog, owl", unlike a word and a few synonyms, has a known topic or many items.
    topics = [found for text in content[:_LINES_AT_TOP] if (found := _TOPIC.fullmatch(text))]
    listed = [plain_name(found[1]) in names(*TOPICS) or found[0].count(",") > 4 for found in topics]
    if len(topics) * 2 > len(content[:_LINES_AT_TOP]) and most(listed, 0.3):
        items = partial(_rows, [text.split(":")[-1] for text in lines], ",", language, {})
        others.insert(0, Table(How(None, "all", ",", EVERY_CELL), len(lines), items))
        doubt = Refusal("file.doubt_columns", text=excerpt(line))
    return [best._replace(doubt=doubt), *others]


def _comes_in_pairs(lines: list[str]) -> bool:
    """Whether a word may have its clue on the next line."""
    blocks = re.split(r"\n\s*\n", "\n".join(lines).strip())
    long = [count_words(line) > 2 for line in lines if line.strip()]
    alternate = len(long) > 5 and most(long[1::2], 0.7) and not most(long[::2], 0.2)
    return alternate or (len(blocks) > 2 and most([b.count("\n") == 1 for b in blocks], 0.8))


def _rows(lines: list[str], mark: str, language: str, anki: dict[str, str], end: int) -> list[Row]:
    rows = list(_split(lines[:end], WHOLE_LINES if mark == NEXT_LINE else mark))
    header = find_header(rows, language)
    if mark == NEXT_LINE:
        clues = (row.text for row in rows[1::2])
        return [row._replace(cells=[row.text, next(clues, "")]) for row in rows[::2]]
    # Older Anki exports have no directives, only tabs and markup.
    if anki or (mark == "\t" and not header and any(CARD_MARKUP.search(row.text) for row in rows)):
        cards = (row._replace(cells=plain_card(row.cells, anki), typed=()) for row in rows)
        return [card for card in cards if card.filled()]
    # Where all rows fill as many cells, a run of tabs only lines them up.
    runs = mark == "\t" and any("\t\t" in row.text.strip() for row in rows)
    later = [row.filled()[1:] for row in rows] if runs else []
    if len({*map(len, later)} - {0}) == 1 and not all(is_level(x) for y in later for x in y):
        return [row._replace(cells=row.filled()) for row in rows]
    if other := {",": ";", ";": ","}.get(mark):  # which some lines may have instead
        odd = {row.text for row in rows if len(row.cells) == 1 and not row.quoted}
        habit = len(odd) > 1 and all(other in x and not x.endswith(SENTENCE_END) for x in odd)
        cut = re.compile(other if habit else other + r"(?=[^\W\d])")
        rows = [x._replace(cells=_cut(x.text, cut)) if x.text in odd else x for x in rows]
    # In a list of sentences, the mark after a sentence's end outranks any within it.
    ended = re.compile(rf"(?<=\w\w[.!?…]){re.escape(mark.rstrip())} ")
    early = {x.text for x in rows if not x.quoted and not x.cell(1).endswith(SENTENCE_END)}
    if mark.strip() and len(early) < len(rows) and most([ended.search(x.text) for x in rows], 0.4):
        cells = {text: _cut(text, ended) for text in early if ended.search(text)}
        rows = [row._replace(cells=cells.get(row.text, row.cells)) for row in rows]
    if mark != "," or (len(rows) == 1 and len(rows[0].cells) > 3 and ".," not in rows[0].text):
        return rows
    spaced = sum(row.cell(2).startswith(" ") for row in rows)
    tight = sum(any(cell[:1].strip() for cell in row.cells[1:]) for row in rows) >= spaced
    return [_with_own_commas(row, tight, header.width if header else 1) for row in rows]


def _with_own_commas(row: Row, tight: bool, width: int) -> Row:
    """Keep the commas of unquoted text, as in `Well, no,Denial` or a sentence with no clue."""
    plain = max(width, 1 + row.text[-1].isalpha())  # two cells are a sentence only if it ends
    if row.quoted or len(row.cells) <= plain or ", " not in row.text:
        return row
    first, *rest = _cut(row.text, _NOT_PUNCTUATION)
    clue_follows = tight and any(cell[:1].isalpha() for cell in rest)
    ended = rest and first.endswith(SENTENCE_END) and judged(first).lstrip("¿¡")[:1].isupper()
    sentence = ended or is_sentence(judged(first), ",")
    return row._replace(cells=[first, *rest]) if clue_follows or (sentence and width == 1) else row


def _split(lines: list[str], mark: str) -> Iterator[Row]:
    taken = 0
    for place, line in enumerate(lines):
        if place < taken or _DECORATION.fullmatch(line):
            continue
        dash = mark if mark in line else _ANY_DASH if "–" in line else _ANY_DASH + "| — "
        cut = re.compile(dash) if mark == " - " else pattern(mark)
        cells = _cut(line.strip(" "), cut) if mark else [line]
        opens = len(mark) < 2 and '"' in line and any(x.lstrip(" ")[:1] == '"' for x in cells)
        typed = _quoted_record(lines[place : place + _MAX_LINES_IN_CELL], mark) if opens else []
        if typed and not COMMENT.match(line):
            taken, cells = place + 1 + "".join(typed).count("\n"), [x.strip(" ") for x in typed]
            cells = [x[1:-1].replace('""', '"') if x[:1] == '"' else x for x in cells]
        if any(map(str.strip, cells)):
            yield Row(place + 1, cells, line, bool(typed), typed)


def _cut(line: str, separator: re.Pattern[str]) -> list[str]:
    """Split a line, but never within a note."""
    spans = (found.span() for found in separator.finditer(masked(line)))
    edges = [0, *(at for span in spans for at in span), len(line)]
    return [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _quoted_record(lines: list[str], mark: str) -> list[str]:
    """The first record's cells as typed, which `csv` cannot give. A stray quote gives none."""
    sign, pad = re.escape(mark or "\x1f"), " *+" * (mark != " ")
    cell = rf'{pad}(?:"(?:[^"]++|"")*+"{pad}|(?!")[^{sign}\n]*+)'
    record = re.match(rf"(?m){cell}(?:{sign}{cell})*+$", "\n".join(lines))
    return re.findall(rf"({cell}){sign}", record[0] + (mark or "\x1f")) if record else []
