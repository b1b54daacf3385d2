"""Keeping a spreadsheet from running an exported cell, in a way that can be undone."""

import re

# Where the list separator is a semicolon, Excel starts a new cell after each one. Text that
# already has the apostrophe gets another, so that removing one always restores it.
_CELL_START = r"(?:^|(?<=;))"
_FORMULA_AHEAD = r"""(?=[ "']*+[-=+@＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA_AHEAD)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA_AHEAD)


def defuse_formula(cell: str) -> str:
    return _UNGUARDED.sub("'", cell)


def restore_formula(cell: str) -> str:
    return _GUARD.sub("", cell.lstrip(" ")) if "'" in cell else cell
