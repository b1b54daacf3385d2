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
MAX_OPTIONS = 25
ROW_WIDTH = 5
_MAX_CONTENT = 2000
_MAX_LAYOUT_TEXT = 4000
_MAX_FORM_LABEL = 45
_MAX_OPTION_TEXT = 100
_MAX_DESCRIPTION = 100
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


def link_button(label: str, url: str) -> Payload:
    return {"type": 2, "style": 5, "label": label, "url": url}


def option(label: str, value: object, description: str = "", *, selected: bool = False) -> Payload:
    """One choice of a menu, a radio group or a checkbox group."""
    made: Payload = {"label": fit(label, _MAX_OPTION_TEXT), "value": str(value)}
    if description:
        made["description"] = fit(description, _MAX_DESCRIPTION)
    return made | {"default": True} if selected else made


def menu(menu_id: str, placeholder: str, options: list[Payload]) -> Payload:
    return {"type": 3, "custom_id": menu_id, "placeholder": placeholder, "options": options}


def form(form_id: str, title: str, *fields: Payload) -> Payload:
    """Each form gets a mark in its id: phones show what was last typed under the same id."""
    marked = f"{secrets.token_hex(3)}.{form_id}"
    return {"custom_id": marked, "title": fit(title, _MAX_FORM_LABEL), "components": list(fields)}


def without_form_mark(given_id: str) -> str:
    return _FORM_MARK.sub("", given_id)


def labelled(label: str, component: Payload, description: str = "") -> Payload:
    """A field of a form: any input below, under its label."""
    made = {"type": 18, "label": fit(label, _MAX_FORM_LABEL), "component": component}
    return made | {"description": fit(description, _MAX_DESCRIPTION)} if description else made


def field(
    name: str,
    label: str,
    max_length: int,
    text: str,
    *,
    required: bool = True,
    tall: bool = False,
    description: str = "",
) -> Payload:
    """A text box under its label."""
    box = {
        "type": 4,
        "custom_id": name,
        "style": 2 if tall else 1,
        "max_length": max_length,
        "required": required,
    }
    if text:
        box["value"] = text
    return labelled(label, box, description)


def select(name: str, options: list[Payload], *, required: bool = True, most: int = 1) -> Payload:
    """A form's menu, of up to 25 options."""
    return {"type": 3, "options": options} | _input(name, required, most)


def role_select(name: str, role_id: int | None = None, *, required: bool = False) -> Payload:
    made = {"type": 6} | _input(name, required, 1)
    return made | {"default_values": [{"id": str(role_id), "type": "role"}]} if role_id else made


def checkbox_group(name: str, options: list[Payload], *, required: bool = False) -> Payload:
    """Any of up to 10 options."""
    return {"type": 22, "options": options} | _input(name, required, len(options))


def file_upload(name: str, *, required: bool = True) -> Payload:
    return {"type": 19} | _input(name, required, 1)


def _input(name: str, required: bool, most: int) -> Payload:
    fewest = int(required)
    return {"custom_id": name, "required": required, "min_values": fewest, "max_values": most}
