"""JSON and YAML in the shapes that other bots keep. All of them are invented."""

import json

import pytest
import yaml

from hangman.engine.refusal import Refusal
from hangman.words.lists.reader import read_file
from tests.words.lists import TOOLS, read_text, shown

WORDS = "kettle|ladder|oil lamp"


@pytest.mark.parametrize(
    "tree",
    [
        TOOLS,
        [["word", "clue"], *TOOLS],
        dict(TOOLS),
        [{word: clue} for word, clue in TOOLS],
        [{"id": 7, "hint": clue, "word": word, "tags": ["a"]} for word, clue in TOOLS],
        [{"Category": "Home", "Question": clue, "Answer": word} for word, clue in TOOLS],
        [{"question": clue, "answers": [word, "other"]} for word, clue in TOOLS],
        [{"w": word, "d": clue} for word, clue in TOOLS],
        [{"name": word, "description": clue} for word, clue in TOOLS],
        {word: {"definition": clue, "level": 1} for word, clue in TOOLS},
        {str(n): {"term": word, "hints": [clue]} for n, (word, clue) in enumerate(TOOLS)},
        {
            "title": "Tools",
            "meta": {"by": "A"},
            "words": [{"word": w, "clue": c} for w, c in TOOLS],
        },
        [{"synopsis": clue, "answer": word} for word, clue in TOOLS],
        {"words": [word for word, _ in TOOLS], "hints": [clue for _, clue in TOOLS]},
        {"kitchen": dict(TOOLS[:1]), "shed": dict(TOOLS[1:])},
        {"AUTHOR": "Nobody", "CONFIG": {"delay": 9}, **{c: [w, "other"] for w, c in TOOLS}},
    ],
)
def test_json_and_yaml_with_clues(tree):
    plain = json.loads(json.dumps(tree))
    for name, written in {
        "": json.dumps(tree, indent=1),
        "a.yml": yaml.dump(plain, sort_keys=False),
    }.items():
        reading = read_text(written, filename=name)
        assert (shown(reading.puzzles), reading.rejected) == (shown(TOOLS), [])


@pytest.mark.parametrize(
    ("name", "written", "expected"),
    [
        ("", '["kettle", "ladder", "oil lamp"]', WORDS),
        ("", "['kettle', 'ladder',\n 'oil lamp',]", WORDS),
        ("", '{"kettle": 1, "ladder": 1, "oil lamp": 1}', WORDS),
        ("", '{"version": 2, "words": ["kettle", "ladder", "oil lamp"]}', WORDS),
        ("", '{"word": "kettle"}\n{"word": "ladder"}\n{"word": "oil lamp"}\n', WORDS),
        ("", '{"EASY": ["a", "b", "c"], "HARD": ["d", "e", "f"]}', "a|b|c|d|e|f"),
        (
            "",
            '[{"name": "Pets", "words": ["cat"]}, {"name": "Trees", "words": ["oak"]}]',
            "cat|oak",
        ),
        ("", '{"Pets": [{"Word": "Cat", "ImageUrl": ""}], "Trees": [{"Word": "Oak"}]}', "Cat|Oak"),
        ("", '{"topic": "Shed", "week": 2, "words": ["kettle", "ladder", "oil lamp"]}', WORDS),
        ("", '["words", "Paris, France", null]', "words|Paris, France"),
        ("", "- word: Mop\n  imageUrl: https://example.org/a.png\n- word: Jug", "Mop|Jug"),
        ("", "AUTHOR: Nobody\nWhat boils?:\n- Kettle\n- pot", "Kettle=What boils?"),
        ("a.yaml", "- no\n- on\n- null\n- True\n- 0x1F", "no|on|null|True|0x1F"),
        ("a.yaml", "leap day: 2024-02-29\nyes: no", "leap day=2024-02-29|yes=no"),
        ("a.yaml", "- !!python/name:os.getcwd cat", "cat"),
        ("", '// mine\n```json\n["cat", "dog"]\n```', "cat|dog"),
        ("", 'const words = ["cat", "dog"];', "cat|dog"),
        ("", '# mine\nexport const words = {\n"cat": "It&#039;s a pet"};', "cat=It's a pet"),
        ("a.yml", "AUTHORS:\n- Nobody\nWhat purrs?:\n- cat", "cat=What purrs?"),
        ("a.yaml", "cat\ndog", "cat|dog"),
    ],
)
def test_other_json_and_yaml(name, written, expected):
    assert shown(read_text(written, filename=name).puzzles) == expected


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("reason", "name", "written"),
    [
        ("too_nested", "a.json", "[" * 21 + '"cat"' + "]" * 21),
        ("too_nested", "a.yml", "- " * 100_000),
        ("too_nested", "a.yml", ALIASES),
        ("bad_syntax", "a.yml", "&a [*a]"),
        ("bad_syntax", "a.yml", "? [a]\n: b"),
        ("bad_syntax", "", '["cat",\n"dog"\n"owl"]'),
    ],
    ids=range(6),
)
def test_broken_or_outsized_json_and_yaml(reason, name, written):
    with pytest.raises(Refusal, match=f"file.{reason}"):
        read_file(written.encode(), "en", name)
