"""The games that the clock deals, one after another, in a channel that runs itself."""
