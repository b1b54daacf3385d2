"""From plain text to the tables that it could be."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from hangman.engine.refusal import Refusal
from hangman.words.lists.limits import MAX_ENTRIES, MAX_ROWS, ROWS_JUDGED
from hangman.words.lists.markup import without_markdown
from hangman.words.lists.names import column_kind
from hangman.words.lists.recipe import EVERY_CELL, NEXT_LINE, WHOLE_LINES, Recipe
from hangman.words.lists.separators import divide, likely_separators, merit
from hangman.words.lists.tables import LeftOut, Row, Table, count_words, first_rows, share

_DIRECTIVE = re.compile(
    r'"?(sep)=([^\w"])"?[,;\t ]*|#(separator|html|tags|columns|deck|notetype|if matches|\w+ column)'
    r":(.*)"
)
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ": ", "space": " "}
_COMMENT = re.compile(r"\s*(?:#+|//)(?: |$)|```|\w+ = \($")  # "#hashtag" is an entry
_TABLE_RULE = re.compile(r"(?=[- :]*+\|)[ |:]*+-[- |:]*+")
_MARKER = re.compile(
    r"\s*(?:[-*+–—](?: \[[ x]\])?\s+|[•·▪◦●○☐□✓]\s*|(?:\d{1,5}|\(\d\d?)[.)](?!\d)\s*|[a-z]\) +)"
)
_BARE_NUMBER = re.compile(r"\s*(\d{1,5}) +(?=\w)")
_IN_SINGLE_QUOTES = re.compile(r"(?:^|(?<=[,;\t])) *+'((?:[^']|''|'(?=\w))*+)'(?= *+(?:[,;\t]|$))")
_IN_DOUBLE_QUOTES = re.compile(r'"((?:[^"]|"")*+)"[,;]*')
_ALIGNED_SIGN = re.compile(r"\t+ *+[:=–—-] ")
_ANY_SEPARATOR = re.compile(r"\S\s*[\t|;,:=–—]\s*\S| [-/] |--")
_ANY_SIGN = re.compile(r"\w *[-/~>*#@+_\\]+ *\w")
_TOPIC_LINE = re.compile(r"([^:,]{1,60}):([^:]+,[^:]+)")
_LONGEST_JUDGED_LINE = 1000


def text_tables(
    text: str, separator: str | None, *, is_markdown: bool = False, in_cells: bool = False
) -> list[Table]:
    """`separator` is one that the owner asked for. `in_cells` says that each line was a cell."""
    written = _written_lines(text)
    declared, hidden = _take_directives(written)
    lines, left_out, has_header = _list_lines(written, is_markdown)
    lines, were_quoted = _plainly_quoted(_without_markers(lines))
    top = _judged(lines)
    marks = dict.fromkeys([*likely_separators(top), *filter(None, [declared, separator])])
    tables = [Table(Recipe(separator=WHOLE_LINES), lambda: lines)]
    for mark in (mark for mark in marks if mark != NEXT_LINE):
        rows = list(divide(top, mark))
        if any(row.cells[1:] for row in rows) or _is_further_down(lines, mark):
            fit = merit(rows, mark) + (mark == declared) - 0.65 * (were_quoted or in_cells)
            tables.append(Table(Recipe(separator=mark), partial(_rows, lines, mark, hidden), fit))
    tables += [*_two_line_tables(lines), *_topic_tables(lines)]
    if all(table.merit <= 0 for table in tables):
        tables[0] = tables[0]._replace(is_plain_list=were_quoted or not _has_separator(lines))
    return [table._replace(left_out=left_out, has_header=has_header) for table in tables]


def _has_separator(lines: list[Row]) -> bool:
    """A usual one on any line, or a hyphen or any other sign on most."""
    if share(_ANY_SIGN.search(line.text[:200]) for line in lines[:ROWS_JUDGED]) > 0.5:
        return True
    return any(_ANY_SEPARATOR.search(line.text[:2000]) for line in lines)


def _written_lines(text: str) -> list[str]:
    """The lines, unless there is too much of anything. This comes before any slower work."""
    lines = re.sub(r"\r+\n", "\n", text).replace("\xa0", " ").splitlines()
    if len(lines) > MAX_ROWS:
        raise Refusal("file.too_many_lines", limit=MAX_ROWS)
    # No entry takes three lines that are neither blank, indented nor a comment.
    if sum(line[:1] not in " \t#/" for line in lines) > 3 * MAX_ENTRIES:
        raise Refusal("file.too_many", limit=MAX_ENTRIES)
    long_lines = (line for line in lines if len(line) > MAX_ENTRIES)
    if any(max(map(line.count, ",;\t|")) > MAX_ENTRIES for line in long_lines):
        raise Refusal("file.too_many", limit=MAX_ENTRIES)
    filled = [line for line in lines if line.strip()]
    return _entries_on(filled[0]) or lines if len(filled) == 1 else lines


def _entries_on(line: str) -> list[str]:
    """Quizlet can put its cards on one line, and so can a person who numbers their words."""
    cards = line.rstrip("; ").split(";")
    if cards[1:] and all(re.match(r'[^"]+(?:\t|:|,| - )[^"]+$', card[:400]) for card in cards):
        return cards
    return re.split(r" (?=\d+[.)] )", line) if _MARKER.match(line) else []


def _take_directives(lines: list[str]) -> tuple[str | None, set[str]]:
    """The separator that Excel or Anki declares, and Anki's own columns. Blanks those lines."""
    told: dict[str, str] = {}
    for place, line in enumerate(lines):
        if not (found := _DIRECTIVE.fullmatch(line)):
            break
        told[found[1] or found[3]] = found[2] or found[4]
        lines[place] = found[4] if found[3] == "columns" else ""
    named = told.get("sep") or told.get("separator", "")
    hidden = {value.strip() for key, value in told.items() if key.endswith(" column")}
    return _NAMED.get(named.strip().lower(), named[:1]) or None, hidden


