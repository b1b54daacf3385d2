"""Replies to a server's managers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hangman.engine.rules import CLASSIC
from hangman.render.catalogue import Catalogue, explain
from hangman.render.components import Payload, layout, message
from hangman.render.markdown import plain
from hangman.services.own_packs import Imported
from hangman.storage.packs import PackInfo
from hangman.storage.servers import ServerSettings
from hangman.words.files import Reading

_ROWS_BUDGET = 1400
_EXAMPLES = 3


class Report(NamedTuple):
    text: str
    all_rows: str
    """Every row that was left out, when the message has no room for them all."""


def settings(current: ServerSettings, say: Catalogue) -> Payload:
    return message(
        say(
            "settings.summary",
            language=current.language or say("settings.follows_discord"),
            rules=current.rules or CLASSIC.name,
            pack=plain(current.pack or say("settings.follows_rules")),
            lives=current.lives or say("settings.follows_rules"),
            timezone=plain(current.timezone),
            miss_cap=say("settings.on") if current.miss_cap else say("settings.off"),
            drawing=current.drawing,
        )
    )


def pack_line(pack: PackInfo, say: Catalogue) -> str:
    return say("pack.line", name=plain(pack.name), language=pack.language, count=pack.size)


def pack_list(packs: list[PackInfo], say: Catalogue) -> Payload:
    lines = [f"- {pack_line(pack, say)}" for pack in packs]
    return layout("\n".join(lines) or say("pack.none_yet"))


def import_report(imported: Imported, say: Catalogue) -> Report:
    pack, reading = imported.pack, imported.reading
    name = plain(pack.name)
    if not pack.size:
        lines = [say("import.nothing", name=name)]
    else:
        lines = [say("import.done", name=name, count=pack.size, language=pack.language)]
        if imported.replaced:
            lines.append(say("import.replaced"))
        # The first entries let a teacher see at a glance that the columns were read rightly.
        for puzzle in reading.puzzles[:_EXAMPLES]:
            clue = f": {plain(puzzle.clue[:40])}" if puzzle.clue else ""
            lines.append(f"- **{plain(puzzle.answer[:40])}**{clue}")
    total = len(reading.rejected) + len(reading.skipped)
    if total:
        lines += ["", say("import.left_out", count=total)]
    room = _ROWS_BUDGET - sum(map(len, lines))
    for line in rows_left_out(reading, say, plain):
        if (room := room - len(line)) < 0:
            everything = "\n".join(rows_left_out(reading, say, str))
            return Report("\n".join([*lines, say("import.see_file")]), everything)
        lines.append(f"- {line}")
    return Report("\n".join(lines), "")


def rows_left_out(reading: Reading, say: Catalogue, quote: Callable[[str], str]) -> Iterator[str]:
    for number, text, why in sorted([*reading.skipped, *reading.rejected], key=lambda r: r.row):
        yield say("import.row", row=number, text=quote(text), why=explain(why, say, quote))
