"""The result of reading a list: its puzzles, what was left out, and the other ways to read it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.words.lists.tables import Entry, LeftOut
from hangman.words.puzzles import make_puzzle

_NOT_SPELLING = re.compile(r"[^\w\u0300-\u036f]|_")


class OtherReading(NamedTuple):
    recipe_id: str
    sample: list[tuple[str, str]]
    """Answers and clues, from the first that differs from the chosen reading."""
    size: int | None
    """None for a long list, of which only the top was read this way."""


class Reading(NamedTuple):
    puzzles: list[Puzzle]
    recipe_id: str
    rejected: Sequence[LeftOut] = ()
    """Entries that cannot be played, and repeats."""
    skipped: Sequence[LeftOut] = ()
    """Rows that were taken for something else, such as a title or a header."""
    others: Sequence[OtherReading] = ()
    """Best first."""
    is_certain: bool = False
    """Nothing was guessed, so it may be saved unseen."""
    is_tied: bool = False
    """The first of the others is just as likely."""
    notes_moved: int = 0
    likelier_languages: Sequence[str] = ()
    """The languages that its letters or header fit better than the one it was read in."""


def make_puzzles(
    entries: Iterable[Entry], language: str, *, borrow_clues: bool = True
) -> tuple[list[Puzzle], list[LeftOut]]:
    """With `borrow_clues`, an entry that has no clue takes that of its repeat."""
    kept: dict[str, tuple[int, Puzzle]] = {}
    rejected = []
    for row, (answer, clue, alternatives, _) in entries:
        try:
            puzzle = make_puzzle(answer, language, clue, alternatives=alternatives)
        except Refusal as why:
            reason = why.with_traceback(None) if answer.strip() else Refusal("file.no_answer")
            rejected.append(row.left_out(reason))
            continue
        spelling = _NOT_SPELLING.sub("", puzzle.alphabet.lower(puzzle.answer))
        number, first = kept.setdefault(spelling, (row.number, puzzle))
        if first is not puzzle:
            if borrow_clues and not first.clue:
                kept[spelling] = number, first._replace(clue=puzzle.clue)
            repeat = row._replace(text=puzzle.answer)
            rejected.append(repeat.left_out(Refusal("file.duplicate", first=number)))
    return [puzzle for _, puzzle in kept.values()], rejected


def telling_entries(puzzles: Sequence[Puzzle], most: int = 10) -> list[Puzzle]:
    """The first, the last and the oddest, which is where a wrong reading shows. In list order."""
    places = range(len(puzzles))
    if len(places) <= most:
        return list(puzzles)
    oddest = (
        max(places, key=lambda at: len(puzzles[at].answer)),
        min(places, key=lambda at: len(puzzles[at].answer)),
        min(places, key=lambda at: len(puzzles[at].clue)),
        max(places, key=lambda at: len(puzzles[at].clue)),
        max(places, key=lambda at: len(_NOT_SPELLING.findall(puzzles[at].answer.replace(" ", "")))),
        max(places, key=lambda at: len(puzzles[at].alternatives)),
    )
    shown = list(dict.fromkeys([0, 1, places[-1], *oddest, places[-2], *places[:most]]))
    return [puzzles[at] for at in sorted(shown[:most])]
