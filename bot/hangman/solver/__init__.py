"""The bot as a guesser of English words and phrases. See docs/solver.md."""

from hangman.solver.letters import mask_of
from hangman.solver.loading import load
from hangman.solver.solver import Guess, Solver

__all__ = ["Guess", "Solver", "load", "mask_of"]
