"""Keeping members' text as text inside Discord's Markdown."""

import re

_BREAK = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`\[\]]")
# Mentions, timestamps and emoji start with @ or <. A link needs :// or a dot inside a name.
_TRIGGERS = re.compile(r"[@<]|:(?=//)|\.(?=\w)")


def plain(text: str) -> str:
    """Text that cannot format, ping or link. Never start a line with it: # and > act there."""
    return _TRIGGERS.sub(rf"\g<0>{_BREAK}", _MARKUP.sub(r"\\\g<0>", text))


def fit(text: str, limit: int) -> str:
    """Shorten to a limit counted in UTF-16 units, the stricter way to count characters."""
    encoded = text.encode("utf-16-le")
    if len(encoded) <= 2 * limit:
        return text
    return encoded[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def mention(user_id: int) -> str:
    return f"<@{user_id}>" if user_id > 0 else "👤"


def code_block(lines: list[str]) -> str:
    return "```\n" + "\n".join(lines) + "\n```"
