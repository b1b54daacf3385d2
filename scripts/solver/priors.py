"""Gathers a language's words, and weighs each by how likely a player is to choose it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hangman.languages import ALPHABETS
from hangman.solver.letters import APOSTROPHE, spelled
from scripts.solver import corpus, frequencies, sources, word_pairs
from scripts.solver.sources import Recipe

LONGEST_WORD = 30
# Tesseract lists a common word in lower case, capitalised and in capitals.
MOST_LISTINGS = 3


class Kind(NamedTuple):
    weight: float  # however rare a word is, as some players choose a word because it is rare
    floor: float  # the frequency that is presumed where a source lacks the word


# Where SCOWL says what kind a word is.
ORDINARY = Kind(weight=1, floor=5e-7)
NAME_OR_VARIANT = Kind(weight=0.1, floor=4e-7)
WEB = Kind(weight=0.04, floor=2e-7)
OBSCURE = Kind(weight=0.02, floor=1e-7)
LEVEL_FLOORS = {10: 1e-6, 20: 7e-7}
# Each listing that a word lacks divides its frequency, which marks down fragments such as "mult".
LISTING_FACTOR = 1.8
COMMON_CONTRACTION_LEVEL = 40
# SCOWL's last level is the largest and the least like words that people choose.
LEVEL_TRAINING_WEIGHTS = {95: 0.7}
WEB_TRAINING_WEIGHT = 0.3

# Elsewhere, the listings say it.
LISTINGS_POWER = 3
PAIRS_POWER = 0.7
PAIRS_FOREIGN_POWER = 0.5
# Whose words stray into other languages' lists. Fixed, so that a new language changes no other's.
LENDING_LANGUAGES = ("de", "en", "es", "fr", "it", "pt", "ru", "tr")


class Words(NamedTuple):
    weights: dict[str, float]
    trusted: set[str]
    """Those that count as real words in a ranked challenge."""
    training: dict[str, float]
    """What the spelling model learns from, and how much each word counts."""


def gather(language: str) -> Words:
    recipe = sources.recipes()[language]
    weights, trusted, training = (_by_scowl if recipe.scowl else _by_listings)(language, recipe)
    playable = {word: weight for word, weight in weights.items() if len(word) <= LONGEST_WORD}
    return Words(playable, trusted, training)


def with_apostrophes(language: str, recipe: Recipe) -> Words:
    """The words that hold an apostrophe, whole. So few fit a mask that listings weigh them well."""
    alphabet = ALPHABETS[language]
    answers = (answer for pack in sources.bundled_answers(language).values() for answer in pack)
    ways = Counter(
        word
        for text in (*sources.tesseract_entries(recipe.tesseract), *answers)
        if not alphabet.foreign_letter(text)
        for word in spelled(text, alphabet).split()
        if APOSTROPHE in word
    )
    weights = {word: float(_standing(count) ** LISTINGS_POWER) for word, count in ways.items()}
    return Words(weights, trusted=set(), training={})


def _by_scowl(language: str, recipe: Recipe) -> Words:
    split, listings = corpus.split(), sources.listings(language)
    held_out = corpus.all_base_forms([*split.test, *split.tuning])
    ours = sources.bundled_words(language)
    kinds = dict.fromkeys(corpus.obscure_words(), OBSCURE) | dict.fromkeys(listings, WEB)
    kinds |= dict.fromkeys(ours, NAME_OR_VARIANT)
    kinds = {word: kinds[word] for word in kinds if held_out.isdisjoint(corpus.base_forms(word))}
    ordinary = corpus.scowl_words(corpus.AMERICAN, corpus.DICTIONARY_LEVEL)
    for word, level in split.dictionary.items():
        kind = ORDINARY if word in ordinary else NAME_OR_VARIANT
        kinds[word] = kind._replace(floor=LEVEL_FLOORS.get(level, kind.floor))
    # SCOWL's levels for contractions are cautious, but I'm and we've are as common as any word.
    for entry in corpus.scowl_entries(corpus.CONTRACTIONS, COMMON_CONTRACTION_LEVEL):
        for half in sources.words_of(entry, ALPHABETS[language]):
            kinds[half] = ORDINARY._replace(floor=max(LEVEL_FLOORS.values()))
    weights = {}
    floors = {word: kind.floor for word, kind in kinds.items()}
    for word, frequency in frequencies.pooled(language, recipe, floors).items():
        marked_down = frequency / LISTING_FACTOR ** max(0, MOST_LISTINGS - listings[word])
        weights[word] = kinds[word].weight + (marked_down / recipe.rare) ** recipe.frequency_power
    training = {word: WEB_TRAINING_WEIGHT for word, kind in kinds.items() if kind != OBSCURE}
    return Words(weights, {*split.dictionary, *ours}, training | training_weights(split.training))


def training_weights(levels: Mapping[str, int]) -> dict[str, float]:
    return {word: LEVEL_TRAINING_WEIGHTS.get(level, 1.0) for word, level in levels.items()}


def _by_listings(language: str, recipe: Recipe) -> Words:
    alphabet = ALPHABETS[language]
    ours = {*sources.bundled_words(language), *alphabet.keys}
    listings = {**sources.listings(language), **dict.fromkeys(ours, MOST_LISTINGS)}
    weigh = _weights_by_pairs if recipe.pairs_sha256 else _weights_by_frequency
    entries = sources.tesseract_entries(recipe.tesseract)
    no_acronyms = (entry for entry in entries if not entry.isupper())
    trusted = ours.union(*(sources.words_of(entry, alphabet) for entry in no_acronyms))
    return Words(weigh(language, recipe, listings), trusted, dict.fromkeys(listings, 1.0))


def _foreign_listings(language: str, words: Iterable[str]) -> dict[str, int]:
    """How many other languages list each word. Such a word owes them some of its frequency."""
    others = [sources.listings(other) for other in LENDING_LANGUAGES if other != language]
    return {word: sum(word in other for other in others) for word in words}


def _standing(ways: int) -> int:
    return 1 + min(ways, MOST_LISTINGS)


def _weights_by_frequency(
    language: str, recipe: Recipe, listings: Mapping[str, int]
) -> dict[str, float]:
    foreign = _foreign_listings(language, listings)
    # A power under one keeps rare words in play: some players choose a word because it is rare.
    return {
        word: _standing(listings[word]) ** LISTINGS_POWER
        / (1 + foreign[word])
        * (1 + (frequency / recipe.rare) ** recipe.frequency_power)
        for word, frequency in frequencies.scored(language, recipe, listings).items()
    }


def _weights_by_pairs(
    language: str, recipe: Recipe, listings: Mapping[str, int]
) -> dict[str, float]:
    """A vocabulary cuts inflected words into pieces and misjudges them, so pairs count for more."""
    older = word_pairs.read(recipe, ALPHABETS[language])
    words = {*listings, *(word for word in older.listings if len(word) <= recipe.longest_added)}
    foreign = _foreign_listings(language, words)
    return {
        word: (_standing(listings.get(word, 0)) * _standing(older.listings[word]))
        ** (LISTINGS_POWER / 2)
        * (1 + older.pairs.get(word, 0)) ** PAIRS_POWER
        / (1 + foreign[word]) ** PAIRS_FOREIGN_POWER
        * (1 + (frequency / recipe.rare) ** recipe.frequency_power)
        for word, frequency in frequencies.scored(language, recipe, words).items()
    }
