"""Gathers a language's words, and weighs each by how likely a player is to choose it."""

from collections.abc import Mapping
from typing import NamedTuple

from hangman.languages import ALPHABETS
from scripts.solver import corpus, frequencies, sources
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
    """A word that other languages list too is probably foreign, and owes them its frequency."""
    ours = {*sources.bundled_words(language), *ALPHABETS[language].keys}
    listings = {**sources.listings(language), **dict.fromkeys(ours, MOST_LISTINGS)}
    others = [sources.listings(other) for other in sources.recipes() if other != language]
    standings = {
        word: (1 + min(ways, MOST_LISTINGS)) ** LISTINGS_POWER
        / (1 + sum(word in other for other in others))
        for word, ways in listings.items()
    }
    # A power under one keeps rare words in play: some players choose a word because it is rare.
    weights = {
        word: standings[word] * (1 + (frequency / recipe.rare) ** recipe.frequency_power)
        for word, frequency in frequencies.scored(language, recipe, standings).items()
    }
    entries = sources.tesseract_entries(recipe.tesseract)
    no_acronyms = (entry for entry in entries if not entry.isupper())
    trusted = ours.union(*(sources.words_of(entry, ALPHABETS[language]) for entry in no_acronyms))
    return Words(weights, trusted, dict.fromkeys(standings, 1.0))
