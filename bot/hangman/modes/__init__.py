"""The ways to play, one folder each. Importing this package registers them all.

A folder has `rules.py`, and `state.py` and `look.py` if it needs them.
"""

import pkgutil
from importlib import import_module

for module in pkgutil.walk_packages(__path__, f"{__name__}."):
    if module.name.endswith((".rules", ".look")):
        import_module(module.name)
