"""Placeholders for a list of values."""

from functools import cache


@cache
def marks(count: int, after: int = 0) -> str:
    return ", ".join(f"${number}" for number in range(after + 1, after + count + 1))
