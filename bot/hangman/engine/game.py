"""A game as an immutable value, and every way it can change."""

import math
import unicodedata
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from hangman.engine.alphabet import Alphabet
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.rules import Rules
from hangman.engine.text import split_cells, tidy

NOBODY = 0
"""Stands in for a player who asked to be forgotten."""
QUIET_SECONDS = 60
_MAX_GUESS_LENGTH = 400
_ERASED_GUESS = "???"


class Status(StrEnum):
    LIVE = "live"
    WON = "won"
    LOST = "lost"
    CONCEDED = "conceded"
    """Stopped by its starter: a loss for those who guessed."""
    CANCELLED = "cancelled"
    """Stopped with no result."""


class Move(NamedTuple):
    """A counted guess."""

    player: int
    guess: str
    """One key, or the letters of a whole answer with a space between words."""
    found: int
    """How many different letters it found; 0 is a miss."""
    at: int
    hinted: bool

    @property
    def is_letter(self) -> bool:
        return len(self.guess) == 1


class Game(NamedTuple):
    puzzle: Puzzle
    rules: Rules
    starter: int
    solo: bool = False
    hosted: bool = False
    """The starter chose the answer."""
    status: Status = Status.LIVE
    hinted: bool = False
    moves: tuple[Move, ...] = ()
    repeats: tuple[tuple[str, int], ...] = ()

    @property
    def over(self) -> bool:
        return self.status is not Status.LIVE

    @property
    def misses(self) -> int:
        return sum([not move.found for move in self.moves])

    @property
    def players(self) -> list[int]:
        """Everyone who made a counted guess, in order of their first."""
        return [player for player in dict.fromkeys(m.player for m in self.moves) if player]

    @property
    def tries(self) -> Counter[str]:
        """How often each guess was tried, repeats included."""
        return Counter(move.guess for move in self.moves) + Counter(dict(self.repeats))


def guess(game: Game, player: int, text: str, now: int) -> tuple[Game, Refusal | None]:
    """Play a letter or the whole answer.

    A repeat changes only the table of tries, and comes back with what to tell the player.
    """
    check_may_guess(game, player)
    alphabet = game.puzzle.alphabet
    letters = alphabet.fold(game.puzzle.answer)
    attempt = _read_guess(text, alphabet)
    if len(attempt) > 1:
        _check_length(text, game.puzzle)

    earlier = next((m for m in game.moves if _same_letters(m.guess, attempt)), None)
    if earlier:
        repeats = Counter(dict(game.repeats)) + Counter([earlier.guess])
        told = Refusal("guess.repeat") if earlier.is_letter else Refusal("guess.repeat_answer")
        return game._replace(repeats=tuple(repeats.items())), told
    _check_miss_cap(game, player, now)

    hidden = set(letters).difference([move.guess for move in game.moves])
    if len(attempt) == 1:
        found = int(attempt in hidden)
    else:
        found = len(hidden) if _same_letters(attempt, letters) else 0
    game = game._replace(moves=(*game.moves, Move(player, attempt, found, now, game.hinted)))
    if found and (len(attempt) > 1 or _all_revealed(game)):
        return game._replace(status=Status.WON), None
    if not found and game.misses >= game.rules.lives:
        return game._replace(status=Status.LOST), None
    return game, None


def check_may_guess(game: Game, player: int) -> None:
    _check_may_act(game, player)
    if game.hosted and player == game.starter:
        raise Refusal("guess.host")


def take_hint(game: Game, player: int) -> Game:
    _check_may_act(game, player)
    if not game.puzzle.clue:
        raise Refusal("hint.none")
    return game._replace(hinted=True)


def stop(game: Game, player: int, *, may_cancel: bool) -> Game:
    """End a game early. Its starter concedes, even one who could have cancelled it."""
    if player == game.starter:
        return game._replace(status=Status.CONCEDED)
    if not may_cancel:
        raise Refusal("stop.not_yours")
    return game._replace(status=Status.CANCELLED)


def forget(game: Game, player: int) -> Game:
    """The same game with no trace of one player, or of the words that they typed."""
    typed = {move.guess for move in game.moves if move.player == player and not move.is_letter}
    return game._replace(
        starter=NOBODY if game.starter == player else game.starter,
        moves=tuple(
            move._replace(player=NOBODY, guess=move.guess if move.is_letter else _ERASED_GUESS)
            if move.player == player
            else move
            for move in game.moves
        ),
        repeats=tuple(repeat for repeat in game.repeats if repeat[0] not in typed),
    )


def _check_may_act(game: Game, player: int) -> None:
    if game.over:
        raise Refusal("game.over", answer=game.puzzle.answer)
    if game.solo and player != game.starter:
        raise Refusal("guess.solo")


def _read_guess(text: str, alphabet: Alphabet) -> str:
    if len(text) == 1 and text in alphabet.keys:
        return text
    if len(text) > _MAX_GUESS_LENGTH:
        raise Refusal("guess.junk")
    text = tidy(text)
    if foreign := alphabet.foreign_letter(text):
        raise Refusal("guess.foreign_letter", letter=foreign)
    cells = split_cells(text)
    letters = [keys for cell in cells if (keys := alphabet.fold(cell))]
    if len(letters) > 1:
        return " ".join(filter(None, map(alphabet.fold, text.split())))
    # Phones add a full stop or quotes to a lone letter; a digit or an emoji is no such slip.
    extras = [cell[0] for cell in cells if not alphabet.fold(cell)]
    if not letters or any(unicodedata.category(char)[0] not in "PZ" for char in extras):
        raise Refusal("guess.junk")
    return letters[0][0]


def _same_letters(one: str, other: str) -> bool:
    if len(one) == 1 or len(other) == 1:
        return one == other
    # Case folding makes STRASSE equal Straße.
    return one.replace(" ", "").casefold() == other.replace(" ", "").casefold()


def _check_length(text: str, puzzle: Puzzle) -> None:
    """A whole answer must fill the blanks exactly, unless it is the answer spelled out."""
    alphabet, text = puzzle.alphabet, tidy(text)
    given, blanks = (
        sum(bool(alphabet.fold(cell)) for cell in split_cells(words))
        for words in (text, puzzle.answer)
    )
    if given != blanks and not _same_letters(alphabet.fold(text), alphabet.fold(puzzle.answer)):
        raise Refusal("guess.wrong_length", count=blanks, given=given)


def _check_miss_cap(game: Game, player: int, now: int) -> None:
    if not game.rules.miss_cap:
        return
    others_last = max([move.at for move in game.moves if move.player != player], default=-math.inf)
    wait = others_last + QUIET_SECONDS - now
    own_misses = sum([not move.found for move in game.moves if move.player == player])
    if wait > 0 and own_misses >= game.rules.lives // 2:
        raise Refusal("guess.capped", count=int(wait))


def _all_revealed(game: Game) -> bool:
    tried = {move.guess for move in game.moves}
    keys = map(game.puzzle.alphabet.fold, split_cells(game.puzzle.answer))
    return all(not tried.isdisjoint(revealing) for revealing in keys if revealing)
