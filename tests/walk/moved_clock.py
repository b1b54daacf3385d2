"""Imported once, before anything else, by the process from which the soak forks each bot.

It moves their clocks by CLOCK_MOVED_BY seconds.
"""

import os
import time

_real_time = time.time
time.time = lambda: _real_time() + float(os.environ.get("CLOCK_MOVED_BY", 0))
