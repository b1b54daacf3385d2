"""hangman solve"""

import sys
from argparse import Namespace
from collections.abc import Iterable

import chardet

from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC
from hangman.engine.text import tidy
from hangman.errors import SetupError
from hangman.play import bot_player
from hangman.render.catalogue import catalogue, explain
from hangman.words.puzzles import make_puzzle


def main(args: Namespace) -> int:
    if args.lives < 1:
        raise SetupError("--lives must be 1 or more.")
    bot_player.require_solver(args.language)
    rules, status = CLASSIC._replace(lives=args.lives), 0
    for word in filter(None, map(tidy, args.words or _standard_input())):
        try:
            game = bot_player.play(make_puzzle(word, args.language), rules).game
        except Refusal as refusal:
            print(f"hangman: {word[:40]}: {explain(refusal, catalogue('en'))}", file=sys.stderr)
            status = 1
        else:
            print(
                word, game.status, "".join(move.guess for move in game.moves), sep="\t", flush=True
            )
    return status


def _standard_input() -> Iterable[str]:
    if sys.stdin.isatty():
        return sys.stdin
    data = sys.stdin.buffer.read()
    encoding = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    return data.decode(encoding or "utf-8", "replace").splitlines()
