"""A game as an immutable value, and every way it can change."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from hangman.engine.attempts import Attempt, check_possible, read_attempt
from hangman.engine.puzzle import Puzzle, keys_of_cells
from hangman.engine.refusal import Refusal
from hangman.engine.rules import Rules

NOBODY = 0
"""Stands in for the clock, and for a player who asked to be forgotten."""
COMPANY_SECONDS = 5 * 60
"""How long after their last guess a member still counts as playing."""
_ALIASES = 9973
_ERASED_GUESS = "???"


class Status(StrEnum):
    LIVE = "live"
    WON = "won"
    LOST = "lost"
    TIMED_OUT = "timed_out"
    CONCEDED = "conceded"
    """Given up by its starter, whose loss it is."""
    CANCELLED = "cancelled"
    """Stopped with no result."""
    VOID = "void"
    """Its time ran out while the bot was away, so it has no result."""

    @property
    def has_result(self) -> bool:
        return self not in (Status.CANCELLED, Status.VOID)


class Move(NamedTuple):
    """A counted guess."""

    player: int
    guess: str
    """One key, or the letters of a whole answer with a space between words."""
    found: int
    """How many different letters it found; 0 is a miss."""
    at: int
    hinted: bool
    action_id: int = 0
    """Of the interaction or message that made it."""
    misspelt: str = ""
    """A whole answer as it was typed, if strict rules corrected it or found it wrong."""

    @property
    def is_letter(self) -> bool:
        return len(self.guess) == 1


class Game(NamedTuple):
    puzzle: Puzzle
    rules: Rules
    starter: int
    status: Status = Status.LIVE
    moves: tuple[Move, ...] = ()
    repeats: tuple[tuple[str, int], ...] = ()
    hints: tuple[int, ...] = ()
    """Who asked for the clue."""
    clue_open: bool = False
    """The clue is on the board, for whoever sees it."""
    lives_spent: int = 0
    """Lives that went on something other than this game's misses."""
    company: tuple[tuple[int, int], ...] = ()
    """The alias of each who played here just before this game, and when."""

    @property
    def over(self) -> bool:
        return self.status is not Status.LIVE

    @property
    def misses(self) -> int:
        return sum([not move.found for move in self.moves])

    @property
    def lives_left(self) -> int:
        return self.rules.lives - self.lives_spent - self.misses

    @property
    def counted_misses(self) -> int:
        """The misses for a ranking. Giving up costs every life, so it is never the cheap way."""
        return self.misses + (self.lives_left if self.status is Status.CONCEDED else 0)

    @property
    def players(self) -> list[int]:
        """Everyone who made a counted guess, in order of their first."""
        return [player for player in dict.fromkeys(m.player for m in self.moves) if player > 0]

    @property
    def tries(self) -> Counter[str]:
        """How often each guess was tried, repeats included."""
        return Counter(move.guess for move in self.moves) + Counter(dict(self.repeats))


def alias(player: int) -> int:
    """A number that tells one channel's players apart, but that thousands of members share."""
    return -1 - player % _ALIASES if player > 0 else player


def guess(
    game: Game, player: int, text: str, now: int, action_id: int = 0
) -> tuple[Game, Refusal | None]:
    """Play a letter or the whole answer. The right answer counts even at the miss cap.

    A repeat changes only the table of tries, and comes back with what to tell the player.
    """
    check_live(game)
    puzzle = game.puzzle
    attempt = read_attempt(text, puzzle, strict=game.rules.strict)
    if earlier := _tried_before(game, attempt):
        return _repeated(game, earlier)

    tried = {move.guess for move in game.moves}
    hidden = set(puzzle.alphabet.fold(puzzle.answer)) - tried
    if not attempt.solves:
        if len(attempt.guess) > 1 and not game.rules.strict:
            check_possible(text, puzzle, tried)
        if wait := seconds_to_wait(game, player, now):
            raise Refusal("guess.capped", count=wait)

    found = len(hidden) if attempt.solves else int(attempt.guess in hidden)
    hinted = game.clue_open or player in game.hints or alias(player) in game.hints
    move = Move(player, attempt.guess, found, now, hinted, action_id, attempt.misspelt)
    game = game._replace(moves=(*game.moves, move))
    if attempt.solves or (found and _all_revealed(puzzle, tried | {attempt.guess})):
        return end(game, Status.WON), None
    return (game if game.lives_left else end(game, Status.LOST)), None


