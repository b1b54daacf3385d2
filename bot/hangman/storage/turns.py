"""Taking turns by key, so that one busy server or channel holds one place in a queue."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary


class Turns:
    """A lock for each key, kept only while it is wanted. The key None never waits."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def of(self, key: int | None) -> AbstractAsyncContextManager[None]:
        return nullcontext() if key is None else self._locks.setdefault(key, asyncio.Lock())
