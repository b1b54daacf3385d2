"""Discord's documented limits on what a bot sends."""

from tests.support.loopback.records import COMPONENTS_V2
from tests.support.reading import walk

_LENGTHS = {"custom_id": 100, "placeholder": 150, "title": 45, "name": 100, "description": 100}
_LABELS = {2: 80, 18: 45}


def passed_by(body):
    """The limits that a message, a form or a list of suggestions passes."""
    parts = list(walk(body.get("components")))
    parts += [part["component"] for part in parts if "component" in part]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    displays = [part["content"] for part in parts if part["type"] == 10]
    layout = displays or body.get("flags", 0) & COMPONENTS_V2
    measures = [
        ("content", _length(body.get("content") or ""), 0, 0 if layout else 2000),
        ("text", sum(map(_length, displays)), len(displays), 4000),
        ("components", len(parts), 0, 40),
        ("rows", len(body.get("components") or ()), 0, 40 if layout else 5),
        ("repeated ids", len(ids) - len(set(ids)), 0, 0),
        ("suggestions", len(body.get("choices", ())), 0, 25),
    ]
    options = [option for part in parts for option in part.get("options", ())]
    for each in (body, *parts, *options, *body.get("choices", ())):
        longest = _LENGTHS | {
            "label": _LABELS.get(each.get("type"), 100),
            "value": each.get("max_length", 100),
        }
        measures += [(key, _length(each[key]), 1, n) for key, n in longest.items() if key in each]
        if each.get("type") == 1:
            measures.append(("row", len(each["components"]), 1, 5))
        if "options" in each:
            measures.append(("options", len(each["options"]), 1, 25))
    return [
        f"{name} of {size}" for name, size, least, most in measures if not least <= size <= most
    ]


def _length(text):
    """In UTF-16 units, which is stricter than in characters."""
    return len(text.encode("utf-16-le")) // 2
