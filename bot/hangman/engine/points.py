"""Who earned what in a game."""

from collections import Counter

from hangman.engine.game import Game, Status
from hangman.engine.puzzle import DIFFICULTIES

LETTER_POINTS = 2
SOLVE_BONUS = 2


def points(game: Game) -> Counter[int]:
    """Points by player: doubled on medium, tripled on hard, and halved once the hint is shown."""
    level = DIFFICULTIES.index(game.puzzle.difficulty) + 1
    earned = Counter(dict.fromkeys(game.players, 0))
    for number, move in enumerate(game.moves, start=1):
        solved = game.status is Status.WON and number == len(game.moves)
        worth = (move.found * LETTER_POINTS + solved * SOLVE_BONUS) * level
        if move.player in earned:
            earned[move.player] += worth // 2 if move.hinted else worth
    return earned
