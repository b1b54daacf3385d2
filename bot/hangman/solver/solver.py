"""Chooses letters from a mask and the letters tried, and so cannot see the secret."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hangman.solver.letters import APOSTROPHE, HIDDEN, Floats, likeliest

if TYPE_CHECKING:
    from hangman.solver.dictionary import Dictionary, Matches
    from hangman.solver.spelling import SpellingModel

# Before any letter is tried, the chance that a word is not in the dictionary.
UNKNOWN_WORD_PRIOR = 0.05
# The same chance as `guess` takes it, after 0, 1, 2... misses. A listed word seldom needs every
# life, so the early ones are better spent guarding against an unlisted word.
CAUTION = (0.5, 0.5, 0.5, 0.4, 0.2, UNKNOWN_WORD_PRIOR)
# The spelling model's time grows with blanks times spellings, so long puzzles get fewer spellings.
MAX_SPELLINGS = 2000
FILLED_BLANKS_PER_MOVE = 8000
# While more words than this fit, the spelling model would cost a millisecond and change little.
FEW_CANDIDATES = 300


@dataclass(frozen=True)
class Guess:
    letter: str
    candidates: int  # dictionary words that still fit, summed over the unfinished words


class Solver:
    """Keeps nothing about a game, so any number of threads may share one.

    A mask has the language's keys for revealed letters, `_` for hidden ones, apostrophes, and a
    space between words; anything else is a ValueError. `tried` holds hits and misses alike.
    """

    def __init__(
        self,
        dictionary: Dictionary,
        spelling: SpellingModel,
        book: Mapping[tuple[str, str], str],
        one_letter_words: str,
        apostrophe_words: Dictionary | None = None,
    ) -> None:
        """`book` maps a mask and its sorted misses to a better letter than the likeliest.

        `apostrophe_words` has the apostrophe as a last key. Where none of them fits, the parts on
        each side of an apostrophe are guessed as separate words.
        """
        self.dictionary = dictionary
        self._keys = dictionary.keys
        self._spelling = spelling
        self._book = book
        self._apostrophe_words = apostrophe_words
        self.one_letter_words = frozenset(one_letter_words)
        self._unlisted_by_length: dict[int, float] = {}

    def knows(self, word: str) -> bool:
        """Whether one word, spelled in keys, is in the dictionary and trusted to be real."""
        return self.dictionary.trusts(word)

    def guess(self, mask: str, tried: Set[str]) -> Guess:
        """The letter to try next."""
        patterns, whole, tried = self._parse(mask, tried)
        if len(tried) == len(self._keys):
            raise ValueError("every letter has been tried")
        matches = [self.dictionary.matches(pattern, tried) for pattern in patterns]
        candidates = sum(match.words for match in [*matches, *whole])
        if letter := self._book.get((mask, "".join(sorted(tried.difference(mask))))):
            return Guess(letter, candidates)
        spellings = _affordable_spellings(patterns)
        caution = CAUTION[min(len(tried.difference(mask)), len(CAUTION) - 1)]
        by_pattern = (
            match.chances
            if match.words > FEW_CANDIDATES
            else self._blend(match, pattern, tried, spellings, caution)
            for pattern, match in zip(patterns, matches, strict=True)
        )
        chances = self._in_any([*by_pattern, *(self._hedged(match, tried) for match in whole)])
        return Guess(likeliest(self._keys, chances, tried), candidates)

    def chances(self, mask: str, tried: Set[str]) -> dict[str, float]:
        """For each untried letter, the probability that it is in the puzzle.

        It always allows for words outside the dictionary, so that no possible letter is called
        impossible. `guess` plays to win, which is not always the likeliest letter.
        """
        patterns, whole, tried = self._parse(mask, tried)
        if len(tried) == len(self._keys):
            return {}
        spellings = _affordable_spellings(patterns)
        by_pattern = (
            self._blend(
                self.dictionary.matches(pattern, tried),
                pattern,
                tried,
                spellings,
                UNKNOWN_WORD_PRIOR,
            )
            for pattern in patterns
        )
        chances = self._in_any([*by_pattern, *(self._hedged(match, tried) for match in whole)])
        by_key = zip(self._keys, chances, strict=True)
        return {letter: min(1.0, chance) for letter, chance in by_key if letter not in tried}

    def _blend(
        self, match: Matches, pattern: str, tried: Set[str], spellings: int, prior: float
    ) -> Floats:
        """Weigh the dictionary against the spelling model by how well each explains the pattern."""
        estimate = self._spelling.estimate(pattern, tried, spellings, match.letters)
        if not match.words:
            return estimate.chances
        if not estimate.likelihood:
            return match.chances
        known = (1 - prior) * match.likelihood
        unknown = prior * estimate.likelihood / self._unlisted(len(pattern))
        return (known * match.chances + unknown * estimate.chances) / (known + unknown)

    def _hedged(self, whole: Matches, tried: Set[str]) -> Floats:
        """The keys' chances in a word with an apostrophe, which the spelling model cannot spell."""
        unlisted = UNKNOWN_WORD_PRIOR / (len(self._keys) - len(tried))
        return (1 - UNKNOWN_WORD_PRIOR) * whole.chances[:-1] + unlisted

    def _unlisted(self, length: int) -> float:
        """The spelling model's probability of an unlisted word of this length."""
        if length not in self._unlisted_by_length:
            blank, nothing = HIDDEN * length, frozenset[str]()
            listed = self.dictionary.matches(blank, nothing).letters
            estimate = self._spelling.estimate(blank, nothing, MAX_SPELLINGS, listed)
            self._unlisted_by_length[length] = estimate.likelihood
        return self._unlisted_by_length[length]

    def _parse(self, mask: str, tried: Set[str]) -> tuple[list[str], list[Matches], set[str]]:
        """The unfinished words, the matches of those kept whole, and the keys tried or showing."""
        if stray := set(mask).difference(self._keys, HIDDEN, APOSTROPHE, " "):
            raise ValueError(
                f"a mask holds keys, underscores, apostrophes and spaces, not {min(stray)!r}"
            )
        keys_tried = {*tried, *mask}.intersection(self._keys)
        patterns, whole = [], []
        for word in mask.split():
            if self._apostrophe_words and APOSTROPHE in word and HIDDEN in word:
                match = self._apostrophe_words.matches(word, {*keys_tried, APOSTROPHE})
                if match.words:
                    whole.append(match)
                    continue
            patterns += [part for part in word.split(APOSTROPHE) if HIDDEN in part]
        return patterns, whole, keys_tried

    def _in_any(self, chances_by_word: Iterable[Floats]) -> list[float]:
        """Each key's chance of being in at least one word, taking the words as independent."""
        words = iter(chances_by_word)
        combined = next(words, None)
        if combined is None:
            return [0.0] * len(self._keys)
        for chances in words:
            combined = 1 - (1 - combined) * (1 - chances)
        return list(combined.tolist())


def _affordable_spellings(patterns: Iterable[str]) -> int:
    blanks = "".join(patterns).count(HIDDEN)
    return min(MAX_SPELLINGS, 1 + FILLED_BLANKS_PER_MOVE // max(blanks, 1))
