"""The `hangman` command. Each subcommand is a module, imported only when it is run."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from hangman import __version__
from hangman.cli.reading_flags import add_reading_flags
from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC, PRESETS
from hangman.errors import SetupError
from hangman.languages import LANGUAGES

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    args = _parser().parse_args(argv)
    try:
        status: int = import_module(f"hangman.cli.{args.command}").main(args)
        sys.stdout.flush()
    except SetupError as error:
        print(f"hangman: {error}", file=sys.stderr)
        return 1
    except Refusal as refusal:
        from hangman.render.catalogue import catalogue, explain

        print(f"hangman: {explain(refusal, catalogue('en'))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hangman", description="Hangman for Discord.")
    parser.add_argument("--version", action="version", version=f"hangman {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    commands.add_parser("run", help="run the bot on Discord")

    demo = commands.add_parser("demo", help="play in the browser, on a simulated Discord")
    demo.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    play = commands.add_parser("play", help="play in the terminal")
    play.add_argument("--rules", choices=PRESETS)
    play.add_argument("--pack", metavar="NAME|FILE", help="a bundled pack, or a word list")
    play.add_argument("--difficulty", choices=DIFFICULTIES)
    play.add_argument("--language", choices=LANGUAGES)
    setter = play.add_mutually_exclusive_group()
    setter.add_argument("--word", help="the first puzzle, or with --challenge the first word")
    setter.add_argument(
        "--host", action="store_true", help="a second person types the puzzle unseen"
    )
    setter.add_argument("--survival", action="store_true", help="one pool of lives, ever harder")
    play.add_argument("--challenge", action="store_true", help="the bot guesses your word")
    add_reading_flags(play)

    solve = commands.add_parser("solve", help="show how the bot does on some words")
    solve.add_argument("--language", choices=LANGUAGES, default="en")
    solve.add_argument("--lives", type=int, default=CLASSIC.lives, metavar="N", help="default: 7")
    solve.add_argument("words", nargs="*", metavar="WORD", help="default: lines of standard input")

    pack = commands.add_parser("pack", help="work with word lists")
    check = pack.add_subparsers(required=True, metavar="check").add_parser(
        "check", help="print what an import would take from a file"
    )
    check.add_argument("file", metavar="FILE")
    check.add_argument("--language", choices=LANGUAGES, default="en")
    add_reading_flags(check)

    commands.add_parser("doctor", help="check the token, the application and the database")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while it is in use")
    backup.add_argument("file", metavar="FILE")
    restore = commands.add_parser("restore", help="put a backup in the SQLite database's place")
    restore.add_argument("file", metavar="FILE")
    migrate = commands.add_parser("migrate", help="copy everything into an empty database")
    migrate.add_argument("--to", required=True, metavar="URL")
    migrate.add_argument(
        "--bots-are-stopped",
        action="store_true",
        help="do not wait for a bot that was killed on another machine",
    )
    return parser
