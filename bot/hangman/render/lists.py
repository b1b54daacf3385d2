"""Standings, word lists and tables, which several messages hold."""

from collections.abc import Sequence

from hangman.model.scores import Standing
from hangman.render.catalogue import Catalogue, within
from hangman.render.markdown import as_many_as_fit, member, plain
from hangman.render.mask import COLUMNS

MARKS = {True: "✓", False: "✗"}
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}


def place(rank: int, *, scored: bool) -> str:
    # Not "2." alone: Discord would read a list, and renumber the ties.
    return f"**{rank}.**{_MEDALS.get(rank, '') if scored else ''}"


def standing_line(standing: Standing, say: Catalogue, key: str = "standing.points") -> str:
    player = member(standing.user_id, standing.name)
    result = say(key, player=player, count=standing.points)
    return f"{place(standing.rank, scored=standing.points > 0)} {result}"


def words_with_clues(entries: Sequence[tuple[str, str]], room: int, say: Catalogue) -> list[str]:
    """Where they do not all fit, the clues go before any word does."""
    bare = [f"- **{plain(answer)}**" for answer, _ in entries]
    full = [
        f"{line}: {plain(clue)}" if clue else line
        for line, (_, clue) in zip(bare, entries, strict=True)
    ]
    if as_many_as_fit(full, room) == full:
        return full
    return [*within(bare, room, say), *["-# " + say("clues_left_out")] * (bare != full)]


def table(header: list[str], rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= COLUMNS else " "
    return [gap.join(map(str.rjust, cells, widths)) for cells in (header, *rows)]
