"""Run once by the process from which each bot is forked: what would be the same in them all."""

import gc
import pkgutil
from importlib import import_module

from hangman.languages import LANGUAGES
from hangman.render.catalogue import catalogue
from hangman.words.puzzles import make_puzzle
from hangman_cogs import components

for module in pkgutil.iter_modules(components.__path__):
    import_module(f"{components.__name__}.{module.name}")
for language in LANGUAGES:
    catalogue(language)
make_puzzle("jazz", "en")
gc.freeze()  # or each child's collector would touch, and so copy, all of it
