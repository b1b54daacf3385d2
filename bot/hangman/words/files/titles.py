"""Telling a title from a first entry, in a list that has no header to settle it."""

from itertools import pairwise

from hangman.words.files.headers import names, plain_name
from hangman.words.files.rows import LIST_MARKER, Row, count_words

_TITLE_WORDS = names(
    "list, words, vocabulary, vocab, spelling, unit, week, lesson, chapter, grade, hangman, lista,"
    "palabras, vocabulario, unidad, semana, lección, liste, mots, vocabulaire, unité, semaine,"
    "leçon, Wörter, Wortliste, Vokabeln, Wortschatz, Woche, Lektion, palavras, unidade, lição,"
    "список, слова, словарь, урок, неделя"
)
_MAX_TITLE_ROWS = 3
_ROWS_COMPARED = 50


def count_title_rows(rows: list[Row]) -> int:
    for count in range(1, min(_MAX_TITLE_ROWS, len(rows) - 1) + 1):
        if len(rows[count - 1].filled()) != 1:
            break
        body = rows[count : count + _ROWS_COMPARED]
        gaps = sum(below.number > above.number + 1 for above, below in pairwise(body))
        set_apart = body[0].number > rows[count - 1].number + 1 and gaps * 2 < len(body)
        if all(_is_title(row, body, set_apart) for row in rows[:count]):
            return count
    return 0


def _is_title(row: Row, body: list[Row], set_apart: bool) -> bool:
    """It takes two signs, since any one of them is common in a real entry."""
    text = row.filled()[0]
    if text.endswith(":"):
        return True
    if LIST_MARKER.match(text):
        return False
    titular = 1 < count_words(text) <= 8 and not _TITLE_WORDS.isdisjoint(plain_name(text).split())
    if not titular and (not text[0].isupper() or text.endswith((".", "!", "?"))):
        return False
    narrower = len(body) > 1 and all(len(other.filled()) > 1 for other in body)
    capitalised = text[0].isupper() and all(other.filled()[0][0].islower() for other in body)
    signs = (
        set_apart,
        titular,
        titular and any(char.isdigit() for char in text[:60]),
        narrower,
        # Alone with a missing clue, a capital is only a name, such as "Paris".
        capitalised and (set_apart or titular or count_words(text) > 1),
        2 * all(LIST_MARKER.match(other.text) for other in body),
    )
    return sum(signs) >= 2
