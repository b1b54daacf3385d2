"""Hangman for Discord and the terminal."""

__version__ = "1.0.0"
