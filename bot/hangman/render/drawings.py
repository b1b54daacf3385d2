"""The drawings, as data. Whatever the lives, each is complete exactly on the last."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hangman.engine.rules import MAX_LIVES, MIN_LIVES

Stroke = tuple[int, int, str]
"""Row, column and text. A later stroke paints over an earlier one."""


class Stage(NamedTuple):
    part: str
    """Named in the catalogue as part.<name>."""
    strokes: tuple[Stroke, ...]


class Drawing(NamedTuple):
    backdrop: tuple[str, ...]
    stages: tuple[Stage, ...]


def _stage(part: str, *strokes: Stroke) -> Stage:
    return Stage(part, strokes)


def _together(part: str, *stages: Stage) -> Stage:
    return Stage(part, tuple(stroke for stage in stages for stroke in stage.strokes))


def _limbs(row: int) -> tuple[Stage, ...]:
    return (
        _stage("body", (row, 6, "|")),
        _stage("left_arm", (row, 5, "/")),
        _stage("right_arm", (row, 7, "\\")),
        _stage("left_leg", (row + 1, 5, "/")),
        _stage("right_leg", (row + 1, 7, "\\")),
    )


def _gallows() -> dict[int, Drawing]:
    short = (" +----+", " |    |", " |", " |", " |", "===")
    tall = (*short[:-1], " |", "===")
    head, (body, *limbs) = _stage("head", (2, 6, "O")), _limbs(3)
    arms, legs = _together("arms", *limbs[:2]), _together("legs", *limbs[2:])
    big_head, mouth = _stage("head", (2, 4, "(   )")), _stage("mouth", (2, 6, "-"))
    each_eye = (_stage("left_eye", (2, 5, "o")), _stage("right_eye", (2, 7, "o")))
    eyes, below = _together("eyes", *each_eye), (_stage("neck", (3, 6, "|")), *_limbs(4))
    return {
        3: Drawing(short, (head, _together("body", body, arms), legs)),
        4: Drawing(short, (head, body, arms, legs)),
        5: Drawing(short, (head, body, *limbs[:2], legs)),
        6: Drawing(short, (head, body, *limbs)),
        7: Drawing(short, (head, body, *limbs, _stage("noose", (2, 6, "X")))),
        8: Drawing(tall, (big_head, _together("face", eyes, mouth), *below)),
        9: Drawing(tall, (big_head, eyes, mouth, *below)),
        10: Drawing(tall, (big_head, *each_eye, mouth, *below)),
    }


def _snowman() -> dict[int, Drawing]:
    snow = ("*           *", "", "  *", "           *", "", "~~~~~~~~~~~~~")
    parts = (
        _stage("snowball", (4, 2, "(       )")),
        _stage("body", (3, 3, "(     )")),
        _stage("buttons", (3, 6, ":"), (4, 6, ":")),
        _stage("head", (1, 4, "(   )")),
        _stage("scarf", (2, 4, "=====")),
        _stage("eyes", (1, 5, "^"), (1, 7, "^")),
        _stage("hat", (0, 4, ".[#].")),
        _stage("nose", (1, 6, ">")),
        _stage("left_arm", (3, 1, ">-")),
        _stage("right_arm", (3, 10, "-<")),
    )

    def shared_out(lives: int) -> tuple[Stage, ...]:
        cuts = [len(parts) * stage // lives for stage in range(lives + 1)]
        return tuple(_together(parts[a].part, *parts[a:b]) for a, b in pairwise(cuts))

    return {lives: Drawing(snow, shared_out(lives)) for lives in range(MIN_LIVES, MAX_LIVES + 1)}


DRAWINGS = {"gallows": _gallows(), "snowman": _snowman()}


@cache
def picture(drawing: str, lives: int, misses: int) -> str:
    backdrop, stages = DRAWINGS[drawing][lives]
    rows = list(backdrop)
    for stage in stages[:misses]:
        for row, column, text in stage.strokes:
            rows[row] = rows[row].ljust(column)[:column] + text + rows[row][column + len(text) :]
    return "\n".join(rows)


def part_added(drawing: str, lives: int, misses: int) -> str:
    return DRAWINGS[drawing][lives].stages[misses - 1].part
