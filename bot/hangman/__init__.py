"""Hangman for Discord and the terminal."""

__version__ = "1.2.0"
