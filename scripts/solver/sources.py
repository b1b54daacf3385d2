"""Reads the word lists and word frequencies that every language's solver is built from."""

import json
import math
import re
import subprocess
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hangman.engine.alphabet import Alphabet
from hangman.engine.text import tidy
from hangman.languages import ALPHABETS
from hangman.words import bundled

FOLDERS = Path(__file__).resolve().parents[2] / "data" / "hangman_data" / "languages"
TESSERACT = Path("/usr/share/tesseract-ocr/5/tessdata")

WORD_START = "▁"
LONGEST_PIECE = 16
UNKNOWN_PIECE_SCORE = -20.0
BYTE_PAIR_STARTS = ("Ġ", "'")  # how such a vocabulary writes a space, and an apostrophe
ZIPF_SHARE, ZIPF_OFFSET, ZIPF_POWER = 0.3, 30, 1.2


class Recipe(NamedTuple):
    """The [build] table of a language's solver.toml. See docs/solver.md."""

    tesseract: str
    scowl: bool = False
    scored_vocabularies: Iterable[str] = ("FacebookAI/xlm-roberta-base",)
    ranked_vocabularies: Mapping[str, float] = {}
    writers: Mapping[str, float] = {}
    openings: Sequence[str] = ("",)
    rare: float = 1e-10
    frequency_power: float = 0.5
    book_share: float = 5e-5
    book_gain: float = 0.001
    unlisted_share: float = 0.07
    min_occurrences: tuple[int, ...] = (1, 1, 2, 6, 12, 25)


def recipes() -> dict[str, Recipe]:
    return {
        path.parts[-3]: Recipe(**tomllib.loads(path.read_text("utf-8-sig"))["build"])
        for path in sorted(FOLDERS.glob("*/solver/solver.toml"))
    }


def words_of(text: str, alphabet: Alphabet) -> list[str]:
    """The words that a mask would show: in keys, and split at apostrophes and hyphens."""
    if alphabet.foreign_letter(text):
        return []
    return [keys for run in re.findall(r"[^\W\d_]+", text) if (keys := alphabet.fold(run))]


def bundled_answers(language: str) -> dict[str, list[str]]:
    """Each pack's answers, ungraded, as a new language has no grading yet."""
    return {
        name: [tidy(line.partition("\t")[0]) for line in pack.lines if line.strip()]
        for name, pack in bundled.packs(language).items()
    }


def bundled_words(language: str) -> set[str]:
    answers = (answer for pack in bundled_answers(language).values() for answer in pack)
    return {word for answer in answers for word in words_of(answer, ALPHABETS[language])}


@cache
def tesseract_entries(name: str) -> list[str]:
    """The word list inside a Tesseract model: words of the web, in each case that is common."""
    model = TESSERACT / f"{name}.traineddata"
    if not model.is_file():
        raise SystemExit(f"No {model}: install Debian's tesseract-ocr and tesseract-ocr-{name}.")
    parts = ["x.lstm-unicharset", "x.lstm-word-dawg"]
    with TemporaryDirectory() as folder:
        for command in (["combine_tessdata", "-e", model, *parts], ["dawg2wordlist", *parts, "x"]):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return sorted(Path(folder, "x").read_text("utf-8").split())


@cache
def listings(language: str) -> Counter[str]:
    """Each word in Tesseract's list, and in how many ways it is an entry by itself."""
    ways: Counter[str] = Counter()
    for entry in tesseract_entries(recipes()[language].tesseract):
        words = words_of(entry, ALPHABETS[language])
        for word in words:
            ways[word] += len(words) == 1
    return ways


def _model_file(model: str, name: str) -> str:
    from huggingface_hub import hf_hub_download  # late, as only a rebuild needs it

    return Path(hf_hub_download(model, name)).read_text("utf-8")


@cache
def scored_vocabulary(model: str) -> Callable[[str], float]:
    """How often text occurs, going by its likeliest split into a SentencePiece vocabulary."""
    scores = dict(json.loads(_model_file(model, "tokenizer.json"))["model"]["vocab"])

    def frequency(text: str) -> float:
        text, best = WORD_START + text, [0.0]
        for end in range(1, len(text) + 1):
            splits = [
                best[start] + scores[piece]
                for start in range(max(0, end - LONGEST_PIECE), end)
                if (piece := text[start:end]) in scores
            ]
            best.append(max(splits, default=best[-1] + UNKNOWN_PIECE_SCORE))
        return math.exp(best[-1])

    return frequency


def ranked_vocabulary(model: str) -> Counter[str]:
    """How often whole words occur, going by a vocabulary that lists the commonest first."""
    tokenizer = json.loads(_model_file(model, "tokenizer.json"))["model"]
    if tokenizer.get("continuing_subword_prefix"):
        pieces = sorted(tokenizer["vocab"], key=tokenizer["vocab"].get)
        words = [piece for piece in pieces if len(piece) > 1 and piece.isalpha()]
        ranks = [(word, rank) for rank, word in enumerate(words)]
    else:
        starts = (
            item for item in tokenizer["vocab"].items() if item[0].startswith(BYTE_PAIR_STARTS)
        )
        ranks = [(piece[1:].lower(), rank) for piece, rank in starts]
    found = Counter[str]()
    for word, rank in ranks:
        found[word] += ZIPF_SHARE / (rank + ZIPF_OFFSET) ** ZIPF_POWER
    return found
