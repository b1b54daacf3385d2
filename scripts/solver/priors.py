"""Gathers a language's words, and weighs each by how likely a player is to choose it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Set
from statistics import geometric_mean
from typing import NamedTuple

from hangman.engine.alphabet import Alphabet
from hangman.languages import ALPHABETS
from scripts.solver import corpus, sources
from scripts.solver.sources import Recipe

LONGEST_WORD = 30

# Where SCOWL says how common a word is.
ORDINARY_STANDING = 10
NAME_OR_VARIANT_STANDING = 3
WEB_STANDING = 2
LEVEL_FACTORS = {10: 4, 20: 2}
COMMON_CONTRACTION_LEVEL = 40
# SCOWL's last level is the largest and the least like words that people choose.
LEVEL_TRAINING_WEIGHTS = {95: 0.7}

# Elsewhere: Tesseract lists a common word in lower case, capitalised and in capitals.
MOST_LISTINGS = 3
LISTINGS_POWER = 3

# How often a word as common as a pronoun has an apostrophe after it. Other words seldom have.
PRONOUN_FREQUENCY = 2e-4
APOSTROPHE_SHARE = 0.1
# Zipf's law, scaled so that a ranked vocabulary has less say than the scored ones.
ZIPF_SHARE, ZIPF_OFFSET, ZIPF_POWER = 0.03, 30, 1.2


class Words(NamedTuple):
    weights: dict[str, float]
    trusted: set[str]
    """Those that count as real words in a ranked challenge."""
    training: dict[str, float]
    """What the spelling model learns from, and how much each word counts."""


def gather(language: str) -> Words:
    recipe = sources.recipes()[language]
    standings, trusted, training = (_by_scowl if recipe.scowl else _by_listings)(language)
    frequencies = _frequencies(language, recipe, standings)
    # A power under one keeps rare words in play: some players choose a word because it is rare.
    weights = {
        word: standing * (1 + (frequencies[word] / recipe.rare) ** recipe.frequency_power)
        for word, standing in standings.items()
        if len(word) <= LONGEST_WORD
    }
    return Words(weights, trusted, training)


def _by_scowl(language: str) -> Words:
    split = corpus.split()
    held_out = corpus.all_base_forms([*split.test, *split.tuning])
    ours = sources.bundled_words(language)
    standings: dict[str, float] = {
        word: NAME_OR_VARIANT_STANDING if word in ours else WEB_STANDING
        for word in {*sources.listings(language), *ours}
        if held_out.isdisjoint(corpus.base_forms(word))
    }
    ordinary = corpus.scowl_words(corpus.AMERICAN, corpus.DICTIONARY_LEVEL)
    for word, level in split.dictionary.items():
        standing = ORDINARY_STANDING if word in ordinary else NAME_OR_VARIANT_STANDING
        standings[word] = standing * LEVEL_FACTORS.get(level, 1)
    # SCOWL's levels for contractions are cautious, but I'm and we've are as common as any word.
    for entry in corpus.scowl_entries(corpus.CONTRACTIONS, COMMON_CONTRACTION_LEVEL):
        for half in sources.words_of(entry, ALPHABETS[language]):
            standings[half] = ORDINARY_STANDING * max(LEVEL_FACTORS.values())
    training = dict.fromkeys(standings, 1.0) | training_weights(split.training)
    return Words(standings, {*split.dictionary, *ours}, training)


def training_weights(levels: Mapping[str, int]) -> dict[str, float]:
    return {word: LEVEL_TRAINING_WEIGHTS.get(level, 1.0) for word, level in levels.items()}


def _by_listings(language: str) -> Words:
    """A word that other languages list too is probably foreign, and owes them its frequency."""
    ours = {*sources.bundled_words(language), *ALPHABETS[language].keys}
    listings = {**sources.listings(language), **dict.fromkeys(ours, MOST_LISTINGS)}
    others = [sources.listings(other) for other in sources.recipes() if other != language]
    standings = {
        word: (1 + min(ways, MOST_LISTINGS)) ** LISTINGS_POWER
        / (1 + sum(word in other for other in others))
        for word, ways in listings.items()
    }
    entries = sources.tesseract_entries(sources.recipes()[language].tesseract)
    no_acronyms = (entry for entry in entries if not entry.isupper())
    trusted = ours.union(*(sources.words_of(entry, ALPHABETS[language]) for entry in no_acronyms))
    return Words(standings, trusted, dict.fromkeys(standings, 1.0))


def _frequencies(language: str, recipe: Recipe, words: Iterable[str]) -> dict[str, float]:
    """Each word's share of running text, over all the ways in which it is written."""
    entries = {*sources.tesseract_entries(recipe.tesseract)}
    listings = sources.listings(language)
    entries |= {word for word in words if not listings[word]}
    estimates = [
        _estimate(entries, sources.scored_vocabulary(model), ALPHABETS[language])
        for model in recipe.scored_vocabularies
    ]
    # Each vocabulary serves other languages too, and overrates their words. The geometric mean
    # believes only what they agree on.
    frequencies = {word: geometric_mean(each[word] for each in estimates) for word in words}
    if recipe.ranked_vocabulary:
        for word, rank in sources.ranked_vocabulary(recipe.ranked_vocabulary).items():
            if word in frequencies:
                frequencies[word] += ZIPF_SHARE / (rank + ZIPF_OFFSET) ** ZIPF_POWER
    return frequencies


def _estimate(
    entries: Set[str], frequency_of: Callable[[str], float], alphabet: Alphabet
) -> Counter[str]:
    """Scored piece by piece, don't and l'eau would seem rare, so they go by their first half."""
    endings: defaultdict[str, list[str]] = defaultdict(list)
    for entry in sorted(entries):
        head, *ending = entry.split("'", 1)
        endings[head] += ending
    estimate = Counter[str]()
    for head, its_endings in endings.items():
        frequency = frequency_of(head) if head else 0.0
        estimate.update(dict.fromkeys(sources.words_of(head, alphabet), frequency))
        for ending in its_endings if frequency > PRONOUN_FREQUENCY else ():
            share = APOSTROPHE_SHARE * frequency / len(its_endings)
            estimate.update(dict.fromkeys(sources.words_of(ending, alphabet), share))
    return estimate
