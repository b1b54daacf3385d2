"""The replies to an import: the language question, the preview, and what was saved."""

from collections.abc import Iterable
from typing import NamedTuple

from hangman.admin.importing import Cancelled, Imported, Stage
from hangman.admin.packs import Owner
from hangman.engine.puzzle import Puzzle
from hangman.languages import LANGUAGES
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, Style, button, menu, message, row
from hangman.render.markdown import fit, length, plain
from hangman.render.packs import pack_id, undo_button, use_buttons
from hangman.render.readings import describe, rows_left_out, sample
from hangman.words.lists.notes import ALTERNATIVE_MARK
from hangman.words.lists.reading import OtherReading, Reading

_ROOM = 1850
_ANSWER_LENGTH, _CLUE_LENGTH, _OPTION_LENGTH = 60, 50, 100
_SHOWN_WHEN_SAVED = 3
_MOST_OPTIONS = 25


class ImportReply(NamedTuple):
    message: Payload
    all_rows: str = ""
    """Every row that was left out, when the message has no room for them all."""


def import_reply(imported: Imported, say: Catalogue) -> ImportReply:
    if imported.stage is Stage.LANGUAGE_QUESTION:
        return ImportReply(_language_question(imported, say))
    reading, is_saved = imported.reading, imported.stage is Stage.SAVED
    lines = _saved(imported, say) if is_saved else _preview(imported, say)
    controls = _controls(imported, say)
    if total := len(reading.rejected) + len(reading.skipped):
        lines += ["", say("import.left_out", count=total)]
    room = _ROOM - length("\n".join(lines))
    for line in rows_left_out(reading, say, plain):
        if (room := room - length(f"\n- {line}")) < 0:
            text = "\n".join([*lines, say("import.see_file")])
            return ImportReply(
                message(text, *controls), "\n".join(rows_left_out(reading, say, str))
            )
        lines.append(f"- {line}")
    return ImportReply(message("\n".join(lines), *controls))


def cancelled(owner: Owner, outcome: Cancelled, upload_id: int, say: Catalogue) -> Payload:
    undo = [row(undo_button(owner, upload_id, say))] if outcome.can_undo else []
    return message(say("import.cancelled"), *undo)


def _language_question(imported: Imported, say: Catalogue) -> Payload:
    likelier, default = imported.reading.likelier_languages, imported.pack.language
    codes = list(dict.fromkeys([likelier[0], default, *likelier, *LANGUAGES]))[:_MOST_OPTIONS]
    options = [{"label": LANGUAGES[code].name, "value": code} for code in codes]
    question = say(
        "import.which_language",
        name=plain(imported.pack.name),
        likely=LANGUAGES[likelier[0]].name,
        default=LANGUAGES[default].name,
    )
    menu_id = pack_id(imported.owner, "list_language", imported.upload_id)
    return message(
        question,
        row(menu(menu_id, say("import.language"), options)),
        row(_cancel_button(imported, say)),
    )


def _preview(imported: Imported, say: Catalogue) -> list[str]:
    pack, reading, name = imported.pack, imported.reading, plain(imported.pack.name)
    if not pack.size:
        return [say("import.nothing", name=name)]
    language = LANGUAGES[pack.language].name
    lines = [say("import.preview", name=name, count=pack.size, language=language)]
    lines += [say("import.would_replace")] * imported.replaces
    lines.append(say("import.read_as", reading=plain(describe(reading.recipe_id, say))))
    if reading.notes_moved:
        lines.append(say("import.notes_moved", count=reading.notes_moved))
    is_all = len(reading.puzzles) == pack.size
    heading = say("import.all_entries") if is_all else say("import.some_entries")
    return [*lines, "", heading, *_entries(reading.puzzles)]


def _saved(imported: Imported, say: Catalogue) -> list[str]:
    pack = imported.pack
    language, name = LANGUAGES[pack.language].name, plain(pack.name)
    if imported.owner is Owner.MEMBER:
        lines = [say("import.saved_list", name=name, count=pack.size, language=language)]
    else:
        lines = [say("import.saved_pack", name=name, count=pack.size, language=language)]
    lines += [say("import.replaced")] * imported.replaces
    shown = imported.reading.puzzles[:_SHOWN_WHEN_SAVED]
    heading = say("import.all_entries") if len(shown) == pack.size else say("import.first")
    return [*lines, heading, *_entries(shown)]


def _entries(puzzles: Iterable[Puzzle]) -> list[str]:
    lines = []
    for puzzle in puzzles:
        answers = ALTERNATIVE_MARK.join([puzzle.answer, *puzzle.alternatives])
        clue = f": {fit(plain(puzzle.clue), _CLUE_LENGTH)}" if puzzle.clue else ""
        lines.append(f"- **{fit(plain(answers), _ANSWER_LENGTH)}**{clue}")
    return lines


def _controls(imported: Imported, say: Catalogue) -> list[Payload]:
    reading, upload_id = imported.reading, imported.upload_id
    options = [_option(other, reading, say) for other in reading.others]
    differently = menu(
        pack_id(imported.owner, "reread", upload_id), say("import.differently"), options
    )
    if imported.stage is Stage.SAVED:
        buttons = use_buttons(imported.owner, imported.pack, say)
        buttons += [undo_button(imported.owner, upload_id, say)] * imported.replaces
    else:
        save_id = pack_id(imported.owner, "list_save", upload_id, reading.recipe_id)
        buttons = [button(say("import.save"), save_id, Style.SUCCESS)] * bool(imported.pack.size)
        buttons.append(_cancel_button(imported, say))
    return [row(differently)] * bool(options) + [row(*buttons)] * bool(buttons)


def _cancel_button(imported: Imported, say: Catalogue) -> Payload:
    return button(say("button.cancel"), pack_id(imported.owner, "list_cancel", imported.upload_id))


def _option(other: OtherReading, shown: Reading, say: Catalogue) -> Payload:
    label = describe(other.recipe_id, say, beside=shown.recipe_id)
    option = {"label": fit(label, _OPTION_LENGTH), "value": other.recipe_id}
    return option | {"description": fit(sample(other), _OPTION_LENGTH)} if other.sample else option
