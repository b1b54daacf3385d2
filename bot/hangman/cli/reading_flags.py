"""The flags that choose how a word list is read. Every command imports this, so it stays light."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction

SEPARATOR_NAMES = {
    "tab": "\t",
    "comma": ",",
    "semicolon": ";",
    "colon": ": ",
    "pipe": "|",
    "dash": " - ",
    "dashes": "--",
    "space": " ",
    "spaces": "  ",
    "newline": "\n",
}


def add_reading_flags(parser: ArgumentParser) -> None:
    flags = parser.add_argument_group("how to read a word list (default: as it looks)")
    lines = flags.add_mutually_exclusive_group()
    lines.add_argument(
        "--separator",
        type=lambda text: SEPARATOR_NAMES.get(text, text.replace("\\t", "\t")),
        metavar="TEXT",
        help=f"what divides a line: any text, or {', '.join(SEPARATOR_NAMES)}",
    )
    lines.add_argument(
        "--whole-lines", dest="separator", action="store_const", const="", help="divide no line"
    )
    cells = flags.add_mutually_exclusive_group()
    cells.add_argument(
        "--columns", type=_columns, metavar="WORD[,CLUE]", help="such as 2,1 to swap them"
    )
    cells.add_argument(
        "--every-cell", dest="columns", action="store_const", const=(), help="each is a word"
    )
    flags.add_argument(
        "--header", action=BooleanOptionalAction, help="whether the first row names the columns"
    )
    flags.add_argument("--divide-last", action="store_true", help="at a line's last separator")
    flags.add_argument(
        "--marked-only", action=BooleanOptionalAction, help="only numbered or bulleted lines"
    )
    flags.add_argument(
        "--move-brackets", action="store_true", help="move every (bracket) to the clue, divide a/b"
    )
    flags.add_argument("--keep-notes", action="store_true", help="leave (f) or a / b in the answer")
    flags.add_argument("--sheet", type=int, metavar="N", help="a workbook's Nth visible sheet")
    flags.add_argument(
        "--items", metavar="first|all|KEY", help="which items under JSON or YAML keys are words"
    )
    flags.add_argument("--encoding", metavar="NAME", help="such as cp1252")


def _columns(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"([1-9]\d?)(,(?!\1$)[1-9]\d?(,[1-9]\d?,[1-9]\d?)*)?", text):
        raise ArgumentTypeError("give one column's number or two different ones, such as 2,1")
    return tuple(map(int, text.split(",")))
