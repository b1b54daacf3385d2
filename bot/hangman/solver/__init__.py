"""The bot as a guesser of words and phrases. See docs/words.md."""

from hangman.solver.letters import mask_of, spelled
from hangman.solver.loading import available, load
from hangman.solver.solver import Guess, Solver

__all__ = ["Guess", "Solver", "available", "load", "mask_of", "spelled"]
