"""One use case a function: load, apply the engine, store, and return what may be shown."""
