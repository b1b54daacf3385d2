"""Reads the word lists and word frequencies that every language's solver is built from."""

import json
import math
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
from hangman.solver.letters import APOSTROPHE, spelled
from hangman.words import bundled

FOLDERS = Path(__file__).resolve().parents[2] / "data" / "hangman_data" / "languages"
TESSERACT = Path("/usr/share/tesseract-ocr/5/tessdata")

WORD_START = "▁"
LONGEST_PIECE = 16
UNKNOWN_PIECE_SCORE = -20.0
BYTE_PAIR_STARTS = ("Ġ", "'")  # how such a vocabulary writes a space, and an apostrophe
ZIPF_SHARE, ZIPF_OFFSET, ZIPF_POWER = 0.3, 30, 1.2


class Recipe(NamedTuple):
    """The [build] table of a language's solver.toml."""

    tesseract: str
    """Tesseract's name for the language."""
    pairs_sha256: str = ""
    """The checksum of the package that `word_pairs` reads. With it, pairs weigh the words."""
    longest_added: int = 0
    """Words of that package with up to this many letters join the dictionary, untrusted."""
    whole_apostrophe_words: bool = False
    """Whether an apostrophe is part of a word's spelling, and not the joint of two words."""
    scowl: bool = False
    """Whether SCOWL's words and levels apply."""
    scored_vocabularies: Iterable[str] = ("FacebookAI/xlm-roberta-base",)
    """Models whose SentencePiece scores estimate frequency."""
    ranked_vocabularies: Mapping[str, float] = {}
    """Models whose vocabulary lists the commonest first, each with its share of that estimate."""
    writers: Mapping[str, float] = {}
    """Language models whose forecasts have a share likewise."""
    openings: Sequence[str] = ("",)
    """The texts that the writers continue."""
    rare: float = 1e-10
    frequency_power: float = 0.5
    """A weight grows as 1 + (frequency / rare) ** frequency_power."""
    book_share: float = 5e-5
    """The least share of all games that a position in the book has."""
    book_gain: float = 0.001
    """The least share of a position's games that the book's letter must save."""
    unlisted_share: float = 0.07
    """The share of games on unlisted words that the book plans for."""
    min_occurrences: tuple[int, ...] = (1, 1, 2, 6, 12, 25)
    """How often a context of 1, 2, 3... letters must occur to be kept, which sets the memory."""


def recipes() -> dict[str, Recipe]:
    return {
        path.parts[-3]: Recipe(**tomllib.loads(path.read_text("utf-8-sig"))["build"])
        for path in sorted(FOLDERS.glob("*/solver/solver.toml"))
    }


def words_of(text: str, alphabet: Alphabet) -> list[str]:
    """The words that a mask would show: in keys, and split at apostrophes and hyphens."""
    if alphabet.foreign_letter(text):
        return []
    return spelled(text, alphabet).replace(APOSTROPHE, " ").split()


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
    return unpack_list(model, "lstm-unicharset", "lstm-word-dawg")


def unpack_list(model: Path, characters: str, word_list: str) -> list[str]:
    """The entries of one list in a Tesseract model, given the names of its two parts."""
    parts = [f"x.{characters}", f"x.{word_list}"]
    with TemporaryDirectory() as folder:
        for command in (["combine_tessdata", "-e", model, *parts], ["dawg2wordlist", *parts, "x"]):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return sorted(Path(folder, "x").read_text("utf-8").split())


@cache
def listings(language: str) -> Counter[str]:
    return count_listings(tesseract_entries(recipes()[language].tesseract), ALPHABETS[language])


def count_listings(entries: Iterable[str], alphabet: Alphabet) -> Counter[str]:
    """Each word in a list of Tesseract's, and in how many ways it is an entry by itself."""
    ways: Counter[str] = Counter()
    for entry in entries:
        words = words_of(entry, alphabet)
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
