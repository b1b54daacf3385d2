"""hangman play"""

import asyncio
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from hangman import config
from hangman.admin import privacy
from hangman.cli.terminal import HOST, Terminal
from hangman.engine.puzzle import Puzzle
from hangman.errors import SetupError
from hangman.languages import DEFAULT_LANGUAGE
from hangman.model.record import Choice
from hangman.model.scene import BoardReply, Scene
from hangman.modes.challenge.look import ChallengeAppearance
from hangman.modes.challenge.rules import CHALLENGE
from hangman.modes.hosted.rules import HOSTED
from hangman.modes.shared.rules import SHARED
from hangman.modes.survival.rules import SURVIVAL
from hangman.play import guessing, starting
from hangman.play.drawing import Request
from hangman.play.finding import TappedBoard
from hangman.play.mode import Mode
from hangman.render import terminal as render
from hangman.storage import open_database
from hangman.storage.database import Unavailable
from hangman.words.puzzles import make_puzzle

_HINT = "/hint"


def main(args: Namespace) -> int:
    if args.survival and (args.challenge or args.difficulty):
        raise SetupError("--survival goes with neither --challenge nor --difficulty.")
    language = args.language or DEFAULT_LANGUAGE
    with asyncio.Runner() as runner:
        db = runner.run(open_database(config.load().database_url))
        terminal = Terminal(runner, db, language)
        try:
            with suppress(EOFError, KeyboardInterrupt):
                way = _challenges if args.challenge else _runs if args.survival else _games
                way(terminal, args, language)
            runner.run(privacy.prune(db, terminal.actor().now))
        except Unavailable as error:
            raise SetupError(f"Cannot use the database {db.name}: {error}.") from error
        finally:
            runner.run(db.close())
    return 0


def _request(args: Namespace, language: str) -> Request:
    choice = Choice(args.rules, args.pack, args.difficulty, args.language)
    return Request(choice, _word_list(args, language))


def _word_list(args: Namespace, language: str) -> Sequence[Puzzle]:
    pack = args.pack
    if pack is None or not (Path(pack).is_file() or Path(pack).suffix or "/" in pack):
        return ()
    from hangman.cli.pack import load

    return load(Path(pack), language, args)


def _games(terminal: Terminal, args: Namespace, language: str) -> None:
    request = usual = _request(args, language)
    if args.word is not None:
        request = Request(
            usual.choice._replace(difficulty=None), [make_puzzle(args.word, language)]
        )
    while True:
        hosted = _ask_host(terminal, usual.choice) if args.host else None
        scene = hosted or _start(terminal, SHARED, request)
        try:
            _to_the_end(terminal, scene)
        except (EOFError, KeyboardInterrupt):
            print(render.ending(terminal.call(guessing.cancel, TappedBoard(scene.game_id)).scene))
            raise
        if not terminal.wants_rematch():
            return
        request = usual


def _ask_host(terminal: Terminal, choice: Choice) -> Scene | None:
    while secret := terminal.ask_unseen(terminal.say("terminal.host")).strip():
        with terminal.telling_refusals():
            return _start(terminal, HOSTED, Request(choice, secret=secret), HOST)
    return None


def _runs(terminal: Terminal, args: Namespace, language: str) -> None:
    """Leaving a run keeps it for next time."""
    request = _request(args, language)
    while True:
        scene = _to_the_end(terminal, _start(terminal, SURVIVAL, request))
        while not scene.ending.ended:
            print()
            following = terminal.call(starting.next_game, scene.game_id, request.puzzles)
            scene = _to_the_end(terminal, following.scene)
        if not terminal.wants_rematch():
            return


def _challenges(terminal: Terminal, args: Namespace, language: str) -> None:
    def challenge(secret: str) -> bool:
        scene = _start(terminal, CHALLENGE, Request(Choice(language=language), secret=secret))
        print(ChallengeAppearance().in_terminal(scene, terminal.say))
        return terminal.wants_rematch()

    starting.check_may_challenge(language)
    if args.word is not None and not challenge(args.word):
        return
    while True:
        secret = terminal.ask(terminal.say("terminal.challenge"))
        with terminal.telling_refusals():
            if not challenge(secret):
                return


def _start(terminal: Terminal, mode: Mode[Any], request: Request, by: int | None = None) -> Scene:
    shown = terminal.call_as(terminal.actor(by), starting.start, mode, request)
    assert isinstance(shown, BoardReply)
    return shown.scene


def _to_the_end(terminal: Terminal, scene: Scene) -> Scene:
    target = TappedBoard(scene.game_id)
    print(render.board(scene))
    if scene.view.has_clue and not scene.view.over:
        print(terminal.say("terminal.hint", command=_HINT))
    while not scene.view.over:
        typed = terminal.ask(terminal.say("terminal.guess"))
        with terminal.telling_refusals():
            if typed.strip().lower() == _HINT:
                shown = terminal.call(guessing.hint, target)
                print(terminal.say("board.clue", clue=shown.clue or shown.scene.view.clue))
            elif typed.lstrip().startswith("/"):
                print(terminal.say("terminal.help"))
            else:
                scene = terminal.call(guessing.guess, typed, target).scene
                print(render.board(scene))
    return scene
