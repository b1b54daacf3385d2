"""Telling headers and titles from entries, in any of the languages."""

import re
from itertools import pairwise
from typing import NamedTuple

from hangman.words.files.limits import MAX_COLUMNS
from hangman.words.files.rows import COMMENT, LIST_MARKER, Row, count_words, most
from hangman.words.files.vocabulary import language_names, names, plain_name

_HEADER_SEARCH_ROWS, _MAX_TITLE_ROWS, _ROWS_COMPARED = 12, 3, 50
_SECTION = re.compile(r"(\w+) \d+(?: ?[-–:(].*)?|.*:|\[[\w ]+\]|[-=*]{2}.*[-=*]{2}")
_WORDS, _CLUES = ("word", "sentence"), ("clue", "definition", "maybe_clue")


class Header(NamedTuple):
    place: int
    """Its place in the rows that were searched."""
    columns: tuple[int, ...]
    width: int
    repeats: bool = False


def find_header(rows: list[Row], language: str) -> Header | None:
    """The row that names two or more columns, if one comes before the entries do."""
    full_rows_above = 0
    for place, row in enumerate(rows[:_HEADER_SEARCH_ROWS]):
        if COMMENT.match(row.text) or not 2 <= len(row.filled()) <= MAX_COLUMNS:
            continue
        named = {column: _name(cell) for column, cell in enumerate(row.cells, 1) if cell.strip()}
        # Further down, only the plainest header outweighs the rows above being entries.
        plain = _columns(named, *_WORDS) and _columns(named, *_CLUES)
        set_apart = full_rows_above <= 2 or row.number > rows[place - 1].number + 1
        possible = (plain and set_apart) or not full_rows_above
        if possible and (columns := _named_columns(named, language)):
            return Header(place, columns, max(named), len({*named.values()}) * 2 <= len(named))
        full_rows_above += 1
    return None


def find_top(rows: list[Row], language: str) -> tuple[int, bool]:
    """In a list with no such row: how many titles it has, and whether a lone `Words` follows."""
    lone_names = names(*_WORDS) | names("own_word", language=language)
    for count in range(min(_MAX_TITLE_ROWS + 1, len(rows))):
        if count and len(rows[count - 1].filled()) != 1:
            break
        body = rows[count : count + _ROWS_COMPARED]
        gaps = sum(below.number > above.number + 1 for above, below in pairwise(body))
        set_apart = body[0].number > rows[count - 1].number + 1 and gaps * 2 < len(body)
        named = len(top := body[0].filled()) == 1 and plain_name(top[0]) in lone_names
        titled = count and all(_is_title(row, body, set_apart) for row in rows[:count])
        if titled or (named and (set_apart or not count)):
            return count, named
    return 0, False


def is_section_title(row: Row) -> bool:
    """`Fruit:` or `Week 2`, which are titles wherever they stand."""
    found = not row.quoted and _SECTION.fullmatch(row.text.strip(" \t,;|"))
    titular = found and (not found[1] or plain_name(found[1]) in names("title"))
    return bool(titular) and len(row.filled()) == 1


def _name(cell: str) -> str:
    """A column's name, which for `Spanish word` is the language's."""
    name = plain_name(cell)
    rest = [word for word in name.split() if word not in names(*_WORDS, *_CLUES, "answer")]
    return rest[0] if len(rest) == 1 and len(rest[0]) > 3 and rest[0] in language_names() else name


def _columns(named: dict[int, str], *kinds: str) -> list[int]:
    return [column for column, name in named.items() if name in names(*kinds)]


def _named_columns(named: dict[int, str], language: str) -> tuple[int, ...]:
    answers = _columns(named, "word", "own_word") or _columns(named, "sentence", "answer")
    clues = _columns(named, "clue") or _columns(named, *_CLUES)
    known = names(*_WORDS, *_CLUES, "own_word", "answer", "other")
    unknown = [column for column, name in named.items() if name and name not in known]
    spoken = {language_names().get(name): column for column, name in reversed(named.items())}
    spoken.pop(None, None)
    if answers and clues:
        return answers[0], clues[0]
    if len(spoken) > 1 and not _columns(named, "word", "answer"):
        answer = spoken.get(language, min(spoken.values()))  # "English, French"
        return answer, min(set(spoken.values()) - {answer})
    if clues and unknown:  # "Animal, Clue", but not the entry "clue, A help" nor "dos, back"
        by_language = spoken.keys() - named.values()  # a name, for a code may be a word
        sure = by_language or named[clues[0]] in names("clue", "definition")
        return (unknown[0], clues[0]) if sure and unknown[0] < clues[0] else ()
    if answers and not unknown:  # "No, Word", but not the entry "word, mot"
        return (answers[0],) if _columns(named, "other") or "" in named.values() else ()
    # "Word, Synonym", but not the entry "word, A unit of language"
    if answers and _columns(named, *_WORDS) and not any(" " in named[at] for at in unknown):
        return answers[0], min(spoken.values(), default=unknown[0])
    return ()


def _is_title(row: Row, body: list[Row], set_apart: bool) -> bool:
    """It takes two signs, since any one of them is common in a real entry."""
    text = row.filled()[0]
    titular = 1 < count_words(text) <= 8 and not names("title").isdisjoint(plain_name(text).split())
    prose = text.endswith((".", "!", "?")) and not set_apart
    if LIST_MARKER.match(text) or not (titular or (text[0].isupper() and not prose)):
        return text.endswith(":")
    narrower = len(body) > 1 and most([len(other.filled()) > 1 for other in body], 0.9)
    # Alone with a missing clue, a capital is only a name, such as "Paris".
    capitalised = text[0].isupper() and all(other.filled()[0][0].islower() for other in body)
    signs = set_apart + titular + narrower + (titular and any(map(str.isdigit, text[:60])))
    signs += capitalised and (set_apart or titular or count_words(text) > 1)
    return signs > 1 or text.endswith(":") or all(LIST_MARKER.match(row.text) for row in body)
