"""From JSON or YAML, as other bots keep their words, to rows of cells."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from hangman.engine.refusal import Refusal
from hangman.words.files.how import How
from hangman.words.files.limits import MAX_COLUMNS
from hangman.words.files.rows import Row, Table, count_words, most, table_of
from hangman.words.files.vocabulary import CLUES, TOPICS, WORDS, names, plain_name

_JSON = re.compile(r"""\s*(?:\[\s*)*(?:\{\s*+[^{}\n]*:|\{\s*"|\[\s*(["'])[^\n]*?\1\s*[,\]])""")
_YAML = re.compile(r"^ *- (\w+): .*\s+(?:^ +\w+:|- \1:)|\?['\"]?: *\r?\n *- ", re.MULTILINE)
_WRAPPING = re.compile(r"(?m)^(?: *```| *//|# ).*|^[\w ]+= *(?=[\[{])|(?<=[\]}]);\s*\Z")
_MAX_DEPTH, _MAX_VALUES = 20, 500_000
_Record = dict[str, Any] | list[str]


def structured_tables(text: str, suffix: str) -> list[Table]:
    """Best first. There are none if the text is neither JSON nor YAML."""
    text = _WRAPPING.sub("", text.replace("\xa0", " "))
    looks = _JSON.match(text[:2000]) or _YAML.search(text[:2000])
    named = suffix in (".json", ".yml", ".yaml") and not re.match(r"- [^:\n]+ - .*\n- ", text[:999])
    if not (looks or named) or isinstance(tree := _parse(text), str):
        return []
    level, size = [tree], 0
    for depth in range(1, _MAX_DEPTH + 2):  # an alias counts as often as it is used
        nested = [node for node in level if isinstance(node, list | dict)]
        if nested and (depth > _MAX_DEPTH or (size := size + sum(map(len, nested))) > _MAX_VALUES):
            raise Refusal("file.too_nested", depth=_MAX_DEPTH, values=_MAX_VALUES)
        level = [x for node in nested for x in (node.values() if isinstance(node, dict) else node)]
    first, every = (list(_records(tree, first_only)) for first_only in (True, False))
    if first == every:
        return [_table(None, first)]
    keys = [record[-1] for record in first if isinstance(record, list) and record]
    if most([count_words(key) > 3 or key.endswith("?") for key in keys]) or "AUTHOR" in tree:
        return [_table("first", first), _table("all", every)]
    # Long lists are categories. Short ones may be the answers or the clues to their keys.
    length = 3 if names(*TOPICS) & {*map(plain_name, keys[:3])} else 7
    sure = all(map(_is_answer, keys)) or len(first) == 1 or len(every) >= length * len(first)
    doubt = None if sure else Refusal("file.doubt_items")
    by_key = _table("first", first)._replace(how=How(items="first", columns=(2, 1)))
    return [_table("all", every)._replace(doubt=doubt), _table("first", first), by_key]


def _parse(text: str) -> Any:
    """Lists, dicts and text, and nothing else: `no`, `null` and dates are words in YAML."""
    for attempt in (text, "[" + re.sub(r"\}\s*\n\s*\{", "},{", text) + "]"):  # or JSON Lines
        with suppress(ValueError, RecursionError):
            return json.loads(attempt, parse_int=str, parse_float=str, parse_constant=str)
    import yaml

    loader, depth = getattr(yaml, "CBaseLoader", yaml.BaseLoader), 0
    try:
        for event in yaml.parse(text, loader):  # loading recurses in C, where too deep is a crash
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise Refusal("file.too_nested", depth=_MAX_DEPTH, values=_MAX_VALUES)
        documents = list(yaml.load_all(text, loader))
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise Refusal("file.bad_syntax", row=mark.line + 1 if mark else 1) from None
    return documents[0] if len(documents) == 1 else documents


def _records(node: Any, first_only: bool, key: str | None = None) -> Iterator[_Record]:
    """Each entry's fields, by name or else by place."""
    if isinstance(node, list) and key and first_only and node and isinstance(node[0], str):
        yield [node[0], key]
    elif isinstance(node, list):
        for item in node:
            if isinstance(item, list) and not any(isinstance(x, list | dict) for x in item):
                yield [_text(cell) for cell in item]
            elif isinstance(item, dict) and isinstance(item.get("word"), dict):
                yield item["word"]  # the word in each of its languages
            else:
                yield from [item] if _is_record(item) else _records(item, first_only)
    elif not isinstance(node, dict):
        yield [_text(node)] if key is None else [key, "" if node == "1" else _text(node)]
    elif [plain_name(k) in names(*CLUES) for k, x in node.items() if type(x) is list] == [0, 1]:
        lists = (x for x in node.values() if isinstance(x, list))  # words, then their clues
        yield from ([_text(word), _text(clue)] for word, clue in zip_longest(*lists))
    elif all(map(_is_record, node.values())) and len({min(x) for x in node.values()}) < len(node):
        for name, value in node.items():  # records, under their ids or under their words
            yield value if any(map(_is_answer, value)) else {"word": name, **value}
    else:
        wraps = any(isinstance(value, list | dict) for value in node.values())
        holds = any(type(x) is dict or (type(x) is list and _is_answer(k)) for k, x in node.items())
        for name, value in node.items():
            signs = name.isupper() + (plain_name(name) in names("about_the_file"))
            signs += holds and isinstance(value, str)  # beside the words, it only describes them
            if not wraps or signs <= isinstance(value, list):  # a list takes both to be left out
                yield from _records(value, first_only, name)


def _is_record(node: Any) -> bool:
    """Whether it is one entry, and neither a group of them nor one `word: clue` pair."""
    if not isinstance(node, dict):
        return False
    plain = {plain_name(name) for name, value in node.items() if isinstance(value, str)}
    named = plain & names("word", "answer", *CLUES)
    group = any(isinstance(value, list) and _is_answer(name) for name, value in node.items())
    return bool(named - names("about_the_file") or (plain and len(node) > 1 and not group))


def _is_answer(name: str) -> bool:
    return plain_name(name) in names(*WORDS, "answer")


def _text(value: Any) -> str:
    while isinstance(value, list) and value:
        value = value[0]
    text = value if isinstance(value, str) and not value.startswith(("http://", "https://")) else ""
    return re.sub(r"&#?\w{2,6};", lambda entity: html.unescape(entity[0]), text)


def _table(items: str | None, records: list[_Record]) -> Table:
    fields = (name for x in records if isinstance(x, dict) for name in x if _text(x[name]))
    header = list(dict.fromkeys(fields))[:MAX_COLUMNS]
    cells = [x if isinstance(x, list) else [_text(x.get(name)) for name in header] for x in records]
    rows = [Row(at, row, " ".join(row[:3])[:200], True) for at, row in enumerate([header, *cells])]
    headed = bool(header) or (None if not items and cells and len(cells[0]) > 1 else False)
    return table_of(How(items=items), [row for row in rows if row.filled()], headed)
