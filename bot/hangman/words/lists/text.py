"""From plain text to the tables that it could be: one for each separator."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from hangman.engine.refusal import Refusal
from hangman.words.lists.limits import MAX_ENTRIES, MAX_ROWS
from hangman.words.lists.markup import without_markdown
from hangman.words.lists.names import column_kind
from hangman.words.lists.recipe import EVERY_CELL, NEXT_LINE, WHOLE_LINES, Recipe
from hangman.words.lists.separators import CSV_MARKS, divide, fit, likely_separators, unquoted
from hangman.words.lists.tables import LeftOut, Row, Table, count_words, first_rows, share

# What Excel and Anki write above a list, and the rule under the header of a Markdown table.
_NO_ROW = re.compile(r'\s*|"?sep=.{1,9}|#[a-z]+(?: [a-z]+)?:.*|(?=[- :]*+\|)[ |:]*+-[- |:]*+')
_ANKI_COLUMN = re.compile(r"^#\w+ column:(\d+)", re.MULTILINE)
_COMMENT = re.compile(r"\s*(?:#+|//)(?: |$)|```")  # "#hashtag" is an entry
_MARKER = re.compile(r" *(?:[-*+–—](?: \[[ x]\])?(?=\s)|[•·▪◦●○☐□✓]|\d{1,5}[.)](?!\d)) *")
_BARE_NUMBER = re.compile(r"\d+ +(?=\w)")
_ANY_SEPARATOR = re.compile(r"\S\s*[\t|;,:=–—]\s*\S| [-/] |--|^[-*•] ")
_ANY_SIGN = re.compile(r"\w *[-/~>*#@+_\\(\[]+ *\w|\S  +\S|^\d+ |\w [\d.]+$|[a-z] [^\0-\u036f]")


def text_tables(text: str, asked: Recipe, *, is_markdown: bool = False) -> list[Table]:
    written = _written_lines(text)
    has_table = any("|" in line and _NO_ROW.fullmatch(line) for line in written)
    lines, left_out = _list_lines(written, is_markdown or has_table, has_table)
    lines = _without_row_quotes(_without_markers(lines, bool(asked.marked_only)))
    top = [_reworded(line, line.text[:1000]) for line in first_rows(lines)]
    whole, *divided = _divided_tables(text, lines, top, asked.separator)
    tables = [whole._replace(is_plain_list=_is_plain_list(lines, top)), *divided]
    if has_table:
        tables = [table._replace(has_header=True) for table in tables]
    return [table._replace(left_out=left_out) for table in (*tables, *_odd_tables(lines, top))]


def _divided_tables(
    text: str, lines: list[Row], top: list[Row], asked: str | None
) -> Iterator[Table]:
    """Whole lines first, and then the lines divided at each separator that they have."""
    judged = [line for line in top if line.marked] or top
    hidden = {*map(int, _ANKI_COLUMN.findall(text[:1000]))}
    for mark in dict.fromkeys([*likely_separators(judged), asked or WHOLE_LINES]):
        rows = list(divide(judged, mark))
        table = Table(Recipe(separator=mark), partial(_rows, lines, mark, hidden), fit(rows, mark))
        if mark == WHOLE_LINES or any(row.cells[1:] for row in rows):
            yield table
        elif len(lines) > len(top) and mark in (*CSV_MARKS, asked) and mark in text:  # further down
            yield table._replace(recipe=Recipe(separator=mark, columns=(1, 2)))


def _odd_tables(lines: list[Row], top: list[Row]) -> Iterator[Table]:
    """Each clue is on the line after its word, or lines are like `Animals: cat, dog, owl`."""

    def pairs() -> Iterator[Row]:
        for at in range(0, len(lines), 2):
            yield lines[at]._replace(cells=[line.text for line in lines[at : at + 2]])

    def items() -> Iterator[Row]:
        return (line._replace(cells=line.text.split(":", 1)[-1].split(",")) for line in lines)

    merit = 0.05 if _come_in_pairs(top) else -0.5
    yield Table(Recipe(separator=NEXT_LINE), pairs, merit, has_header=False)
    if share(":" in line.text and "," in line.text for line in top) > 0.5:
        yield Table(Recipe(items="all", columns=EVERY_CELL), items)


def _written_lines(text: str) -> list[str]:
    """The lines, unless there is too much of anything. This comes before any slower work."""
    lines = re.sub(r"\r+\n", "\n", text).replace("\xa0", " ").splitlines()
    if len(lines) > MAX_ROWS:
        raise Refusal("file.too_many_lines", limit=MAX_ROWS)
    # An entry takes two lines at most, apart from those that are blank, indented or a comment.
    is_too_long = sum(line[:1] not in " \t#/" for line in lines) > 2 * MAX_ENTRIES + 10
    long_lines = (line for line in lines if len(line) > MAX_ENTRIES)
    if is_too_long or any(max(map(x.count, ",;\t| ")) > MAX_ENTRIES for x in long_lines):
        raise Refusal("file.too_many", limit=MAX_ENTRIES)
    cards = text.strip("; \r\n").split(";") if sum(map(bool, lines)) == 1 else []
    are_cards = cards[1:] and all(re.search(r"[\t,:]| - ", card) for card in cards)
    return cards if are_cards else lines  # Quizlet can put all its cards on one line


def _list_lines(
    written: list[str], is_markdown: bool, has_table: bool
) -> tuple[list[Row], list[LeftOut]]:
    """The lines of the list, and the comments and prose around it."""
    lines, left_out = [], []
    for number, line in enumerate(written, 1):
        text = without_markdown(line.removeprefix("#columns:"), is_markdown)
        row = Row(number, [text], text)
        if _COMMENT.match(line):
            left_out.append(row.left_out(Refusal("file.comment")))
        elif has_table and "|" not in line and line.strip():
            left_out.append(row.left_out(Refusal("file.title")))
        elif not _NO_ROW.fullmatch(text):
            lines.append(_reworded(row, text.strip().strip("|")) if has_table else row)
    return lines, left_out


def _without_row_quotes(lines: list[Row]) -> list[Row]:
    are_quoted = all(x.text[:1] == '"' and unquoted(x.text) != x.text for x in first_rows(lines))
    return [_reworded(line, unquoted(line.text)) for line in lines] if are_quoted else lines


def _reworded(line: Row, text: str) -> Row:
    return Row(line.number, [text], text, marked=line.marked)


def _without_markers(lines: list[Row], is_asked: bool) -> list[Row]:
    """Numbers and bullets go if the list has the habit. Under a header, every row must have one."""
    top = [line.text for line in first_rows(lines)]
    counts_up = share(text.startswith(f"{at} ") for at, text in enumerate(top, 1)) > 0.8
    marker = _BARE_NUMBER if counts_up and top[1:] else _MARKER
    has_header = top and all(map(column_kind, re.split("[,;\t|]", top[0][:200])))
    needed = len(top) - 1 if has_header else len(top) / 4
    if not is_asked and sum(bool(marker.match(text)) for text in top) < needed:
        return lines
    found = ((line, marker.match(line.text)) for line in lines)
    return [_reworded(x, x.text[at.end() :])._replace(marked=True) if at else x for x, at in found]


def _is_plain_list(lines: list[Row], top: list[Row]) -> bool:
    """No line has a usual separator, and most have no other sign that could be one."""
    if share(_ANY_SIGN.search(line.text) for line in top) > 0.5 or _come_in_pairs(top):
        return False
    return not any(_ANY_SEPARATOR.search(line.text[:1000]) for line in lines)


def _come_in_pairs(lines: list[Row]) -> bool:
    """Every other line is the longer one, or blank lines set the pairs apart."""
    pairs = list(zip(lines[::2], lines[1::2], strict=False))
    longer = share(count_words(second.text) > count_words(first.text) for first, second in pairs)
    shorter = share(count_words(second.text) < count_words(first.text) for first, second in pairs)
    if len(pairs) > 2 and max(longer, shorter) > 0.8:
        return True
    steps = [second.number - first.number for first, second in pairwise(lines)]
    return len(pairs) > 1 and {*steps[::2]} == {1} and 1 not in steps[1::2]


def _rows(lines: list[Row], mark: str, hidden: set[int]) -> Iterator[Row]:
    """`hidden` holds the columns that Anki declares as its own."""
    # Two columns that are lined up with tabs have a different number of them on each line.
    top = divide(first_rows(lines), mark)
    is_lined_up = mark == "\t" and not hidden and all(len(row.filled()) <= 2 for row in top)
    for row in divide(lines, mark):
        if is_lined_up and row.cells[2:]:
            row = row._replace(cells=[row.cells[0], *filter(str.strip, row.cells[1:])])
        if hidden:
            row = row._replace(cells=[x for at, x in enumerate(row.cells, 1) if at not in hidden])
        yield row
