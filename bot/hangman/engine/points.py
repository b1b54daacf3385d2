"""Who earned what in a game, and whose win or loss it was."""

from collections import Counter

from hangman.engine.game import Game, Status
from hangman.engine.puzzle import DIFFICULTIES

LETTER_POINTS = 2
SOLVE_BONUS = 2


def points(game: Game) -> Counter[int]:
    """Points by player: doubled on medium, tripled on hard, and halved after that player's hint."""
    if not game.status.has_result:
        return Counter()
    level = DIFFICULTIES.index(game.puzzle.difficulty) + 1
    earned = Counter(dict.fromkeys(game.players, 0))
    for number, move in enumerate(game.moves, start=1):
        solved = game.status is Status.WON and number == len(game.moves)
        worth = (move.found * LETTER_POINTS + solved * SOLVE_BONUS) * level
        if move.player in earned:
            earned[move.player] += worth // 2 if move.hinted else worth
    return earned


def answerable(game: Game) -> list[int]:
    """The players who take the win or the loss. Nobody takes a loss for another's act."""
    if game.status is Status.WON:
        return game.players
    if game.status is Status.CONCEDED:
        return [player for player in game.players if player == game.starter]
    if game.status in (Status.LOST, Status.TIMED_OUT):
        missed = {move.player for move in game.moves if not move.found}
        return [player for player in game.players if player in missed]
    return []
