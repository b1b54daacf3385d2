"""How a word list was read, in words."""

from collections.abc import Callable, Iterator

from hangman.render.catalogue import Catalogue, explain
from hangman.words.files.how import FORM, NEXT_LINE, SPACES, WHOLE_LINES, How, parse_how
from hangman.words.files.rows import Reading

_LONGEST_LABEL = 100


def describe(how: str, say: Catalogue) -> str:
    """A reading's label in a menu."""
    if how == FORM:
        return say("reading.form")
    label = " · ".join(_parts(parse_how(how), say)) or say("reading.as_it_looks")
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def rows_left_out(reading: Reading, say: Catalogue, quote: Callable[[str], str]) -> Iterator[str]:
    for number, text, why in sorted([*reading.skipped, *reading.rejected], key=lambda r: r.row):
        yield say("import.row", row=number, text=quote(text), why=explain(why, say, quote))


def _parts(how: How, say: Catalogue) -> Iterator[str]:
    """What sets a reading apart comes first, since a phone shows only a label's start."""
    if how.encoding:
        yield say("reading.encoding", name=how.encoding)
    if how.keep_notes:
        yield say("reading.keep_notes")
    if how.divide_last:
        yield say("reading.divide_last")
    if how.marked_only:
        yield say("reading.marked_only")
    if how.header is not None:
        yield say("reading.header") if how.header else say("reading.no_header")
    if how.sheet:
        yield say("reading.sheet", number=how.sheet)
    if how.items:
        yield say("reading.first_items") if how.items == "first" else say("reading.all_items")
    if how.columns is not None and how.separator != WHOLE_LINES:
        yield _columns(how.columns, say)
    if how.separator is not None:
        yield _separator(how.separator, say)


def _columns(columns: tuple[int, ...], say: Catalogue) -> str:
    match columns:
        case (1, 2):
            return say("reading.word_first")
        case (2, 1):
            return say("reading.clue_first")
        case (word, clue):
            return say("reading.columns", word=word, clue=clue)
        case (word,):
            return say("reading.column", word=word)
    return say("reading.every_cell")


def _separator(mark: str, say: Catalogue) -> str:
    named = {
        WHOLE_LINES: say("reading.whole_lines"),
        NEXT_LINE: say("reading.next_line"),
        "\t": say("reading.tabs"),
        " ": say("reading.spaces"),
        SPACES: say("reading.gaps"),
    }
    return named.get(mark) or say("reading.separator", separator=mark.strip())
