"""Plays a guesser against a secret under the classic rules, for measuring."""

from collections.abc import Callable, Set
from time import thread_time
from typing import NamedTuple, TypeAlias

from hangman.solver import Guess, mask_of

LIVES = 6

Guesser: TypeAlias = Callable[[str, Set[str]], Guess]


class Move(NamedTuple):
    mask: str
    tried: frozenset[str]
    guess: Guess
    seconds: float


class Game(NamedTuple):
    secret: str
    moves: list[Move]
    misses: int

    @property
    def won(self) -> bool:
        return self.misses < LIVES


def play(guesser: Guesser, secret: str) -> Game:
    moves: list[Move] = []
    tried: frozenset[str] = frozenset()
    misses = 0
    while misses < LIVES and (mask := mask_of(secret, tried)) != secret:
        start = thread_time()
        guess = guesser(mask, tried)
        moves.append(Move(mask, tried, guess, thread_time() - start))
        tried |= {guess.letter}
        misses += guess.letter not in secret
    return Game(secret, moves, misses)
