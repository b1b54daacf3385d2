"""The plain game: one puzzle, which anyone in the channel may guess at."""
