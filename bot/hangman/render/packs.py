"""Replies about a server's own packs."""

from typing import NamedTuple

from hangman.admin.importing import Imported
from hangman.admin.packs import MAX_FORM_LENGTH, Deleted
from hangman.languages import LANGUAGES
from hangman.model.settings import PackInfo
from hangman.render.catalogue import Catalogue, explain, within
from hangman.render.components import (
    Payload,
    button,
    custom_id,
    field,
    form,
    layout,
    menu,
    message,
    row,
)
from hangman.render.markdown import fit, length, plain
from hangman.render.readings import describe, rows_left_out
from hangman.words.files.rows import ReadingChoice

_LIST_ROOM = 3900
_REPORT_ROOM = 1850
_EXAMPLE_LENGTH = 40
_OPTION_LENGTH = 100


class Report(NamedTuple):
    message: Payload
    all_rows: str
    """Every row that was left out, when the message has no room for them all."""


def pack_line(pack: PackInfo, say: Catalogue) -> str:
    language = LANGUAGES[pack.language].name
    return say("pack.line", name=plain(pack.name), language=language, count=pack.size)


def pack_list(packs: list[PackInfo], say: Catalogue) -> Payload:
    lines = within([f"- {pack_line(pack, say)}" for pack in packs], _LIST_ROOM, say)
    return layout("\n".join(lines) or say("pack.none_yet"))


def exported(pack: PackInfo, say: Catalogue) -> Payload:
    return message(pack_line(pack, say))


def deleted(change: Deleted, say: Catalogue) -> Payload:
    return message(say("pack.deleted", name=plain(change.pack.name)), _undo(change.undo_id, say))


def restored(pack: PackInfo, say: Catalogue) -> Payload:
    return message(say("pack.restored", pack=pack_line(pack, say)))


def import_report(imported: Imported, say: Catalogue) -> Report:
    reading, lines, rows = imported.reading, _verdict(imported, say), []
    # An option's value holds the file's own separator, and one too long would lose the whole reply.
    options = [_option(x, say) for x in reading.choices if len(x.how) <= _OPTION_LENGTH]
    if options and len(reading.choices) > 1:
        action = custom_id("reread", imported.upload_id)
        rows.append(row(menu(action, say("import.differently"), options)))
    if imported.replaced:
        rows.append(_undo(imported.upload_id, say))
    if reading.doubt:
        return Report(message("\n".join(lines), *rows), "")
    if total := len(reading.rejected) + len(reading.skipped):
        lines += ["", say("import.left_out", count=total)]
    room = _REPORT_ROOM - length("\n".join(lines))
    for line in rows_left_out(reading, say, plain):
        if (room := room - length(f"\n- {line}")) < 0:
            everything = "\n".join(rows_left_out(reading, say, str))
            return Report(message("\n".join([*lines, say("import.see_file")]), *rows), everything)
        lines.append(f"- {line}")
    return Report(message("\n".join(lines), *rows), "")


def _verdict(imported: Imported, say: Catalogue) -> list[str]:
    pack, reading, name = imported.pack, imported.reading, plain(imported.pack.name)
    if reading.doubt:
        lines = [explain(reading.doubt, say, plain), say("import.not_yet", name=name)]
        for choice in reading.choices[:3]:
            label = f"**{plain(describe(choice.how, say))}**"
            lines += ["", label, *_examples(choice.sample[:2])]
        return lines
    if not imported.saved:
        return [say("import.nothing", name=name)]
    language, start = LANGUAGES[pack.language].name, f"`/hangman start pack:{pack.name}`"
    lines = [say("import.done", name=name, count=pack.size, language=language, command=start)]
    lines += [say("import.replaced")] * imported.replaced
    # The first entries let a teacher see at a glance that the columns were read rightly.
    return [*lines, say("import.first"), *_examples([p[:2] for p in reading.puzzles])]


def _examples(entries: list[tuple[str, str]]) -> list[str]:
    return [
        f"- **{plain(fit(answer, _EXAMPLE_LENGTH))}**"
        + (f": {plain(fit(clue, _EXAMPLE_LENGTH))}" if clue else "")
        for answer, clue in entries
    ]


def _option(choice: ReadingChoice, say: Catalogue) -> Payload:
    sample = " | ".join(f"{answer} → {clue}" if clue else answer for answer, clue in choice.sample)
    option = {"label": fit(describe(choice.how, say), _OPTION_LENGTH), "value": choice.how}
    return option | {"description": fit(sample, _OPTION_LENGTH)} if sample else option


def _undo(change_id: int, say: Catalogue) -> Payload:
    return row(button(say("button.undo"), custom_id("undo", change_id)))


def pack_form(info: PackInfo, text: str, say: Catalogue) -> Payload:
    entries = field("entries", say("form.entries"), MAX_FORM_LENGTH, text, tall=True)
    return form(custom_id("list", info.language, info.revision, info.name), info.name, entries)
