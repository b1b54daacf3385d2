"""Discord's messages, components and forms as plain data."""

import re
import secrets
from enum import IntEnum
from typing import Any

from hangman.render.markdown import fit

Payload = dict[str, Any]

ID_PREFIX = "hm"
EPHEMERAL = 1 << 6
COMPONENTS_V2 = 1 << 15
MAX_COMPONENTS = 40
ROW_WIDTH = 5
_MAX_CONTENT = 2000
_MAX_LAYOUT_TEXT = 4000
_MAX_FORM_LABEL = 45
_FORM_MARK = re.compile(r"^[0-9a-f]{6}\.")


class Style(IntEnum):
    PRIMARY = 1
    SECONDARY = 2
    SUCCESS = 3
    DANGER = 4


def custom_id(action: str, *arguments: object) -> str:
    """Clients see these, and old messages keep them: no secrets, and no change of meaning."""
    return ":".join([ID_PREFIX, action, *map(str, arguments)])


def message(content: str, *rows: Payload) -> Payload:
    return {"content": fit(content, _MAX_CONTENT), "components": list(rows)}


def layout(text: str, *rows: Payload) -> Payload:
    display = {"type": 10, "content": fit(text, _MAX_LAYOUT_TEXT)}
    return {"flags": COMPONENTS_V2, "components": [display, *rows]}


def row(*components: Payload) -> Payload:
    return {"type": 1, "components": list(components)}


def button(
    label: str,
    button_id: str,
    style: Style = Style.SECONDARY,
    *,
    disabled: bool = False,
    emoji: str = "",
) -> Payload:
    made = {"type": 2, "style": style, "label": label, "custom_id": button_id, "disabled": disabled}
    return made | {"emoji": {"name": emoji}} if emoji else made


def menu(menu_id: str, placeholder: str, options: list[Payload]) -> Payload:
    return {"type": 3, "custom_id": menu_id, "placeholder": placeholder, "options": options}


def form(form_id: str, title: str, *fields: Payload) -> Payload:
    """Each form gets a mark in its id: phones show what was last typed under the same id."""
    marked = f"{secrets.token_hex(3)}.{form_id}"
    return {"custom_id": marked, "title": fit(title, _MAX_FORM_LABEL), "components": list(fields)}


def without_form_mark(given_id: str) -> str:
    return _FORM_MARK.sub("", given_id)


def field(
    name: str, label: str, max_length: int, text: str, *, required: bool = True, tall: bool = False
) -> Payload:
    box = {
        "type": 4,
        "custom_id": name,
        "style": 2 if tall else 1,
        "max_length": max_length,
        "required": required,
    }
    if text:
        box["value"] = text
    return {"type": 18, "label": fit(label, _MAX_FORM_LABEL), "component": box}