def _tried_before(game: Game, attempt: Attempt) -> Move | None:
    if attempt.solves:  # a rival that was tried may have the very letters of the answer
        return None
    unspaced = attempt.guess.replace(" ", "")
    return next((move for move in game.moves if move.guess.replace(" ", "") == unspaced), None)


def _repeated(game: Game, earlier: Move) -> tuple[Game, Refusal]:
    repeats = Counter(dict(game.repeats)) + Counter([earlier.guess])
    told = Refusal("guess.repeat") if earlier.is_letter else Refusal("guess.repeat_answer")
    return game._replace(repeats=tuple(repeats.items())), told


def check_live(game: Game) -> None:
    if game.over:
        raise Refusal("game.over")


def take_hint(game: Game, player: int, *, openly: bool) -> Game:
    check_live(game)
    if not game.puzzle.clue:
        raise Refusal("hint.none")
    if player in game.hints or game.clue_open:
        return game
    if game.lives_left <= game.rules.hint_cost:
        raise Refusal("hint.last_life")
    return game._replace(
        hints=(*game.hints, player),
        clue_open=openly,
        lives_spent=game.lives_spent + game.rules.hint_cost,
    )


def end(game: Game, status: Status) -> Game:
    return game._replace(status=status)


def company_after(game: Game, now: int) -> tuple[tuple[int, int], ...]:
    """The `company` of the game that follows this one."""
    latest = dict(game.company) | {alias(move.player): move.at for move in game.moves}
    return tuple((who, at) for who, at in latest.items() if _is_recent(at, now))


def forget(game: Game, player: int) -> Game:
    """The same game without one player's id, or the words that they typed.

    A live game keeps their alias, or being forgotten would lift the miss cap.
    """
    stand_in = NOBODY if game.over else alias(player)
    typed = {move.guess for move in game.moves if move.player == player and not move.is_letter}
    return game._replace(
        starter=NOBODY if game.starter == player else game.starter,
        moves=tuple(
            Move(stand_in, m.guess if m.is_letter else _ERASED_GUESS, m.found, m.at, m.hinted)
            if m.player == player
            else m
            for m in game.moves
        ),
        repeats=tuple(repeat for repeat in game.repeats if repeat[0] not in typed),
        hints=tuple(stand_in if who == player else who for who in game.hints),
    )


def seconds_to_wait(game: Game, player: int, now: int) -> int:
    """Someone who has used half the lives waits for those who have not, while they are about."""
    cap = game.rules.lives // 2
    if not game.rules.miss_cap or game.misses < cap:
        return 0
    own, misses = alias(player), Counter(alias(m.player) for m in game.moves if not m.found)
    if misses[own] < cap:
        return 0

    def others(latest: dict[int, int]) -> dict[int, int]:
        return {who: at for who, at in latest.items() if who != own and _is_recent(at, now)}

    guessing = others({alias(m.player): m.at for m in game.moves}) or others(dict(game.company))
    waited_for = [min(at, now) for who, at in guessing.items() if misses[who] < cap]
    return max(waited_for) + COMPANY_SECONDS - now if waited_for else 0


def waiting(game: Game) -> tuple[int, ...]:
    """The players whom the miss cap held back when the last guess was made."""
    if game.over or game.misses < game.rules.lives // 2:
        return ()
    return tuple(who for who in game.players if seconds_to_wait(game, who, game.moves[-1].at))


def _is_recent(at: int, now: int) -> bool:
    return abs(now - at) < COMPANY_SECONDS  # a clock that is set back leaves times in the future


def _all_revealed(puzzle: Puzzle, tried: set[str]) -> bool:
    return all(not tried.isdisjoint(keys) for keys in keys_of_cells(puzzle) if keys)
