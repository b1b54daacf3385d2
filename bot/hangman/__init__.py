"""Hangman for Discord and the terminal."""

__version__ = "1.1.0"
