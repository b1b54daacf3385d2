"""Replies about a server's own packs, and the form that edits one."""

import re

from hangman.admin.packs import MAX_FORM_LENGTH, Deleted
from hangman.languages import LANGUAGES
from hangman.model.settings import PackInfo
from hangman.render.catalogue import Catalogue, within
from hangman.render.components import Payload, button, custom_id, field, form, layout, message, row
from hangman.render.markdown import plain

_LIST_ROOM = 3900


def pack_line(pack: PackInfo, say: Catalogue) -> str:
    language = LANGUAGES[pack.language].name
    return say("pack.line", name=plain(pack.name), language=language, count=pack.size)


def pack_list(packs: list[PackInfo], say: Catalogue) -> Payload:
    lines = within([f"- {pack_line(pack, say)}" for pack in packs], _LIST_ROOM, say)
    return layout("\n".join(lines) or say("pack.none_yet"))


def exported(pack: PackInfo, say: Catalogue) -> Payload:
    return message(pack_line(pack, say))


def export_filename(pack: PackInfo) -> str:
    """The pack's name, without what a file system or Discord would make something of."""
    return (" ".join(re.findall(r"\w+(?:[-.'’]\w+)*", pack.name)) or "pack") + ".csv"


def deleted(change: Deleted, say: Catalogue) -> Payload:
    text = say("pack.deleted", name=plain(change.pack.name))
    return message(text, row(undo_button(change.undo_id, say)))


def restored(pack: PackInfo, say: Catalogue) -> Payload:
    return message(say("pack.restored", pack=pack_line(pack, say)))


def undo_button(change_id: int, say: Catalogue) -> Payload:
    return button(say("button.undo"), custom_id("undo", change_id))


def pack_form(pack: PackInfo, text: str, say: Catalogue, *, language_chosen: bool) -> Payload:
    """The id of a new pack's form has no language unless one was chosen, so it can be asked."""
    language = pack.language if language_chosen or pack.revision else ""
    entries = field("entries", say("form.entries"), MAX_FORM_LENGTH, text, tall=True)
    return form(custom_id("list", language, pack.revision, pack.name), pack.name, entries)
