"""Every message exists, in every language, with the placeholders that the code fills."""

import ast
from functools import cache
from pathlib import Path
from string import Formatter

import polib
import pytest
from hangman.model.calendar import PERIODS

from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.rules import PRESETS
from hangman.languages import LANGUAGES
from hangman.render.catalogue import catalogue
from hangman.render.drawings import DRAWINGS

ROOT = Path(__file__).parents[2]
STEPS = [step for by_lives in DRAWINGS.values() for d in by_lives.values() for step in d.steps]
COMPUTED_KEYS = {
    **{f"part.{step.part}": set() for step in STEPS},
    **{f"title.{drawing}": set() for drawing in DRAWINGS},
    **{f"level.{level}": set() for level in DIFFICULTIES},
    **{f"period.{period}": set() for period in PERIODS},
    **{f"{preset}.hit": {"guess", "count"} for preset in PRESETS},
    **{f"{preset}.miss": {"guess", "part"} for preset in PRESETS},
    **{f"{preset}.won": {"answer"} for preset in PRESETS},
    **{f"{name}.lost": {"answer"} for name in ("sentence", "aussie", "snowman")},
    **{f"score.{mode}": {"wins", "losses"} for mode in ("hosted", "hosting")},
    **{f"challenge.{why}": set() for why in ("unknown_word", "used_before")},
}
LONGEST = {"command.": 100, "option.": 100, "form.": 45, "button.": 80}


@cache
def forms(language):
    parts = sorted(ROOT.glob(f"data/hangman_data/languages/{language}/messages/*.po"))
    entries = [entry for part in parts for entry in polib.pofile(str(part))]
    return {e.msgid: list(e.msgstr_plural.values()) or [e.msgstr] for e in entries if not e.fuzzy}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def uses_in_code():
    """Each literal key that is said, raised or used as a description, with its fields."""
    for path in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and call.args and isinstance(call.args[0], ast.Constant):
                name = ast.unparse(call.func).removesuffix("()").rpartition(".")[2]
                if name in ("say", "Refusal", "text"):
                    yield call.args[0].value, {keyword.arg for keyword in call.keywords}


def test_the_code_and_the_english_catalogue_agree():
    english, uses = forms("en"), [*uses_in_code(), *COMPUTED_KEYS.items()]
    assert {key for key, _ in uses} == set(english)
    for key, fields in uses:
        assert all(placeholders(text) <= fields for text in english[key]), key
        assert ("count" in fields) == (len(english[key]) > 1), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_is_complete(language):
    english, translated = forms("en"), forms(language)
    assert list(translated) == list(english)
    for key, texts in translated.items():
        plural_forms = 3 if language == "ru" else 2
        assert len(texts) == (plural_forms if len(english[key]) > 1 else 1), key
        longest = next((n for prefix, n in LONGEST.items() if key.startswith(prefix)), 1000)
        for text in texts:
            assert 0 < len(text) <= longest, key
            assert placeholders(text) == placeholders(english[key][0]), key


def test_plurals_follow_each_languages_rule():
    def noun(language, count):
        return catalogue(language)("standing", player="", count=count).split()[-1]

    assert [noun("en", n) for n in (0, 1, 2)] == ["points", "point", "points"]
    assert [noun("fr", n) for n in (0, 1, 2)] == ["point", "point", "points"]
    assert [noun("ru", n) for n in (1, 3, 11, 21)] == ["очко", "очка", "очков", "очко"]
