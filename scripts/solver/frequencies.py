"""Estimates each word's share of running text, over all the ways in which it is written."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Set
from statistics import geometric_mean

from hangman.engine.alphabet import Alphabet
from hangman.languages import ALPHABETS
from scripts.solver import generated, sources
from scripts.solver.sources import Recipe

# How often a word as common as a pronoun has an apostrophe after it. Other words seldom have.
PRONOUN_FREQUENCY = 2e-4
APOSTROPHE_SHARE = 0.1


def pooled(language: str, recipe: Recipe, floors: Mapping[str, float]) -> dict[str, float]:
    """A geometric mean of all the recipe's sources. Each adds a word's floor, as it may lack it."""
    says: list[tuple[Mapping[str, float], float]] = [
        (sources.ranked_vocabulary(model), say) for model, say in recipe.ranked_vocabularies.items()
    ]
    says += [(generated.frequencies(m, recipe.openings), say) for m, say in recipe.writers.items()]
    says.append((scored(language, recipe, floors), 1 - sum(say for _, say in says)))
    return {
        word: math.prod((source.get(word, 0) + floor) ** say for source, say in says)
        for word, floor in floors.items()
    }


def scored(language: str, recipe: Recipe, words: Collection[str]) -> dict[str, float]:
    """By the scored vocabularies alone."""
    entries = {*sources.tesseract_entries(recipe.tesseract)}
    listings = sources.listings(language)
    entries |= {word for word in words if not listings[word]}
    estimates = [
        _estimate(entries, sources.scored_vocabulary(model), ALPHABETS[language])
        for model in recipe.scored_vocabularies
    ]
    # Each vocabulary serves other languages too, and overrates their words. The geometric mean
    # believes only what they agree on.
    return {word: geometric_mean(each[word] for each in estimates) for word in words}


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
