"""From a file or a form to its best reading, with the others that are worth offering."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import isclose

from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS
from hangman.words.lists.export import form_entries
from hangman.words.lists.files import code_pages, file_tables
from hangman.words.lists.language_fit import likelier_languages
from hangman.words.lists.layout import Layout
from hangman.words.lists.limits import CHARACTERS_JUDGED, MAX_ENTRIES
from hangman.words.lists.names import column_kind
from hangman.words.lists.ranking import Candidate, ranked
from hangman.words.lists.reading import OtherReading, Reading, make_puzzles
from hangman.words.lists.recipe import EVERY_CELL, FORM, MAX_ID_LENGTH, NEXT_LINE, Recipe
from hangman.words.lists.tables import Entry, LeftOut, Table, share

_MOST_OTHERS, _MOST_OF_A_TABLE, _SAMPLE_SIZE = 20, 3, 3
_LEAST_MERIT = -1.2  # just under that of whole lines which all have a separator
_USUAL_IN_TITLES = (" ", "-", "/", NEXT_LINE)  # "Spanish-English" need not name two columns


def read_file(
    data: bytes, language: str, filename: str = "", recipe_id: str | None = None
) -> Reading:
    """Read a list as it looks, but for what the recipe settles."""
    asked = Recipe() if recipe_id is None else Recipe.from_id(recipe_id)
    tables = file_tables(data, filename, asked, language)
    if not (fitting := ranked((x for x in tables if _fits(x, asked)), asked, language)):
        raise Refusal("file.no_such_reading")
    best, unasked = fitting[0], Recipe(encoding=asked.encoding)
    reading = _read_whole(best)
    rivals = fitting if asked == unasked else ranked(tables, unasked, language)
    tied = [x for x in fitting[1:] if isclose(x.score, best.score) and not reading.is_certain]
    offers = [*tied, *_in_other_code_pages(data, filename, best), *_worth_offering(best, rivals)]
    others = _other_readings(best, offers, reading)
    is_tied = any(x.sample and x.recipe_id in {y.recipe.id for y in tied} for x in others)
    return reading._replace(others=others, is_tied=is_tied)


def read_form(text: str, language: str, recipe_id: str | None = None, shown: str = "") -> Reading:
    """Read what was typed into the pack form, which `shown` had filled.

    What the form showed reads back as it was. Text that is pasted is a list like any other.
    """
    own, data = _as_labelled(text, language), text.encode("utf-8-sig", "replace")
    if recipe_id not in (None, FORM):
        reading = read_file(data, language, recipe_id=recipe_id)
        return reading._replace(others=[_offered(own), *reading.others])
    as_file = _if_readable(data, language)
    if as_file and as_file.puzzles != own.puzzles and not (shown or recipe_id):
        return as_file._replace(is_certain=False, others=[_offered(own), *as_file.others])
    others = [_offered(as_file), *as_file.others] if as_file else []
    known = set(shown.splitlines())
    added = "\n".join(line for line in text.splitlines() if line not in known)
    return own._replace(
        others=[other for other in others if other.size and other[1:] != _offered(own)[1:]],
        is_certain=_follows_label(added, language),
    )


def _as_labelled(text: str, language: str) -> Reading:
    """One entry a line: word, clue."""
    entries = list(form_entries(text))
    puzzles, rejected = make_puzzles(entries, language, borrow_clues=False)
    likelier = likelier_languages([entry.answer for _, entry in entries], [], language)
    return Reading(puzzles, FORM, rejected, likelier_languages=likelier)


def _follows_label(text: str, language: str) -> bool:
    """Whether lines are plain words, or each a word and one clue, and look like nothing else."""
    puzzles = _as_labelled(text, language).puzzles
    as_file = _if_readable(text.encode("utf-8-sig", "replace"), language)
    if as_file is None:
        return not puzzles
    are_pairs = all(puzzle.clue and "," not in puzzle.clue for puzzle in puzzles)
    return as_file.puzzles == puzzles and (as_file.is_certain or are_pairs)


def _if_readable(data: bytes, language: str) -> Reading | None:
    with suppress(Refusal):
        reading = read_file(data, language)
        return reading if reading.puzzles else None
    return None


def _offered(reading: Reading) -> OtherReading:
    sample = [puzzle[:2] for puzzle in reading.puzzles[:_SAMPLE_SIZE]]
    return OtherReading(reading.recipe_id, sample, len(reading.puzzles))


def _fits(table: Table, asked: Recipe) -> bool:
    pairs = zip(asked[:3], table.recipe[:3], strict=True)  # the sheet, items and separator
    return all(wanted is None or wanted == own for wanted, own in pairs)


def _read_whole(chosen: Candidate) -> Reading:
    _, layout, recipe = chosen
    if layout.has_too_many_rows():  # which is quicker to tell than to read them
        raise Refusal("file.too_many", limit=MAX_ENTRIES)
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
    is_certain = not notes_moved and _is_certain(chosen, skipped)
    if is_certain:  # then the header is beyond doubt, and no loss to mention
        skipped = [row for row in skipped if row.why.reason != "file.header"]
    return Reading(
        puzzles,
        recipe.id,
        rejected,
        [*skipped, *layout.table.left_out],
        is_certain=is_certain,
        notes_moved=notes_moved,
        likelier_languages=_likelier_languages(chosen, [entry.parts.answer for entry in entries]),
    )


def _likelier_languages(chosen: Candidate, answers: list[str]) -> list[str]:
    _, layout, recipe = chosen
    # Another column may have won only because this language's keys cannot spell the first.
    first = layout.column(min(layout.text_columns, default=1))
    if not layout.named[0] and share(map(ALPHABETS[layout.language].foreign_letter, first)) > 0.5:
        answers = first
    names = [layout.header.cell(at) for at in recipe.columns or ()]
    return likelier_languages(answers, names, layout.language)


def _is_certain(chosen: Candidate, skipped: list[LeftOut]) -> bool:
    """The file names its columns or is a plain list, and no row was left out on a guess."""
    _, layout, recipe = chosen
    table, header = layout.table, layout.header
    guessed = [row.row for row in skipped if row.why.reason != "file.header"]
    if table.is_guess or table.is_in_code_page or max(guessed, default=0) > header.number:
        return False
    if layout.top.size and recipe.columns != layout.named_choice():
        return False
    if header.filled()[1:]:
        return recipe.separator not in _USUAL_IN_TITLES and layout.is_beyond_doubt()
    is_one_line = len(layout.body) == 1 and layout.body[0].text.count(" ") > 1
    is_plain = column_kind(header.text) == "sentence" or (table.is_plain_list and not is_one_line)
    return is_plain and layout.widest == 1 and not guessed


def _in_other_code_pages(data: bytes, filename: str, best: Candidate) -> Iterator[Candidate]:
    """A short file holds too little to tell one code page from another."""
    _, layout, recipe = best
    if layout.table.is_in_code_page and len(data) < CHARACTERS_JUDGED:
        for page in code_pages(layout.language):
            with suppress(Refusal):
                asked = recipe._replace(encoding=page)
                tables = file_tables(data, filename, asked, layout.language)
                yield from ranked((x for x in tables if _fits(x, asked)), asked, layout.language)


def _worth_offering(best: Candidate, rivals: list[Candidate]) -> Iterator[Candidate]:
    """The runners-up, the best with one choice changed, and a few of each other table."""
    _, layout, recipe = best
    yield from rivals[:3]
    changes = [
        recipe._replace(keep_notes=not recipe.keep_notes, move_brackets=False),
        recipe._replace(move_brackets=not recipe.move_brackets, keep_notes=False),
        recipe._replace(header=not layout.top.size),
        recipe._replace(header=False),
        recipe._replace(marked_only=not layout.marked_only),
        recipe._replace(divide_last=not recipe.divide_last),
    ]
    if layout.text_columns[1:]:
        changes.append(recipe._replace(columns=EVERY_CELL))
        changes.append(recipe._replace(columns=EVERY_CELL, header=not layout.top.size))
    for changed in changes:
        yield Candidate(0, Layout(layout.table, changed, layout.language), changed)
    yield from [x for x in rivals if x.layout.table.recipe == layout.table.recipe][:6]
    shown: Counter[Layout] = Counter()
    for rival in rivals:
        shown[rival.layout] += 1
        if shown[rival.layout] <= _MOST_OF_A_TABLE and rival.layout.table.merit > _LEAST_MERIT:
            yield rival


def _other_readings(best: Candidate, offers: list[Candidate], whole: Reading) -> list[OtherReading]:
    """Those that give something to play, and something else than the ones before them."""
    seen, others = [chosen := _first_pairs(best)], list[OtherReading]()
    usable = {x.recipe: x for x in offers if len(x.recipe.id) <= MAX_ID_LENGTH}
    for offer in list(usable.values())[: 3 * _MOST_OTHERS]:
        pairs, recipe, is_short = _first_pairs(offer), offer.recipe, offer.layout.is_short
        may_differ = recipe.separator != best.recipe.separator or (
            recipe.keep_notes and whole.notes_moved
        )
        if pairs and pairs not in seen:
            seen.append(pairs)
            start = next((at for at, x in enumerate(pairs) if [x] != chosen[at : at + 1]), 0)
            sample = pairs[start : start + _SAMPLE_SIZE]
            others.append(OtherReading(recipe.id, sample, len(pairs) if is_short else None))
        elif pairs == chosen and may_differ and not is_short:  # but only further down
            others.append(OtherReading(recipe.id, [], None))
    return others[:_MOST_OTHERS]


def _first_pairs(candidate: Candidate) -> list[tuple[str, str]]:
    _, layout, recipe = candidate
    entries = (x for x in layout.entries(layout.body, recipe) if isinstance(x, Entry))
    return [puzzle[:2] for puzzle in make_puzzles(entries, layout.language)[0]]
