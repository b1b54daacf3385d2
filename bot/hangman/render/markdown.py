"""Keeping members' text as text inside Discord's Markdown."""

import re
from collections.abc import Sequence
from itertools import accumulate

from hangman.engine.text import tidy

_BREAK = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`\[\]]")
# Mentions, timestamps and emoji start with @ or <. A link needs :// or a dot inside a name.
_TRIGGERS = re.compile(r"[@<]|:(?=//)|\.(?=\w)")
_QUOTE = "> " + _BREAK
_BETWEEN_ITEMS = 2


def plain(text: str) -> str:
    """Text that cannot format, ping or link. Never start a line with it: # and > act there."""
    if text.replace(" ", "").isalnum():  # as most is, and the patterns are slow
        return text
    return _TRIGGERS.sub(rf"\g<0>{_BREAK}", _MARKUP.sub(r"\\\g<0>", text))


def quoted(text: str) -> str:
    """A line that `quotations` can read back."""
    return _QUOTE + plain(tidy(text))


def quotations(content: str) -> list[str]:
    lines = [line for line in content.split("\n") if line.startswith(_QUOTE)]
    return [re.sub(r"\\(.)", r"\1", line[len(_QUOTE) :]).replace(_BREAK, "") for line in lines]


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count characters."""
    return len(text.encode("utf-16-le")) // 2


def fit(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or length(text) <= limit:
        return text
    kept = text.encode("utf-16-le")[: 2 * (limit - 1)]
    return kept.decode("utf-16-le", "ignore").rstrip("\\") + "…"


def as_many_as_fit(items: Sequence[str], room: int) -> list[str]:
    totals = accumulate(length(item) + _BETWEEN_ITEMS for item in items)
    return [item for item, total in zip(items, totals, strict=True) if total <= room]


def mention(user_id: int) -> str:
    return f"<@{user_id}>" if user_id > 0 else "👤"


def member(user_id: int, name: str) -> str:
    """For lists, where a mention of someone who is not about can show as an unknown user."""
    return plain(tidy(name)) or mention(user_id)


def countdown(at: int) -> str:
    return f"<t:{at}:R>"


def without_countdowns(text: str) -> str:
    """For a message that will not be redrawn, in which "in 5 seconds" would become "ago"."""
    return re.sub(r"(<t:[0-9]+):R>", r"\1:T>", text)


def code_block(lines: list[str]) -> str:
    return "```\n" + "\n".join(lines) + "\n```"
