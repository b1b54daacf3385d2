"""From JSON or YAML, as other bots keep their words, to tables."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from hangman.engine.refusal import Refusal
from hangman.words.lists.limits import MAX_COLUMNS, MAX_ENTRIES
from hangman.words.lists.names import ANSWERS, CLUES, column_kind, names, plain_name
from hangman.words.lists.recipe import Recipe
from hangman.words.lists.tables import Row, Table, count_words, share

_JSON = re.compile(r"""\s*(?:\[\s*)*(?:\{\s*+[^{}\n]*:|\{\s*"|\[\s*(["'])[^\n]*?\1\s*[,\]])""")
_YAML = re.compile(r"^ *- (\w+): .*\s+(?:^ +\w+:|- \1:)|\?['\"]?: *\r?\n *- ", re.MULTILINE)
_CODE_AROUND = re.compile(r"(?m)^(?: *```| *//|# ).*|^[\w ]{1,80}= *(?=[\[{])|(?<=[\]}]);\s*\Z")
_MAX_DEPTH, _MAX_VALUES = 20, 500_000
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
    named = suffix in (".json", ".yml", ".yaml") and not re.match(r"- [^:\n]+ - .*\n- ", text[:999])
    if not (looks or named) or not isinstance(tree := _parse(text), list | dict):
        return []
    _check_size(tree)
    every = list(islice(_items(tree, first_only=False), MAX_ENTRIES + 2))
    keys = Counter(item.key for item in every)
    if len(keys) == 1 and (isinstance(tree, list) or _holds_answers(every[0].key)):
        return [_table(None, every)._replace(is_plain_list=True)]
    return [_table("all", every), *_first_item_tables(tree, every), *_one_key_tables(every, keys)]


def _first_item_tables(tree: Any, every: list[Item]) -> Iterator[Table]:
    """Each key is the clue to its first item, as in trivia, or its word, as in a dictionary."""
    first = list(islice(_items(tree, first_only=True), MAX_ENTRIES + 2))
    if first == every:
        return
    are_questions = share(count_words(x.key) > 3 or x.key.endswith("?") for x in first) > 0.5
    are_clues = are_questions or "AUTHOR" in tree  # as Red's trivia lists have
    are_words = not are_clues and len(every) < (6 if first[20:] else 2.5) * len(first)
    table = _table("first", first)
    yield table._replace(merit=0.5 if are_clues else -0.3)
    by_key = Recipe(items="first", columns=(2, 1))
    yield table._replace(recipe=by_key, merit=0.3 if are_words else -0.15)


def _one_key_tables(every: list[Item], keys: Counter[str]) -> Iterator[Table]:
    if 1 < len(keys) <= 2 * _KEYS_OFFERED:
        longest = (key for key, _ in keys.most_common(_KEYS_OFFERED))
        for key in (key for key in longest if key.isprintable() and len(key) <= _LONGEST_KEY):
            own = [item for item in every if item.key == key]
            yield _table(key, own)._replace(merit=-0.7, is_guess=True)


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


def _items(node: Any, first_only: bool, key: str = "") -> Iterator[Item]:
    """With `first_only`, a list of texts under a key is one entry whose clue is the key."""
    if isinstance(node, dict):
        yield from _items_of_mapping(node, first_only, key)
    elif key and first_only and node and isinstance(node[0], str):
        yield Item([node[0], key], key)
    else:
        for item in node:
            if _is_record(item):
                yield Item(item["word"] if isinstance(item.get("word"), dict) else item, key)
            elif isinstance(item, dict) or (isinstance(item, list) and _is_nested(item)):
                yield from _items(item, first_only, key)
            else:
                yield Item([*map(_text, item if isinstance(item, list) else [item])], key)


def _items_of_mapping(node: dict[str, Any], first_only: bool, key: str) -> Iterator[Item]:
    lists = {name: value for name, value in node.items() if isinstance(value, list)}
    if len(lists) == 2 and [column_kind(name) in CLUES for name in lists] == [False, True]:
        yield from (Item([*map(_text, pair)], key) for pair in zip_longest(*lists.values()))
    elif not _is_nested(node.values()):  # `"cat": 1` is how JSON writes a set
        yield from (Item([x, "" if y == "1" else _text(y)], key) for x, y in node.items())
    elif _are_records(list(islice(node.values(), 50))):  # under their ids, or under their words
        for name, value in node.items():
            fields = value if isinstance(value, dict) else {}
            yield Item(
                fields if any(map(_holds_answers, fields)) else {"word": name, **fields}, key
            )
    else:
        for name, value in _lists_of(node).items():
            yield from _items(value, first_only, name)


def _lists_of(node: dict[str, Any]) -> dict[str, Any]:
    """The values that hold entries, without those that only describe the file."""
    nested = {name: value for name, value in node.items() if isinstance(value, list | dict)}
    if len(nested) < 9 and (named := {x: y for x, y in nested.items() if _holds_answers(x)}):
        return named
    return {
        x: y for x, y in nested.items() if plain_name(x) not in names("about_the_file")
    } or nested


def _is_nested(values: Any) -> bool:
    return any(isinstance(value, list | dict) for value in values)


def _are_records(nodes: list[Any]) -> bool:
    return all(map(_is_record, nodes)) and len({min(node) for node in nodes}) < len(nodes)


def _is_record(node: Any) -> bool:
    """Whether it is one entry, and neither a group of them nor one `word: clue` pair."""
    if not isinstance(node, dict):
        return False
    texts = {plain_name(x) for x, value in islice(node.items(), 30) if isinstance(value, str)}
    if texts & names(*ANSWERS, *CLUES) - names("about_the_file") or type(node.get("word")) is dict:
        return True
    is_group = any(
        isinstance(value, list) and (_holds_answers(name) or any(map(_is_record, value[:1])))
        for name, value in node.items()
    )
    return bool(texts) and len(node) > 1 and not is_group


def _holds_answers(name: str) -> bool:
    return plain_name(name) in names(*ANSWERS)


def _text(value: Any) -> str:
    while isinstance(value, list) and value:
        value = value[0]
    return value if isinstance(value, str) else ""


def _table(items: str | None, found: list[Item]) -> Table:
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
    return Table(Recipe(items=items), rows, has_header=bool(header) or may_name_columns)
