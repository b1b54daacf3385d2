"""Each numbered script is one migration. A module of the same number then converts the data."""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

import msgspec

if "orjson" not in sys.modules and find_spec("orjson") is None:
    # A released migration is never edited, and this one imports orjson, which Python 3.15 lacks.
    _stand_in = sys.modules["orjson"] = ModuleType("orjson")
    vars(_stand_in).update(loads=msgspec.json.decode, dumps=msgspec.json.encode)
    import_module(f"{__name__}.convert_002")
    del sys.modules["orjson"]
