"""How a word list was read, in words."""

from collections.abc import Callable, Iterator

from hangman.render.catalogue import Catalogue, explain
from hangman.words.lists.reading import OtherReading, Reading
from hangman.words.lists.recipe import FORM, NEXT_LINE, WHOLE_LINES, WIDE_GAP, Recipe


def describe(recipe_id: str, say: Catalogue, *, beside: str = FORM) -> str:
    """A reading's name, which says only how it differs from the reading `beside` it."""
    if recipe_id == FORM:
        return say("reading.form")
    recipe = Recipe.from_id(recipe_id)
    other = Recipe() if beside == FORM else Recipe.from_id(beside)
    shared = {*_parts(other, say)}
    parts = [*_undone(recipe, other, say), *(x for x in _parts(recipe, say) if x not in shared)]
    return " · ".join(parts) or say("reading.as_it_looks")


def sample(other: OtherReading) -> str:
    return " | ".join(f"{answer} → {clue}" if clue else answer for answer, clue in other.sample)


def rows_left_out(reading: Reading, say: Catalogue, quote: Callable[[str], str]) -> Iterator[str]:
    for number, text, why in sorted([*reading.skipped, *reading.rejected], key=lambda r: r.row):
        yield say("import.row", row=number, text=quote(text), why=explain(why, say, quote))


def _parts(recipe: Recipe, say: Catalogue) -> Iterator[str]:
    if recipe.sheet:
        yield say("reading.sheet", number=recipe.sheet)
    if recipe.items is not None:
        named = {"first": say("reading.first_items"), "all": say("reading.all_items")}
        yield named.get(recipe.items) or say("reading.items_of", key=recipe.items)
    if recipe.separator is not None:
        yield _separator(recipe.separator, say)
    if recipe.columns is not None and recipe.separator != WHOLE_LINES:
        yield _columns(recipe.columns, say)
    if recipe.header is not None:
        yield say("reading.header") if recipe.header else say("reading.no_header")
    if recipe.marked_only is not None:
        yield say("reading.marked_only") if recipe.marked_only else say("reading.unmarked_too")
    if recipe.keep_notes:
        yield say("reading.keep_notes")
    if recipe.move_brackets:
        yield say("reading.move_brackets")
    if recipe.divide_last:
        yield say("reading.divide_last")
    if recipe.encoding:
        yield say("reading.encoding", name=recipe.encoding)


def _undone(recipe: Recipe, other: Recipe, say: Catalogue) -> Iterator[str]:
    """The other reading's switches that this one lacks."""
    moves_grammar = not (recipe.keep_notes or recipe.move_brackets)
    if moves_grammar and (other.keep_notes or other.move_brackets):
        yield say("reading.move_notes")
    if other.divide_last and not recipe.divide_last and recipe.separator == other.separator:
        yield say("reading.divide_first")


def _columns(columns: tuple[int, ...], say: Catalogue) -> str:
    match columns:
        case ():
            return say("reading.every_cell")
        case (1, 2):
            return say("reading.word_first")
        case (2, 1):
            return say("reading.clue_first")
        case (word, clue):
            return say("reading.columns", word=word, clue=clue)
        case (word,):
            return say("reading.column", word=word)
    return say("reading.side_by_side")


def _separator(mark: str, say: Catalogue) -> str:
    named = {
        WHOLE_LINES: say("reading.whole_lines"),
        NEXT_LINE: say("reading.next_line"),
        "\t": say("reading.tabs"),
        " ": say("reading.spaces"),
        WIDE_GAP: say("reading.gaps"),
    }
    return named.get(mark) or say("reading.separator", separator=mark.strip())
