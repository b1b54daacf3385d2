"""Run once by the process from which the soak forks each bot, so that a start costs little.

It loads the code and the word data, which no kill can affect. Everything else is done by each bot:
the settings, the database and its recovery, and logging in. CLOCK_MOVED_BY moves a bot's clock.
"""

import os
import pkgutil
import time
from importlib import import_module

_MODULES = ("tests.walk.walk", "tests.support.forking", "tests.support.storage", "uvloop")
_real_time = time.time


def _prepare():
    # First, since the bot's modules keep hold of the function.
    time.time = lambda: _real_time() + float(os.environ.get("CLOCK_MOVED_BY", 0))
    for module in (*_MODULES, "hangman.cli.run", "hangman.hosting.process"):
        import_module(module)

    from hangman import solver
    from hangman.languages import LANGUAGES
    from hangman.model import calendar
    from hangman.words import bundled, screening
    from hangman.words.puzzles import make_puzzle
    from hangman_cogs import components

    calendar.find_zones("Auckland")
    make_puzzle("jazz", "en")
    for language in LANGUAGES:
        bundled.puzzles(language)
        screening.offensive(language)
    solver.load("en")
    for module in pkgutil.iter_modules(components.__path__):
        import_module(f"{components.__name__}.{module.name}")


_prepare()
