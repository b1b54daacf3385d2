"""One use case a function: load, ask the mode, store, and return what may be shown."""
