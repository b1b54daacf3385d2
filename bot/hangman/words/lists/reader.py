"""From a file or a form to its best reading, with the others that are worth offering."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from math import isclose
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS
from hangman.words.lists.export import form_entries
from hangman.words.lists.files import file_tables
from hangman.words.lists.language_fit import likelier_languages
from hangman.words.lists.layout import Entry, Layout
from hangman.words.lists.limits import MAX_ENTRIES, ROWS_JUDGED
from hangman.words.lists.ranking import score
from hangman.words.lists.reading import OtherReading, Reading, make_puzzles
from hangman.words.lists.recipe import BRACKET, FORM, MAX_ID_LENGTH, WHOLE_LINES, Recipe
from hangman.words.lists.tables import LeftOut, Table, share

_MOST_OTHERS, _SAMPLE_SIZE, _ENTRIES_SCORED = 12, 3, 100


class Candidate(NamedTuple):
    score: float
    layout: Layout
    recipe: Recipe


def read_file(
    data: bytes, language: str, filename: str = "", recipe_id: str | None = None
) -> Reading:
    """Read a list as it looks, but for what the recipe settles."""
    asked = Recipe() if recipe_id is None else Recipe.from_id(recipe_id)
    tables = file_tables(data, filename, asked)
    fitting = [table for table in tables if _fits(table, asked)]
    if not (ranked := _ranked(fitting, asked, language)):
        raise Refusal("file.no_such_reading")
    best = ranked[0]
    reading = _read_whole(best)
    unasked = Recipe(encoding=asked.encoding)
    rivals = ranked if asked == unasked else _ranked(tables, unasked, language)
    tied = [] if reading.is_certain else [x for x in ranked[1:] if isclose(x.score, best.score)]
    others = _other_readings(best, [*tied, *_worth_offering(best, rivals)], reading)
    is_tied = bool(others) and others[0].recipe_id in {x.recipe.id for x in tied}
    return reading._replace(others=others, is_tied=is_tied)


def read_form(text: str, language: str, recipe_id: str | None = None) -> Reading:
    """Read the pack form as its label says, or else as a file with the recipe."""
    entries, data = list(form_entries(text)), text.encode("utf-8-sig", "replace")
    puzzles, rejected = make_puzzles(entries, language, borrow_clues=False)
    own = OtherReading(FORM, [puzzle[:2] for puzzle in puzzles[:_SAMPLE_SIZE]], len(puzzles))
    if recipe_id not in (None, FORM):
        reading = read_file(data, language, recipe_id=recipe_id)
        return reading._replace(others=[own, *reading.others])
    others: list[OtherReading] = []
    with suppress(Refusal):
        as_file = read_file(data, language)
        sample = [puzzle[:2] for puzzle in as_file.puzzles[:_SAMPLE_SIZE]]
        others = [OtherReading(as_file.recipe_id, sample, len(as_file.puzzles)), *as_file.others]
    return Reading(
        puzzles,
        FORM,
        rejected,
        others=[other for other in others if other.size and other[1:] != own[1:]],
        is_certain=True,
        likelier_languages=likelier_languages([x.answer for _, x in entries], [], language),
    )


def _fits(table: Table, asked: Recipe) -> bool:
    if asked.keep_notes and asked.separator is None and table.recipe.separator == BRACKET:
        return False
    pairs = zip(asked[:3], table.recipe[:3], strict=True)
    return all(wanted is None or wanted == own for wanted, own in pairs)


def _ranked(tables: list[Table], asked: Recipe, language: str) -> list[Candidate]:
    """Each table with each choice of its columns, best first."""
    candidates = []
    for table in tables:
        layout = Layout(table, asked, language)
        fixed = table.recipe.columns if asked.columns is None else asked.columns
        if max(fixed or [0]) > layout.widest:
            continue
        sheet, items, separator, *_ = table.recipe
        recipe = asked._replace(sheet=sheet, items=items, separator=separator)
        choices = layout.column_choices() if fixed is None else [fixed]
        is_far_fetched = table.merit < -0.2 and layout.widest > 2
        for columns in choices[:1] if is_far_fetched else choices:
            candidates.append(_scored(layout, recipe._replace(columns=columns)))
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _scored(layout: Layout, recipe: Recipe) -> Candidate:
    as_written = recipe._replace(keep_notes=len(layout.body) > _ENTRIES_SCORED)
    entries = _entries(layout.entries(iter(layout.body), as_written), _ENTRIES_SCORED)
    answers, clues = [x.parts.answer for x in entries], [x.parts.clue for x in entries]
    return Candidate(score(layout, recipe.columns or (), answers, clues), layout, recipe)


def _entries(found: Iterable[Entry | LeftOut], most: int) -> list[Entry]:
    return list(islice((entry for entry in found if isinstance(entry, Entry)), most))


def _read_whole(chosen: Candidate) -> Reading:
    _, layout, recipe = chosen
    entries: list[Entry] = []
    skipped: list[LeftOut] = []
    for found in layout.read(recipe):
        if isinstance(found, LeftOut):
            skipped.append(found)
        elif len(entries) < MAX_ENTRIES:
            entries.append(found)
        else:
            raise Refusal("file.too_many", limit=MAX_ENTRIES)
    puzzles, rejected = make_puzzles(entries, layout.language)
    notes_moved = sum(entry.parts.is_rewritten for entry in entries)
    return Reading(
        puzzles,
        recipe.id,
        rejected,
        [*skipped, *layout.table.left_out],
        is_certain=not notes_moved and _is_certain(chosen, skipped),
        notes_moved=notes_moved,
        likelier_languages=_likelier_languages(chosen, entries),
    )


def _likelier_languages(chosen: Candidate, entries: list[Entry]) -> list[str]:
    _, layout, recipe = chosen
    header, columns = layout.top.header, recipe.columns or ()
    answers = [entry.parts.answer for entry in entries]
    # A later column may have won only because this language's keys cannot spell the first.
    if columns and not layout.named[0] and columns[0] in layout.text_columns[1:]:
        first = layout.column(layout.text_columns[0])
        if share(map(ALPHABETS[layout.language].foreign_letter, first)) > 0.5:
            answers = first
    names = [header.cell(at) for at in columns] if header else []
    return likelier_languages(answers, names, layout.language)


def _is_certain(chosen: Candidate, skipped: list[LeftOut]) -> bool:
    """The file names its columns or is a plain list, and no row was left out on a guess."""
    _, layout, recipe = chosen
    table, top = layout.table, layout.top
    last_above = top.header.number if top.header and top.is_named and layout.widest > 1 else 0
    if table.is_guess or any(
        row.row > last_above and row.why.reason != "file.header" for row in skipped
    ):
        return False
    if top.size:
        is_named = top.is_named or table.has_header is True
        named = is_named and recipe.columns == layout.certain_columns()
        return named and not layout.has_doubtful_row()
    return table.is_plain_list and layout.widest == 1


def _worth_offering(best: Candidate, ranked: list[Candidate]) -> Iterator[Candidate]:
    """The best of each other table and the other columns of this one, then small changes."""
    _, layout, recipe = best
    leaders: dict[Recipe, Candidate] = {}
    for candidate in ranked:
        leaders.setdefault(candidate.layout.table.recipe, candidate)
    leaders.pop(layout.table.recipe, None)
    near = [x for x in leaders.values() if x.layout.table.merit > -0.2 or x.recipe.sheet]
    own = [x for x in ranked if x.layout.table.recipe == layout.table.recipe]
    columns = [
        x._replace(layout=layout, recipe=recipe._replace(columns=x.recipe.columns)) for x in own
    ]
    likely = sorted([*near, *columns], key=lambda candidate: -candidate.score)
    yield from likely[:4]
    yield from _small_changes(best)
    yield from (x for x in likely if not x.recipe.columns or x.recipe.separator == WHOLE_LINES)
    yield from likely[4:7]
    if best.layout.table.merit < 0.7:
        yield from leaders.values()
    yield from likely[7:]


def _small_changes(best: Candidate) -> Iterator[Candidate]:
    _, layout, recipe = best
    for changed in (
        recipe._replace(keep_notes=not recipe.keep_notes, move_brackets=False),
        recipe._replace(header=not layout.top.size),
        recipe._replace(marked_only=not layout.marked_only),
        recipe._replace(move_brackets=not recipe.move_brackets, keep_notes=False),
        recipe._replace(divide_last=not recipe.divide_last),
        recipe._replace(header=False),
    ):
        yield Candidate(0, Layout(layout.table, changed, layout.language), changed)


def _other_readings(
    best: Candidate, candidates: list[Candidate], whole: Reading
) -> list[OtherReading]:
    """Those that give something to play, and something else than the ones before them."""

    def top_of(candidate: Candidate) -> tuple[list[tuple[str, str]], bool]:
        entries = _entries(candidate.layout.read(candidate.recipe), ROWS_JUDGED)
        puzzles = make_puzzles(entries, candidate.layout.language)[0]
        return [puzzle[:2] for puzzle in puzzles], len(entries) < ROWS_JUDGED

    seen, others = [chosen := top_of(best)[0]], list[OtherReading]()
    for candidate in {candidate.recipe: candidate for candidate in candidates}.values():
        pairs, is_whole = top_of(candidate)
        if pairs and pairs not in seen and len(candidate.recipe.id) <= MAX_ID_LENGTH:
            seen.append(pairs)
            start = next((at for at, x in enumerate(pairs) if [x] != chosen[at : at + 1]), 0)
            sample = pairs[start : start + _SAMPLE_SIZE]
            others.append(
                OtherReading(candidate.recipe.id, sample, len(pairs) if is_whole else None)
            )
        if len(others) == _MOST_OTHERS:
            break
    as_written = best.recipe._replace(keep_notes=True)
    if whole.notes_moved and top_of(best._replace(recipe=as_written))[0] == chosen:
        others.append(OtherReading(as_written.id, [], None))  # the notes are all further down
    return others
