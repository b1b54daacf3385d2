"""hangman play"""

import asyncio
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from hangman import config
from hangman.cli.terminal import Terminal
from hangman.engine.puzzle import Puzzle
from hangman.errors import SetupError
from hangman.render import terminal as render
from hangman.services import play, privacy, start
from hangman.services.play import Target
from hangman.storage import open_database
from hangman.storage.database import Unavailable
from hangman.storage.games import Choice
from hangman.words.puzzles import make_puzzle

_HINT = "/hint"


def main(args: Namespace) -> int:
    language = args.language or "en"
    with asyncio.Runner() as runner:
        db = runner.run(open_database(config.load().database_url))
        terminal = Terminal(runner, db, language)
        try:
            with suppress(EOFError, KeyboardInterrupt):
                (_challenges if args.challenge else _games)(terminal, args, language)
            runner.run(privacy.prune(db, terminal.caller().now))
        except Unavailable as error:
            raise SetupError(f"Cannot use the database {db.name}: {error}.") from error
        finally:
            runner.run(db.close())
    return 0


def _games(terminal: Terminal, args: Namespace, language: str) -> None:
    own_list = _word_list(args, language)
    choice = Choice(args.rules, args.pack, args.difficulty, args.language)
    chosen = None if args.word is None else make_puzzle(args.word, language)
    while True:
        if args.host:
            chosen = _ask_host(terminal, language)
        if chosen:
            _one_game(terminal, choice._replace(difficulty=None), [chosen])
        else:
            _one_game(terminal, choice, own_list)
        if not terminal.wants_rematch():
            return
        chosen = None


def _word_list(args: Namespace, language: str) -> list[Puzzle] | None:
    pack = args.pack
    if pack is None or not (Path(pack).is_file() or Path(pack).suffix or "/" in pack):
        return None
    from hangman.cli.pack import load

    return load(Path(pack), language, args)


def _ask_host(terminal: Terminal, language: str) -> Puzzle | None:
    while secret := terminal.ask_unseen(terminal.say("terminal.host")).strip():
        with terminal.telling_refusals():
            return make_puzzle(secret, language)
    return None


def _one_game(terminal: Terminal, choice: Choice, puzzles: list[Puzzle] | None) -> None:
    scene = terminal.call(start.start, choice, puzzles).scene
    target = Target(scene.game_id)
    try:
        print(render.board(scene))
        if scene.view.has_clue:
            print(terminal.say("terminal.hint", command=_HINT))
        while not scene.view.over:
            typed = terminal.ask(terminal.say("terminal.guess"))
            with terminal.telling_refusals():
                if typed.strip().lower() == _HINT:
                    clue = terminal.call(play.hint, target).scene.view.clue
                    print(terminal.say("board.clue", clue=clue))
                else:
                    scene = terminal.call(play.guess, typed, target).scene
                    print(render.board(scene))
    except (EOFError, KeyboardInterrupt):
        print(render.ending(terminal.call(play.cancel, target).scene))
        raise


def _challenges(terminal: Terminal, args: Namespace, language: str) -> None:
    from hangman.render import challenge as render_challenge
    from hangman.services.bot_player import require_solver
    from hangman.services.challenge import challenge

    require_solver(language)
    if args.word is not None:
        print(render_challenge.for_terminal(terminal.call(challenge, args.word)))
        if not terminal.wants_rematch():
            return
    while True:
        secret = terminal.ask(terminal.say("terminal.challenge"))
        with terminal.telling_refusals():
            print(render_challenge.for_terminal(terminal.call(challenge, secret)))
            if not terminal.wants_rematch():
                return
