"""A private run on one pool of lives, through puzzles that get harder."""
