"""A simulated player who knows everyday words but recalls them imperfectly.

It is a model of a person, and was not fitted to people's games.

- It knows the 20,000 commonest words of the solver's dictionary, and the answer's own.
- With nothing in mind, it calls letters in roughly the language's order of frequency.
- With a share s of a word showing, it thinks of one that fits with chance
  min(1, s / 0.8) ** (2 / strength), the familiar ones first, and calls its commonest untried
  letter.
- Once a word of three letters or more is finished, it may recognise the whole phrase.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from hangman import solver
from hangman.languages import ALPHABETS
from scripts.solver.sources import words_of

VOCABULARY = 20_000
# With this share of a word showing, something that fits always comes to mind.
OBVIOUS_SHARE = 0.8
WORDS_IN_MIND = 8
# A word's pull is 1 / (its rank among the words of its length + this).
RANK_OFFSET = 100
# How far one game's order of letters strays from the language's.
ORDER_NOISE = 0.35
# A finished word of this length gives away the phrase that it is in.
TELLING_LETTERS = 3


@cache
def everyday_words(language: str) -> list[str]:
    """The commonest words of the solver's dictionary, in order. None, without a solver."""
    if not solver.available(language):
        return []
    entries = solver.load(language).dictionary.entries()
    ranked = sorted((-weight, word) for word, weight, trusted in entries if trusted)
    return [word for _, word in ranked[:VOCABULARY]]


def _places(word: str, letter: str) -> tuple[int, ...]:
    return tuple(place for place, cell in enumerate(word) if cell == letter)


class _Shelf:
    """The words of one length, commonest first. A set of them is an integer with a bit each."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._holding: defaultdict[str, int] = defaultdict(int)
        self._placing: defaultdict[tuple[str, tuple[int, ...]], int] = defaultdict(int)

    def add(self, word: str) -> None:
        for letter in set(word):
            self._holding[letter] |= 1 << len(self.words)
            self._placing[letter, _places(word, letter)] |= 1 << len(self.words)
        self.words.append(word)

    def alike(self, word: str, letter: str) -> int:
        """The words that would show the letter just where this one does."""
        if letter not in word:
            return ~self._holding[letter]
        return self._placing[letter, _places(word, letter)]


class _Word:
    """One word of a puzzle in play."""

    def __init__(self, secret: str, shelf: _Shelf) -> None:
        self.secret, self.hidden = secret, len(secret)
        self._shelf, self._fitting = shelf, (1 << len(shelf.words)) - 1

    def show(self, letter: str) -> None:
        self.hidden -= self.secret.count(letter)
        self._fitting &= self._shelf.alike(self.secret, letter)

    def think(self, rng: Random) -> str:
        """A word that fits. The secret is known too, as the least familiar if it is not common."""
        pulls, rest = {}, self._fitting
        while rest and len(pulls) < WORDS_IN_MIND:
            rank = (rest & -rest).bit_length() - 1
            pulls[self._shelf.words[rank]] = 1 / (rank + RANK_OFFSET)
            rest &= rest - 1
        if len(pulls) < WORDS_IN_MIND:
            pulls.setdefault(self.secret, 1 / (len(self._shelf.words) + RANK_OFFSET))
        return rng.choices(list(pulls), list(pulls.values()))[0]


class Player:
    def __init__(self, language: str, strength: float = 1.0) -> None:
        """A greater `strength` recalls a word from fewer letters. Grades are made at 1."""
        if not strength > 0:
            raise ValueError(f"strength must be above 0, not {strength}")
        self._alphabet, self._strength = ALPHABETS[language], strength
        self._shelves: defaultdict[int, _Shelf] = defaultdict(_Shelf)
        for word in everyday_words(language):
            self._shelves[len(word)].add(word)

    def letters(self, answer: str, rng: Random) -> Iterator[str]:
        """The keys called until the whole answer shows, with no limit on lives."""
        secrets = words_of(answer, self._alphabet)
        words = [_Word(secret, self._shelves[len(secret)]) for secret in secrets]
        noisy = {
            key: (rank + 2) * rng.lognormvariate(0, ORDER_NOISE)
            for rank, key in enumerate(self._alphabet.keys)
        }
        untried = sorted(noisy, key=noisy.__getitem__)
        while unfinished := [word for word in words if word.hidden]:
            in_mind = self._in_mind(words, unfinished, rng)
            letter = next((key for key in untried if key in in_mind), untried[0])
            untried.remove(letter)
            for word in unfinished:
                word.show(letter)
            yield letter

    def misses(self, answer: str, rng: Random) -> int:
        keys = self._alphabet.fold(answer)
        return sum(letter not in keys for letter in self.letters(answer, rng))

    def _in_mind(self, words: Sequence[_Word], unfinished: Sequence[_Word], rng: Random) -> str:
        """The whole phrase, a word that fits the fullest one, or nothing."""
        told = any(not word.hidden and len(word.secret) >= TELLING_LETTERS for word in words)
        if told and self._recalls(words, rng):
            return "".join(word.secret for word in words)
        fullest = min(unfinished, key=lambda word: word.hidden / len(word.secret))
        return fullest.think(rng) if self._recalls([fullest], rng) else ""

    def _recalls(self, words: Sequence[_Word], rng: Random) -> bool:
        shown = 1 - sum(word.hidden for word in words) / sum(len(word.secret) for word in words)
        return rng.random() < min(1.0, shown / OBVIOUS_SHARE) ** (2 / self._strength)
