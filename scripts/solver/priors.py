"""Weighs each dictionary word by how likely a player is to choose it."""

import re
from collections import defaultdict
from collections.abc import Mapping

from scripts.solver.corpus import AMERICAN, DICTIONARY_LEVEL, PARTS_OF_SPEECH, WORDNET, scowl_words

ORDINARY_WEIGHT = 10
NAME_OR_VARIANT_WEIGHT = 3
LEVEL_FACTORS = {10: 4, 20: 2}
# Definitions are further from everyday English than example sentences and tagged text are.
DEFINITION_WEIGHT = 0.15
# A power under one keeps rare words in play: some players choose a word because it is rare.
USAGE_POWER = 0.8
USAGE_WEIGHT = 3


def wordnet_usage() -> defaultdict[str, float]:
    """How often each word occurs in WordNet's examples, definitions and sense-tagged corpus."""
    usage: defaultdict[str, float] = defaultdict(float)
    for part in PARTS_OF_SPEECH:
        for line in (WORDNET / f"data.{part}").read_text(encoding="utf-8").splitlines():
            gloss = line.partition("|")[2].lower()
            for quotes_before, passage in enumerate(gloss.split('"')):
                for word in re.findall("[a-z]+", passage):
                    usage[word] += 1 if quotes_before % 2 else DEFINITION_WEIGHT
    for line in (WORDNET / "cntlist.rev").read_text(encoding="utf-8").splitlines():
        sense, _, count = line.split()
        usage[sense.partition("%")[0]] += int(count)
    return usage


def weights(levels: Mapping[str, int]) -> dict[str, int]:
    usage = wordnet_usage()
    ordinary = scowl_words(AMERICAN, DICTIONARY_LEVEL)
    return {
        word: LEVEL_FACTORS.get(level, 1)
        * (ORDINARY_WEIGHT if word in ordinary else NAME_OR_VARIANT_WEIGHT)
        + round(USAGE_WEIGHT * usage[word] ** USAGE_POWER)
        for word, level in levels.items()
    }
