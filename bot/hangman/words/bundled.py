"""The packs that ship with the bot."""

from functools import cache
from typing import NamedTuple

from hangman.engine.puzzle import Puzzle
from hangman.languages import LANGUAGES
from hangman.words.puzzles import make_puzzle

SENTENCES = "sentences"
PRESET_PACKS = {"sentence": SENTENCES, "aussie": "aussie"}
"""The presets that bring their own puzzles. The others draw from every theme."""


class Pack(NamedTuple):
    title: str
    lines: list[str]


@cache
def packs(language: str) -> dict[str, Pack]:
    """A language's packs by name. A file is `# Title`, then `answer<TAB>clue` lines."""
    found = {}
    for file in sorted((LANGUAGES[language].folder / "packs").iterdir(), key=str):
        if file.name.endswith(".txt"):
            title, *lines = file.read_text(encoding="utf-8-sig").splitlines()
            found[file.name.removesuffix(".txt")] = Pack(title.lstrip("# "), lines)
    return found


def find(language: str, name: str) -> str | None:
    """The pack that a person means, by its name or by its title."""
    wanted = name.casefold()
    matches = (
        key for key, pack in packs(language).items() if wanted in (key, pack.title.casefold())
    )
    return next(matches, None)


@cache
def puzzles(language: str, name: str | None = None) -> list[Puzzle]:
    """The puzzles of one pack or, without a name, of every pack but the sentences."""
    if name is None:
        themes = [theme for theme in packs(language) if theme != SENTENCES]
        return [puzzle for theme in themes for puzzle in puzzles(language, theme)]
    title, lines = packs(language)[name]
    entries = (line.partition("\t") for line in lines if line.strip())
    return [make_puzzle(answer, language, clue, title) for answer, _, clue in entries]
