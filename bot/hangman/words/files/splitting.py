"""From text to rows of cells, in each way that its lines could divide."""

import re
from collections.abc import Iterator
from functools import partial

from hangman.engine.refusal import Refusal
from hangman.words.files.how import EVERY_CELL, NEXT_LINE, WHOLE_LINES, How
from hangman.words.files.layout import ends_in_footer, find_header
from hangman.words.files.limits import MAX_ROWS, ROWS_JUDGED
from hangman.words.files.markup import CARD_MARKUP, plain_card, plain_lines, take_directives
from hangman.words.files.notes import masked
from hangman.words.files.rows import COMMENT, SENTENCE_END, Row, Table, count_words, excerpt, most
from hangman.words.files.separators import is_spoken, judged, pattern, rank_separators
from hangman.words.files.vocabulary import TOPICS, is_level, names, plain_name

_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
# Bare separators, a code fence, an underline or the rule of a Markdown table.
_DECORATION = re.compile(r'[\s,;|")]*+|```\w*+\s*+|[\s|:]*+(?:[-=_*]{3}|-++[ :]*+\|)[-=_*\s|:]*+')
_TIGHT = re.compile(r",(?! )|(?<=\w\w[.!?…]),")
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
    marks, in_doubt = rank_separators(content[: -1 if ends_in_footer(content) else None], language)
    top = [line[:2000] for line in lines[:_LINES_AT_TOP]]
    tops = {mark: list(_split(top, mark)) for mark in marks if mark not in "/- "}
    named = {mark: x for mark, rows in tops.items() if (x := find_header(rows, language))}
    headers = sorted(named, key=lambda x: (tops[x][named[x].place].number, -named[x].width))
    one_column = names("sentence") | (names("word") - names("title") if in_doubt else set())
    if certain := declared or ("|" if headed is not None else headers and headers[0]):
        marks, in_doubt = [certain, *marks], False
    elif content and plain_name(content[0]) in one_column and marks[0] != "\t":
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
    best, *others = (Table(How(separator=mark), readers[mark], headed) for mark in readers)
    line = next(filter(pattern(marks[0]).search, content), text[:99].strip().partition("\n")[0])
    doubt = Refusal("file.doubt_line", text=excerpt(line)) if in_doubt else None
    # "Animals: cat, dog, owl", unlike a word and a few synonyms, has a known topic or many items.
    topics = [found for text in content[:_LINES_AT_TOP] if (found := _TOPIC.fullmatch(text))]
    listed = [plain_name(found[1]) in names(*TOPICS) or found[0].count(",") > 4 for found in topics]
    if len(topics) * 2 > len(content[:_LINES_AT_TOP]) and most(listed, 0.3):
        items = partial(_rows, [text.split(":")[-1] for text in lines], ",", language, {})
        others.insert(0, Table(How(None, "all", ",", EVERY_CELL), items))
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
    plain = not mark.strip("\t |") or (len(rows) == 1 and len(rows[0].cells) > 5)
    return rows if plain else _with_own_marks(rows, mark, header.width if header else 1, language)


def _with_own_marks(rows: list[Row], mark: str, width: int, language: str) -> list[Row]:
    """Let an unquoted answer keep its punctuation, where the list's separators look different."""
    ended = re.compile(rf"(?<=[\w ][\w ][.!?…]){re.escape(mark.rstrip())}")  # "Oh, no!, Dismay"
    top = [row for row in rows[width > 1 : ROWS_JUDGED] if row.cells[1:]]
    sentences = most([row.text.endswith(SENTENCE_END) for row in rows if not row.cells[1:]])
    sentences |= most([ended.search(row.text) for row in top], 0.49)
    tight = most([re.search(r",\w", row.text) for row in top], 0.49)  # "Well, no,Denial"
    capitals = len(top) > 2 and most([row.cell(2).lstrip()[:1].isupper() for row in top], 0.6)

    def divided(row: Row) -> list[str]:
        first, *rest = _cut(row.text, ended)
        opens, runs_on = judged(first).lstrip("¿¡")[:1].isupper(), row.cell(2)[1:2].islower()
        if rest and opens and sentences:
            return [first, *_cut(mark.join(rest), pattern(mark))]
        first, *rest = _cut(row.text, _TIGHT)
        head, _, tail = judged(first).partition(", ")
        ends = opens and runs_on and tail.endswith(SENTENCE_END)
        spoken = ends and width == 1 < head.count(" ") and is_spoken(head, tail, mark, language)
        clued = tight and row.cells[width:] and "".join(rest)[:1].isalpha()
        if mark == "," and (spoken or (ends and sentences) or clued):
            return [first, *rest]
        # "hook, line and sinker, Wholly", among clues that start with a capital
        later = (at for at, cell in enumerate(row.cells) if at and cell[1:2].isupper())
        at = next(later, 1) if capitals and runs_on and mark == "," and width < 3 else 1
        return [mark.join(row.cells[:at]), *row.cells[at:]]

    own = {x.number for x in rows if x.cells[1:] and (mark[1:] or x.cell(2).startswith(" "))}
    return [x._replace(cells=divided(x)) if x.number in own and not x.quoted else x for x in rows]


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
