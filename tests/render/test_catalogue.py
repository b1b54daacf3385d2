"""Every message exists, in every language, with the placeholders that the code fills."""

import ast
import gettext
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from string import Formatter

import polib
import pytest
from discord import app_commands

from hangman.languages import LANGUAGES
from hangman.render.catalogue import catalogue
from hangman_cogs.commands.cogs import AdminCog, GameCog

ROOT = Path(__file__).parents[2]
COMPUTED_KEYS = {
    key: fields
    for path in ROOT.glob("tests/render/computed_keys/[a-z]*.py")
    for key, fields in import_module(f"tests.render.computed_keys.{path.stem}").KEYS.items()
}
LONGEST = {"command.": 100, "option.": 100, "form.": 45, "button.": 80, "name.": 32}
SAYERS = re.compile(r"(say|Refusal|Term|__init__)(\(\))?$|^catalogue\(")


@cache
def parts(language):
    paths = sorted(ROOT.glob(f"data/hangman_data/languages/{language}/messages/*.po"))
    return [polib.pofile(str(path)) for path in paths]


@cache
def forms(language):
    entries = [entry for part in parts(language) for entry in part]
    assert len(entries) == len({entry.msgid for entry in entries})
    return {e.msgid: list(e.msgstr_plural.values()) or [e.msgstr] for e in entries if not e.fuzzy}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def uses_in_code():
    """Each literal key that is said or raised, with its fields."""
    for path in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            key = getattr(call.args[0], "value", 0) if type(call) is ast.Call and call.args else 0
            if type(key) is str and " " not in key and SAYERS.search(ast.unparse(call.func)):
                yield key, {keyword.arg for keyword in call.keywords}


def keys_of_commands():
    roots = [*GameCog.__cog_app_commands__, *AdminCog.__cog_app_commands__]
    groups = [root for root in roots if isinstance(root, app_commands.Group)]
    for command in [*roots, *(each for group in groups for each in group.walk_commands())]:
        yield from (f"name.{command.name}", command._locale_description.extras["key"])
        for option in getattr(command, "parameters", ()):
            yield from (f"name.{option.name}", option.locale_description.extras["key"])
            names = [choice._locale_name for choice in option.choices]
            yield from (name.extras["key"] for name in names if name and name.extras)


def test_the_code_and_the_english_catalogue_agree():
    english = forms("en")
    uses = [*uses_in_code(), *COMPUTED_KEYS.items(), *((key, set()) for key in keys_of_commands())]
    assert {key for key, _ in uses} == set(english)
    for key, fields in uses:
        assert all(placeholders(text) <= fields for text in english[key]), key
        assert ("count" in fields) == (len(english[key]) > 1), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_is_complete(language):
    english, translated = forms("en"), forms(language)
    assert set(translated) == set(english)
    (rule,) = {part.metadata["Plural-Forms"] for part in parts(language)}
    plural_forms = 1 + max(map(gettext.c2py(rule.split("plural=")[1].rstrip(";")), range(200)))
    for key, texts in translated.items():
        assert len(texts) == (plural_forms if len(english[key]) > 1 else 1), key
        longest = next((n for prefix, n in LONGEST.items() if key.startswith(prefix)), 1000)
        for text in texts:
            assert 0 < len(text) <= longest, key
            assert placeholders(text) == placeholders(english[key][-1]), key


def test_plurals_follow_each_languages_rule():
    def noun(language, count):
        return catalogue(language)("standing.points", player="", count=count).split()[-1]

    assert [noun("en", n) for n in (0, 1, 2)] == ["points", "point", "points"]
    assert [noun("fr", n) for n in (0, 1, 2)] == ["point", "point", "points"]
    assert [noun("ru", n) for n in (1, 3, 11, 21)] == ["очко", "очка", "очков", "очко"]
