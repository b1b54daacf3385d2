"""From JSON or YAML, as other bots keep their words, to tables."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice, zip_longest
from typing import Any, NamedTuple

from hangman.engine.refusal import Refusal
from hangman.words.lists.limits import MAX_COLUMNS, MAX_ENTRIES
from hangman.words.lists.names import ANSWERS, CLUES, column_kind, names, plain_name
from hangman.words.lists.recipe import Recipe
from hangman.words.lists.tables import Row, Table, count_words, share

_JSON = re.compile(r"""\s*(?:\[\s*)*(?:\{\s*+[^{}\n]*:|\{\s*"|\[\s*(["'])[^\n]*?\1\s*[,\]])""")
_YAML = re.compile(r"^ *- (\w+): .*\s+(?:^ +\w+:|- \1:)|\?['\"]?: *\r?\n *- ", re.MULTILINE)
_CODE_AROUND = re.compile(r"(?m)^(?: *```| *//|# ).*|^[\w ]{1,80}= *(?=[\[{])|(?<=[\]}]);\s*\Z")
_MAX_DEPTH, _MAX_VALUES, _MOST_FIELDS = 20, 500_000, 30
_KEYS_OFFERED, _LONGEST_KEY = 5, 20  # a recipe must fit in the id of a button


class Item(NamedTuple):
    fields: dict[str, Any] | list[str]
    """By name, or else by place."""
    key: str
    """The key of the list that it was in."""


def tree_tables(text: str, suffix: str) -> list[Table]:
    """There are none if the text is neither JSON nor YAML."""
    text = _CODE_AROUND.sub("", text.replace("\xa0", " "))
    looks = _JSON.match(text[:2000]) or _YAML.search(text[:2000])
    is_named = suffix in (".json", ".yml", ".yaml")
    if not (looks or is_named) or not isinstance(tree := _parse(text), list | dict):
        return []
    _check_size(tree)
    every = list(islice(_items(tree), MAX_ENTRIES + 2))
    if all(not key or _holds_answers(key) for key in {item.key for item in every}):
        return [_table(None, every)._replace(is_plain_list=True)]
    return [table._replace(is_guess=True) for table in _keyed_tables(every)]


def _keyed_tables(every: list[Item]) -> Iterator[Table]:
    """Every item; the first under each key with the key as its clue; and the items of one key."""
    yield _table("all", every)
    keys = Counter(item.key for item in every)
    firsts = (next(items) for _, items in groupby(every, lambda item: item.key))
    trivia = [Item([_text(x.fields), x.key], x.key) for x in firsts if isinstance(x.fields, list)]
    are_questions = share(count_words(key) > 3 or key.endswith("?") for key in keys) > 0.5
    yield _table("first", trivia, 0.5 if are_questions else -0.4)
    for key, _ in keys.most_common(_KEYS_OFFERED):
        if key.isprintable() and 0 < len(key) <= _LONGEST_KEY:
            yield _table(key, [item for item in every if item.key == key], -0.7)


def _parse(text: str) -> Any:
    """Lists, dicts and text, and nothing else: `no`, `null` and dates are words in YAML."""
    with suppress(ValueError, RecursionError):
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    with suppress(ValueError, RecursionError):  # JSON Lines
        return json.loads("[" + re.sub(r"\}\s*\n\s*\{", "},{", text) + "]", parse_int=str)
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        _check_yaml(yaml.parse(text, loader))
        documents = list(yaml.load_all(text, loader))
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise Refusal("file.bad_syntax", row=mark.line + 1 if mark else 1) from None
    return documents[0] if len(documents) == 1 else documents


def _check_yaml(events: Iterator[object]) -> None:
    """Loading is slow, and it recurses in C, where too deep is a crash."""
    import yaml

    room = [_MAX_VALUES]  # for each open collection, how many more values it may hold
    for event in events:
        room[-1] -= 1
        if room[-1] < 0:
            raise Refusal("file.too_many", limit=MAX_ENTRIES)
        if isinstance(event, yaml.CollectionStartEvent):
            room.append((MAX_ENTRIES + 5) * (1 + isinstance(event, yaml.MappingStartEvent)))
        elif isinstance(event, yaml.CollectionEndEvent):
            room.pop()
        if len(room) > _MAX_DEPTH + 1:
            raise Refusal("file.too_nested", depth=_MAX_DEPTH, values=_MAX_VALUES)


def _check_size(tree: Any) -> None:
    level, size = [tree], 0
    for depth in range(1, _MAX_DEPTH + 2):  # an alias counts as often as it is used
        nested = [node for node in level if isinstance(node, list | dict)]
        if nested and (depth > _MAX_DEPTH or (size := size + sum(map(len, nested))) > _MAX_VALUES):
            raise Refusal("file.too_nested", depth=_MAX_DEPTH, values=_MAX_VALUES)
        level = [x for node in nested for x in (node.values() if isinstance(node, dict) else node)]


def _items(node: Any, key: str = "") -> Iterator[Item]:
    """The entries anywhere under a list or a mapping: texts, rows of texts, pairs and records."""
    if isinstance(node, dict):
        yield from _items_of_mapping(node, key)
        return
    for item in node:
        if _is_record(item):
            yield Item(item, key)
        elif isinstance(item, dict) or (isinstance(item, list) and _is_nested(item)):
            yield from _items(item, key)
        else:
            yield Item([*map(_text, item if isinstance(item, list) else [item])], key)


def _items_of_mapping(node: dict[str, Any], key: str) -> Iterator[Item]:
    nested: dict[str, Any] = {
        name: value for name, value in node.items() if isinstance(value, list | dict)
    }
    wanted: dict[str, Any] = {
        x: y for x, y in nested.items() if plain_name(x) not in names("about_the_file")
    }
    if not nested:
        yield from (Item([word, _text(clue)], key) for word, clue in node.items())
    elif len(wanted) == 2 and [column_kind(name) in CLUES for name in wanted] == [False, True]:
        yield from (Item([*map(_text, pair)], key) for pair in zip_longest(*wanted.values()))
    else:
        for name, value in (wanted or nested).items():
            if not _names_its_fields(value):
                yield from _items(value, name)
            else:  # a record under its id, or under its word
                has_answer = any(map(_holds_answers, value))
                yield Item(value if has_answer else {"word": name, **value}, key)


def _is_nested(values: list[Any]) -> bool:
    return any(isinstance(value, list | dict) for value in values)


def _is_record(node: Any) -> bool:
    """Whether it is one entry, and neither a group of them nor one `word: clue` pair."""
    if not isinstance(node, dict):
        return False
    is_group = any(
        isinstance(y, list) and (_holds_answers(x) or _is_nested(y)) for x, y in node.items()
    )
    return _names_its_fields(node) or (len(node) > 1 and not is_group)


def _names_its_fields(node: Any) -> bool:
    fields = node.items() if isinstance(node, dict) and len(node) < _MOST_FIELDS else ()
    texts = {plain_name(name) for name, value in fields if isinstance(value, str)}
    return bool(texts & names(*ANSWERS, *CLUES) - names("about_the_file"))


def _holds_answers(name: str) -> bool:
    return plain_name(name) in names(*ANSWERS)


def _text(value: Any) -> str:
    while isinstance(value, list) and value:
        value = value[0]
    return value if isinstance(value, str) else ""


def _table(items: str | None, found: list[Item], merit: float = 0) -> Table:
    """Rows are numbered as entries, and the names of the fields are row 0."""
    records = [item.fields for item in found]
    fields = (name for x in records if isinstance(x, dict) for name in x if _text(x[name]))
    header = list(dict.fromkeys(fields))[:MAX_COLUMNS]

    def rows() -> Iterator[Row]:
        for number, record in enumerate([header, *records]):
            cells = record if isinstance(record, list) else [_text(record.get(x)) for x in header]
            if any(map(str.strip, cells)):
                yield Row(number, cells, " ".join(cells[:3])[:200])

    may_name_columns = bool(records) and len(records[0]) > 1 and all(map(column_kind, records[0]))
    return Table(Recipe(items=items), rows, merit, has_header=bool(header) or may_name_columns)