def _list_lines(
    written: list[str], is_markdown: bool
) -> tuple[list[Row], list[LeftOut], bool | None]:
    """The lines of the list, the comments and prose around it, and whether it has a header."""
    rules = [at for at, line in enumerate(written, 1) if _TABLE_RULE.fullmatch(line)]
    not_rows, is_markdown = {*rules}, is_markdown or bool(rules)
    later_headers = {rule - 1 for rule in rules[1:]}
    lines, left_out = [], []
    for number, line in enumerate(written, 1):
        if not line.strip() or number in not_rows:
            continue
        text = without_markdown(line, is_markdown)
        row = Row(number, [text], text, "", True)
        if _COMMENT.match(line):
            left_out.append(row.left_out(Refusal("file.comment")))
        elif rules and ("|" not in line or number in later_headers):
            left_out.append(row.left_out(Refusal("file.title")))
        else:
            lines.append(_reworded(row, text.strip().strip("|")) if rules else row)
    return lines, left_out, bool(written[rules[0] - 2].strip("| ")) if rules else None


def _reworded(line: Row, text: str, marked: bool = False) -> Row:
    return Row(line.number, [text], text, "", True, marked or line.marked)


def _without_markers(lines: list[Row]) -> list[Row]:
    """Numbers and bullets are removed only if they are a habit of the list."""
    top = [line.text for line in lines[:ROWS_JUDGED]]
    numbers = [int(found[1]) for text in top if (found := _BARE_NUMBER.match(text))]
    counts_up = (
        len(numbers) > len(top) / 2 and share(b - a == 1 for a, b in pairwise(numbers)) > 0.8
    )
    marker = _BARE_NUMBER if counts_up else _MARKER
    if sum(bool(marker.match(text)) for text in top) < _markers_needed(top):
        return lines
    return [
        _reworded(line, line.text[found.end() :], marked=True)
        if (found := marker.match(line.text))
        else line
        for line in lines
    ]


def _markers_needed(top: list[str]) -> float:
    """Under a header every row needs one, so that a few such as `1. FC Köln` stay as written."""
    names = re.split(r"[,;\t|]", top[0][:200]) if top else []
    if names[1:] and all(map(column_kind, names)):
        return max(2, len(top) - 1)
    return max(min(2, len(top)), len(top) / 6)


