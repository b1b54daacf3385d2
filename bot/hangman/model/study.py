"""What a member studies. It is their own, and belongs to no server."""

from typing import NamedTuple
from zlib import crc32

from hangman.engine.puzzle import Puzzle

_OWN = "own"


class Deck(NamedTuple):
    """A list or pack whose words have been copied into a member's study."""

    key: str
    title: str
    language: str
    revision: int = 0
    """Of the pack when it was copied. 0 for a bundled pack, or if no copy has been completed."""
    has_more: bool = False
    """The pack has words that have not been copied yet."""
    chosen_by: int = 0
    """The action that last chose it. New words come from the latest first."""

    @property
    def is_own(self) -> bool:
        return self.key.startswith(f"{_OWN}:")

    @property
    def number(self) -> int:
        return deck_number(self.key)


class Word(NamedTuple):
    deck: str
    puzzle: Puzzle
    due_at: int | None
    """None for a new word."""
    reviews: int


class Scope(NamedTuple):
    """The part of a member's words that is being studied. With neither field, it is all."""

    deck: str | None = None
    language: str | None = None

    def holds(self, deck: str, language: str) -> bool:
        return self.deck in (None, deck) and self.language in (None, language)


def deck_number(key: str) -> int:
    """Stands for a key where that might not fit, as in a button's id."""
    return crc32(key.encode())


def own_deck_key(name: str) -> str:
    return f"{_OWN}:{name.casefold()}"


def shared_deck_key(title: str, language: str) -> str:
    """By its title, so that an assignment's words land in the deck of the pack they came from."""
    return f"{language}:{title.casefold()}"
