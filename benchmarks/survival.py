"""How many puzzles simulated players solve in a survival run, on the real engine and words.

The players are those of scripts/grading/player.py. They know everyday words, and differ in how much
of a word must show before one comes to mind. They take no hints, and do not read the theme.
"""

import argparse
import statistics
from random import Random

from hangman.engine import game as engine
from hangman.engine import survival
from hangman.engine.game import Game, Status
from hangman.engine.puzzle import DIFFICULTIES, Puzzle
from hangman.engine.rules import CLASSIC
from hangman.languages import DEFAULT_LANGUAGE, LANGUAGES
from hangman.words import bundled
from scripts.grading.player import Player

STRENGTHS = {"casual": 0.5, "middling": 1.0, "strong": 4.0}
_RULES = CLASSIC._replace(lives=survival.POOL)
_PLAYER = 1


def solved_in_a_run(player: Player, by_level: dict[str, list[Puzzle]], rng: Random) -> int:
    used: set[str] = set()
    lives = survival.POOL
    while True:
        due = by_level[survival.difficulty_after(len(used))]
        puzzle = next(
            p for p in rng.sample(due, min(len(due), len(used) + 1)) if p.answer not in used
        )
        game = Game(puzzle, _RULES, _PLAYER, lives_spent=survival.POOL - lives)
        letters = player.letters(puzzle.answer, rng)
        while not game.over:
            game, _ = engine.guess(game, _PLAYER, next(letters), now=0)
        if game.status is not Status.WON:
            return len(used)
        used.add(puzzle.answer)
        lives = survival.lives_after_solve(game.lives_left)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.survival", description=__doc__)
    parser.add_argument("--language", choices=LANGUAGES, default=DEFAULT_LANGUAGE)
    parser.add_argument("--runs", type=int, default=1000, help="for each player")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.runs < 2:
        parser.error("--runs must be at least 2")
    puzzles = bundled.puzzles(args.language)
    by_level = {level: [p for p in puzzles if p.difficulty == level] for level in DIFFICULTIES}
    print("player    strength  mean  median  middle half")
    for name, strength in STRENGTHS.items():
        player, rng = Player(args.language, strength), Random(args.seed)
        runs = [solved_in_a_run(player, by_level, rng) for _ in range(args.runs)]
        low, median, high = statistics.quantiles(runs, method="inclusive")
        mean = statistics.fmean(runs)
        print(f"{name:<10}{strength:>8g}{mean:>6.1f}{median:>8g}  {low:g} to {high:g}")


if __name__ == "__main__":
    main()
