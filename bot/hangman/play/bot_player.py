"""The bot in the guesser's seat. It plays through the same engine as everyone else."""

from typing import NamedTuple

from hangman import solver
from hangman.engine import game as engine
from hangman.engine.game import NOBODY, Game, Move
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.rules import Rules
from hangman.engine.text import split_cells


class BotGame(NamedTuple):
    game: Game
    candidates: list[int]
    """How many dictionary words were still possible before each guess."""


class ReviewedMove(NamedTuple):
    move: Move
    chance: float
    best: str
    best_chance: float


def require_solver(language: str) -> None:
    if not solver.available(language):
        raise Refusal("solver.unavailable", language=language)


def plain_words(puzzle: Puzzle) -> str:
    """The answer as the dictionary lists it: in keys, with a space for whatever else there is."""
    keys = (puzzle.alphabet.fold(cell) or " " for cell in split_cells(puzzle.answer))
    return " ".join("".join(keys).split())


def is_in_dictionary(puzzle: Puzzle) -> bool:
    """The dictionary lists every letter, for don't and X-ray, but a bare one is no word."""
    bot = solver.load(puzzle.language)
    for word in puzzle.answer.split():
        parts = plain_words(puzzle._replace(answer=word)).split()
        bare = [part for part in parts if len(part) == 1 and part not in bot.one_letter_words]
        if len(bare) > 1 or (bare and len(parts) == 1) or not all(map(bot.knows, parts)):
            return False
    return True


def play(puzzle: Puzzle, rules: Rules) -> BotGame:
    """Blocks while the solver thinks, so the bot calls it on a worker thread."""
    bot = solver.load(puzzle.language)
    game, words = Game(puzzle, rules, NOBODY), solver.spelled(puzzle.answer, puzzle.alphabet)
    tried: set[str] = set()
    candidates = []
    while not game.over:
        guess = bot.guess(solver.mask_of(words, tried), tried)
        game, _ = engine.guess(game, NOBODY, guess.letter, now=0)
        tried.add(guess.letter)
        candidates.append(guess.candidates)
    return BotGame(game, candidates)


def review(game: Game) -> list[ReviewedMove]:
    puzzle = game.puzzle
    bot, words = solver.load(puzzle.language), solver.spelled(puzzle.answer, puzzle.alphabet)
    tried: set[str] = set()
    reviewed = []
    for move in game.moves:
        chances = bot.chances(solver.mask_of(words, tried), tried)
        best = max(chances, key=chances.__getitem__)
        reviewed.append(ReviewedMove(move, chances.get(move.guess, 0.0), best, chances[best]))
        if move.is_letter:
            tried.add(move.guess)
    return reviewed
