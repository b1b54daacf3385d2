"""Discord's documented limits on what a bot sends."""

from tests.support.loopback.records import COMPONENTS_V2
from tests.walk.screen import parts_of

_LENGTHS = {"custom_id": 100, "placeholder": 150, "title": 45, "name": 100, "description": 100}
_LABELS = {2: 80, 18: 45}


def passed_by(body):
    """The limits that a message, a form or a list of suggestions passes."""
    parts = list(parts_of(body))
    options = [option for part in parts for option in part.get("options", ())]
    measures = _of_the_whole(body, parts)
    for each in (body, *parts, *options, *body.get("choices", ())):
        measures += _of_one(each)
    return [
        f"{name} of {size}" for name, size, least, most in measures if not least <= size <= most
    ]


def _of_the_whole(body, parts):
    """Each measure has a name, a size, and the least and the most that it may be."""
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    displays = [part["content"] for part in parts if part["type"] == 10]
    layout = displays or body.get("flags", 0) & COMPONENTS_V2
    return [
        ("content", _length(body.get("content") or ""), 0, 0 if layout else 2000),
        ("text", sum(map(_length, displays)), len(displays), 4000),
        ("components", len(parts), 0, 40),
        ("rows", len(body.get("components") or ()), 0, 40 if layout and "title" not in body else 5),
        ("repeated ids", len(ids) - len(set(ids)), 0, 0),
        ("suggestions", len(body.get("choices", ())), 0, 25),
    ]


def _of_one(each):
    kind = each.get("type")
    longest = _LENGTHS | {
        "label": _LABELS.get(kind, 100),
        "value": each.get("max_length", 4000 if kind == 4 else 100),
    }
    measures = [(key, _length(each[key]), 1, n) for key, n in longest.items() if key in each]
    if kind == 1:
        only_buttons = all(part["type"] == 2 for part in each["components"])
        measures.append(("row", len(each["components"]), 1, 5 if only_buttons else 1))
    if "options" in each:
        values = [option["value"] for option in each["options"]]
        chosen = sum(bool(option.get("default")) for option in each["options"])
        measures += [
            ("options", len(values), 1, 25),
            ("repeated values", len(values) - len(set(values)), 0, 0),
            ("max_values", each.get("max_values", 1), 1, len(values)),
            ("chosen options", chosen, 0, each.get("max_values", 1 if kind == 3 else 25)),
        ]
    return measures


def _length(text):
    """In UTF-16 units, which is stricter than in characters."""
    return len(text.encode("utf-16-le")) // 2
