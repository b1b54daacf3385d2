"""The candidate readings of a list, and the one measure that puts them in order."""

from collections.abc import Iterable
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from hangman.languages import ALPHABETS
from hangman.words.lists.layout import Layout
from hangman.words.lists.names import names, plain_name
from hangman.words.lists.recipe import Recipe
from hangman.words.lists.tables import Entry, Table, count_words, share

_ENTRIES_SCORED = 50


class Candidate(NamedTuple):
    score: float
    layout: Layout
    recipe: Recipe


def ranked(tables: Iterable[Table], asked: Recipe, language: str) -> list[Candidate]:
    """Each table with each choice of its columns, best first."""
    candidates = []
    for table in tables:
        layout = Layout(table, asked, language)
        own = table.recipe
        recipe = asked._replace(sheet=own.sheet, items=own.items, separator=own.separator)
        fixed = own.columns if asked.columns is None else asked.columns
        choices = layout.column_choices() if fixed is None else [fixed]
        for place, columns in enumerate(choices[:1] if asked.divide_last else choices):
            if columns == own.columns or max(columns, default=0) <= layout.widest:
                recipe = recipe._replace(columns=columns)
                candidates.append(Candidate(_score(layout, recipe) - 0.01 * place, layout, recipe))
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _score(layout: Layout, recipe: Recipe) -> float:
    """Higher for a fitting separator, named columns, short playable answers and few repeats."""
    found = islice(layout.entries(layout.body, recipe), _ENTRIES_SCORED)
    entries = [entry.parts for entry in found if isinstance(entry, Entry)]
    alphabet, size = ALPHABETS[layout.language], len(entries) or 1
    playable = {x for x, *_ in entries if alphabet.fold(x) and not alphabet.foreign_letter(x)}
    shortness = fmean([1 / count_words(answer) for answer in playable] or [0])
    clues = {entry.clue for entry in entries if entry.clue}
    return (
        layout.table.merit
        + _column_fit(layout, recipe.columns or ())
        + len(playable) / size
        + 0.3 * shortness
        + 0.1 * len(clues) / size
    )


def _column_fit(layout: Layout, columns: tuple[int, ...]) -> float:
    """The answers are where the header says, or else in the first column of text."""
    header, (answers, clues) = layout.header, layout.named
    if columns == layout.named_choice():
        if header.filled()[1:]:
            return 0.9 + 2 * share(row.cells[1:] for row in layout.body)
        # A lone "Words" may be a title above divided lines, but "Phrase" keeps them whole.
        return 3 if plain_name(header.text) in names("sentence") else 0.2
    if not columns:
        return 0.4 * (layout.column_choices()[0] == columns)
    names_fit = 0.5 * (columns[0] in answers) + 0.3 * any(at in clues for at in columns[1:])
    is_first, has_numbers = (
        columns[0] in layout.text_columns[:1],
        not {*columns} <= {*layout.text_columns},
    )
    return (names_fit if header.cells[1:] else 0) + 0.2 * is_first - 0.1 * has_numbers