def _plainly_quoted(lines: list[Row]) -> tuple[list[Row], bool]:
    """The lines in the quoting of CSV, and whether each was in quotes as a whole."""
    if share(_IN_SINGLE_QUOTES.match(line.text) for line in lines[:ROWS_JUDGED]) > 0.5:
        doubled = ((line, line.text.replace('"', '""')) for line in lines)
        lines = [
            _reworded(line, _IN_SINGLE_QUOTES.sub(r'"\1"', text).replace("''", "'"))
            for line, text in doubled
        ]
    if share(_ALIGNED_SIGN.search(line.text[:200]) for line in lines[:ROWS_JUDGED]) > 0.7:
        lines = [_reworded(line, _ALIGNED_SIGN.sub("\t", line.text, count=1)) for line in lines]
    if share(_IN_DOUBLE_QUOTES.fullmatch(line.text) for line in lines[:ROWS_JUDGED]) <= 0.7:
        return lines, False
    matches = ((line, _IN_DOUBLE_QUOTES.fullmatch(line.text)) for line in lines)
    return [_reworded(x, found[1].replace('""', '"')) if found else x for x, found in matches], True


def _judged(lines: list[Row]) -> list[Row]:
    """The first lines, or only the numbered and bulleted among them."""
    top = [_reworded(line, line.text[:_LONGEST_JUDGED_LINE]) for line in first_rows(lines)]
    return [line for line in top if line.marked] or top


def _is_further_down(lines: list[Row], mark: str) -> bool:
    return mark.strip(" ") != "" and any(mark in line.text for line in lines[ROWS_JUDGED:])


def _rows(lines: list[Row], mark: str, hidden: set[str]) -> Iterator[Row]:
    # Two columns that are lined up with tabs have a different number of them on each line.
    top = divide(first_rows(lines), mark)
    lined_up = mark == "\t" and not hidden and all(len(row.filled()) <= 2 for row in top)
    for row in divide(lines, mark):
        if lined_up and row.cells[2:]:
            row = row._replace(cells=[row.cells[0], *filter(str.strip, row.cells[1:])])
        if hidden:
            own = [cell for column, cell in enumerate(row.cells, 1) if str(column) not in hidden]
            row = row._replace(cells=own)
        yield row


def _two_line_tables(lines: list[Row]) -> Iterator[Table]:
    """Each clue is on the line after its word."""
    if not lines[1:]:
        return
    runs = groupby(enumerate(lines[:ROWS_JUDGED]), lambda item: item[1].number - item[0])
    sizes = [len(list(run)) for _, run in runs]
    in_pairs = len(sizes) > 1 and share(size == 2 for size in sizes) > 0.8
    # An odd line at the top is a title.
    start = sizes[0] % 2 if in_pairs else len(lines) % 2 * (sizes[0] == 1)

    def rows() -> Iterator[Row]:
        yield from lines[:start]
        for at in range(start, len(lines), 2):
            texts = (line.text for line in lines[at : at + 2])
            yield lines[at]._replace(cells=[x.split(":", labelled)[-1] for x in texts])

    top = [line.text for line in lines[start:ROWS_JUDGED]]
    pairs = list(zip(top[::2], top[1::2], strict=False))
    labels = {(first.partition(":")[0], second.partition(":")[0]) for first, second in pairs}
    labelled = len(pairs) > len(labels) == 1 and ":" in top[0]  # such as "Q:" and "A:"
    fit = 1 if labelled else 0.4 if in_pairs or _alternate(pairs) else -0.45
    yield Table(Recipe(separator=NEXT_LINE), rows, fit)


def _alternate(pairs: list[tuple[str, str]]) -> bool:
    """Whether every other line is the longer one, or a question."""
    longer = share(count_words(second) > count_words(first) for first, second in pairs)
    shorter = share(count_words(second) < count_words(first) for first, second in pairs)
    asked = share(first.endswith("?") and not second.endswith("?") for first, second in pairs)
    return len(pairs) > 2 and max(longer, shorter, asked) > 0.8


def _topic_tables(lines: list[Row]) -> Iterator[Table]:
    """Lines such as `Animals: cat, dog, owl`."""
    top = [_TOPIC_LINE.fullmatch(line.text) for line in lines[:ROWS_JUDGED]]
    if share(top) <= 0.5:
        return

    def rows() -> Iterator[Row]:
        return (x._replace(cells=x.text.split(":", 1)[-1].split(",")) for x in lines)

    topics = share(x[2].count(",") > 4 or column_kind(x[1]) for x in top if x) >= 0.5
    yield Table(Recipe(items="all", columns=EVERY_CELL), rows, 0.95 if topics else -0.1)


def one_column_text(rows: Sequence[Row]) -> str:
    """A sheet's only column, with each cell on the line that has its row's number."""
    lines = {row.number: " ".join(row.text.splitlines()) for row in rows}
    return "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
