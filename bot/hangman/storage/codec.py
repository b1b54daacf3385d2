"""A pack's entries as JSON."""

from typing import Any

import msgspec


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load(text: str) -> Any:
    return msgspec.json.decode(text)
